#[derive(attrgen_macros::Runtime)]
struct NoEnum;

#[derive(attrgen_macros::Runtime)]
#[repr(u8)]
enum Variants {
    Bare,
    #[function(fn a())]
    Fields(u8),
    #[function(fn b())]
    Numbered = 7,
}

#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Several {
    #[function(foreach n = [1, 2] in fn f # n())]
    F,
}

fn main() {}
