#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn first(p: ptr) -> with nounwind)]
    First,
    #[function(fn second() with nounwind nosync)]
    Second,
    #[function(fn third())]
    Third,
}

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Third);
}
