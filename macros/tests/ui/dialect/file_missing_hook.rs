attrgen_macros::include_defs!("dialect.td", define = "HOOK");

fn main() {}
