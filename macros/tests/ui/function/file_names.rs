attrgen_macros::include_defs!("defs/names.def");

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Tock);
}
