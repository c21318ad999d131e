attrgen_macros::include_defs!("dialect.td", define = "INTERFACE");

fn main() {}
