#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn place(p: ptr [nounwind]))]
    Place,
    #[function(fn operand(n: u64 [nonnull]))]
    Operand,
    #[function(fn value(p: ptr [align 3]))]
    Value,
    #[function(fn need() with optnone)]
    Need,
    #[function(fn ty(n: integer))]
    Ty,
    #[function(fn sign(n: u32 [signext]))]
    Sign,
    #[function(fn nameless = ""())]
    Nameless,
}

fn main() {
    let _ = attrgen_runtime::function::Runtime::name(Rt::Nameless);
}
