attrgen_macros::include_defs!("dialect.td", define = "UNKNOWN_TYPE", deny = "unmapped-type");

fn main() {}
