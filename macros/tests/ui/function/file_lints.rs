#![deny(deprecated)]

attrgen_macros::include_defs!("defs/lints.def");

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Tepid);
}
