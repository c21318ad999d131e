attrgen_macros::include_defs!("dialect.td", define = "UNTYPED_CONSTANT", deny = "untyped-constant");

fn main() {}
