#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(
    profile optimistic;
    attribute may_gc on fn;
    conflict may_gc, nosync;
    attrs Input { if optimistic { readonly } }
)]
enum Rt {
    #[function(fn peek(p: ptr [readnone, Input]))]
    Peek,
    #[function(fn grow() with nosync, may_gc)]
    Grow,
    #[function(fn copy(p: ptr [byval(i32), byval(i64)]))]
    Copy,
}

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Copy);
}
