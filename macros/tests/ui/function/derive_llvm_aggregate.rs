#![deny(deprecated)]

// It stays a warning, which rustc then denies.
#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[attrgen(deny = ["warnings"])]
enum Rt {
    #[function(fn find(text: llvm({ ptr, usize })))]
    Find,
}

fn main() {}
