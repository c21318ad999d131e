attrgen_macros::include_defs!("dialect.td", define = "CONTRADICTIONS", deny = "warnings");

fn main() {}
