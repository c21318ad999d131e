//! Intrinsics, from a generated table.

use attrgen_runtime::function::{Profiles, Runtime, Target};

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[attrgen(include = ["tests/function/defs"])]
#[defs(include "intrinsics.td")]
enum Rt {
    #[function(fn few = "llvm.ctpop"(u8) -> u8)]
    Few,
    #[function(fn many = "llvm.ctpop"(usize) -> usize)]
    Many,
}

fn line(function: Rt, triple: &str) -> String {
    function.declaration(Profiles::NONE, &Target::new(triple, 22).unwrap()).unwrap().to_string()
}

#[test]
fn it_gets_its_suffix_and_its_attributes_but_no_extension() {
    assert_eq!(line(Rt::Few, "s390x-linux"), "declare i8 @llvm.ctpop.i8(i8) nounwind");
}

#[test]
fn a_suffix_for_usize_follows_the_target() {
    assert_eq!(Rt::Many.name(), "llvm.ctpop.usize");
    assert_eq!(line(Rt::Many, "s390x-linux"), "declare i64 @llvm.ctpop.i64(i64) nounwind");
    assert_eq!(line(Rt::Many, "wasm32"), "declare i32 @llvm.ctpop.i32(i32) nounwind");
}
