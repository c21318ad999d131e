attrgen_macros::include_defs!("defs/conflict.def");

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Copy);
}
