#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(include "defs/sets.def")]
enum Rt {
    #[function(fn peek(p: ptr [Input, writeonly]))]
    Peek,
}

fn main() {}
