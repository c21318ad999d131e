attrgen_macros::include_defs!("defs/table.def");
attrgen_macros::include_defs!("defs/lints.def", allow = "memory-clsh");
attrgen_macros::include_defs!("defs/lints.def", includes = ["defs"]);
attrgen_macros::include_defs!(defs);

fn main() {}
