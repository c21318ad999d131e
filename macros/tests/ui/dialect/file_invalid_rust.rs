attrgen_macros::include_defs!("dialect.td", define = "UNKNOWN_TYPE", map_type = "Triple=Vec<");

fn main() {}
