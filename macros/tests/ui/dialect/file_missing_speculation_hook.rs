attrgen_macros::include_defs!("dialect.td", define = "SPECULATION_HOOK");

fn main() {}
