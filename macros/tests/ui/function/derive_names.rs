#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(
    attrs Ping { Pong }
    attrs Pong { Ping }
    extend absent() with cold;
)]
enum Rt {
    #[function(fn tick() with wilreturn)]
    Tick,
    #[function(fn tock = "tick"())]
    Tock,
}

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Tock);
}

// A table with errors has no say on its implementations.
#[attrgen_macros::implements(Rt::Tick)]
extern "C" fn tick(_: u8) {}
