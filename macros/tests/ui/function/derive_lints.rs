#![deny(deprecated)]

#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn clash() with readnone, readonly)]
    Clash,
    #[function(fn tepid() with hot, cold)]
    Tepid,
}

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Tepid);
}
