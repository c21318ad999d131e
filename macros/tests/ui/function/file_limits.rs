attrgen_macros::include_defs!("defs/recursion.def");
attrgen_macros::include_defs!("defs/steps.def");

fn main() {}
