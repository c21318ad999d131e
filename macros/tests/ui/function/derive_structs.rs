#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(struct Chain with align 3 { value: i32, next: Chain })]
enum Rt {
    #[function(fn walk(Chain) -> Chian)]
    Walk,
}

// The stub has the struct, so its uses add no errors.
fn value(chain: Chain) -> i32 {
    chain.value
}

fn main() {
    let _ = value;
}
