attrgen_macros::include_defs!("defs/syntax.def");

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Third);
}
