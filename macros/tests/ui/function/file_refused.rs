attrgen_macros::include_defs!("defs/refused.def");

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Nameless);
}
