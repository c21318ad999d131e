//! LLVM 23's encoding of intrinsics, on a small table that needs no LLVM.

use crate::{Project, X86};

/// The codes have other numbers than in any LLVM, since only their names may count.
const TABLE: &str = r#"
class IIT_Base<int number> { int Number = number; }
defvar codes = ["Done", "I1", "I32", "V4", "SCALABLE_VEC", "PTR_AS", "EXTERNREF", "STRUCT", "ANY", "MATCH",
                "EXTEND_ARG", "SAME_VEC_WIDTH_ARG", "VEC_ELEMENT", "UNHEARD_OF"];
foreach at = !range(codes) in def !strconcat("IIT_", codes[at]) : IIT_Base<!add(at, 100)>;
defvar Done = 100; defvar I1 = 101; defvar I32 = 102; defvar V4 = 103; defvar Scalable = 104;
defvar PtrAs = 105; defvar Externref = 106; defvar Struct = 107; defvar Any = 108; defvar Match = 109;
defvar Extend = 110; defvar AsWide = 111; defvar Element = 112; defvar UnheardOf = 113;

class Types<list<int> numbers> { list<int> TypeSig = numbers; }
class Intrinsic<list<int> numbers> { Types TypeInfo = Types<numbers>; list<int> IntrProperties = []; }

def int_far : Intrinsic<[PtrAs, 3, V4, I32]>;
def int_scaled : Intrinsic<[V4, Scalable, I32]>;
def int_held : Intrinsic<[Done, Externref]>;
def int_pair : Intrinsic<[Struct, 0, Any, 0, 0x01, AsWide, 0, I1, Match, 0]>;
def int_second : Intrinsic<[Extend, 1, Any, 0, 0x22, Any, 1, 0x21, Match, 1]>;
def int_sum : Intrinsic<[Element, 0, Any, 0, 0x12]>;
def int_spread : Intrinsic<[Done, Any, 0, 0x13]>;
"#;

const UNREADABLE: &str = "def int_new : Intrinsic<[UnheardOf]>;
def int_odd : Intrinsic<[Any, 0, 0x09]>;";

fn project(rows: &str) -> Project {
    let root = format!("include \"Intrinsics.td\"\nruntime Rt {{ {rows} }}");
    Project::new(&[("Intrinsics.td", &format!("{TABLE}{UNREADABLE}")), ("a.def", &root)])
}

#[test]
fn overloaded_rows_get_their_suffixes() {
    let project = project(
        r#"fn a = "llvm.pair"(llvm(<2 x i8>)) -> llvm({ <2 x i8>, <2 x i1> });
        fn b = "llvm.second"(f32, i16, i16) -> i32;
        fn c = "llvm.sum"(llvm(<4 x half>)) -> llvm(half);
        fn d = "llvm.spread"(llvm(<2 x ptr>));"#,
    );
    assert_eq!(
        project.declarations(&format!("a.def --target {X86} --llvm 23")),
        [
            "declare { <2 x i8>, <2 x i1> } @llvm.pair.v2i8(<2 x i8>) nounwind",
            "declare i32 @llvm.second.f32.i16(float, i16, i16) nounwind",
            "declare half @llvm.sum.v4f16(<4 x half>) nounwind",
            "declare void @llvm.spread.v2p0(<2 x ptr>) nounwind",
        ]
    );
}

#[test]
fn a_type_that_some_targets_lack_is_refused_only_there() {
    let project = project(r#"fn f = "llvm.second"(f32, u64, u64) -> u128;"#);
    for target in [X86, "x86_64-pc-windows-msvc", "wasm32"] {
        assert_eq!(
            project.declarations(&format!("a.def --target {target}")),
            ["declare i128 @llvm.second.f32.i64(float, i64, i64) nounwind"]
        );
    }
    project.attrgen("gen a.def --emit llvm --target i686-linux-gnu").fails(1, "C has no `u128`");
}

#[test]
fn a_header_has_no_symbol_that_waits_for_the_target() {
    let project = project(r#"fn f = "llvm.pair"(usize) -> llvm({ usize, i1 });"#);
    let header = project.attrgen("gen a.def --emit c").ok();
    assert!(header.contains("C cannot say a symbol that depends on the target"), "{header}");
}

#[test]
fn a_row_outside_its_family_is_refused() {
    for (row, words) in [
        (r#""llvm.second"(llvm(<2 x float>), i16, i16) -> i32"#, "takes a float here"),
        (r#""llvm.second"(f32, i16, i8) -> i32"#, "takes `i16` here, not `i8`"),
        (r#""llvm.sum"(llvm(<4 x i8>)) -> i8"#, "takes a vector of floats here"),
        (r#""llvm.spread"(ptr)"#, "takes a vector of pointers here"),
        (r#""llvm.second"(f32, c_int, i32) -> i64"#, "returns `i32` here, not `i64` on msp430"),
        (r#""llvm.new"()"#, "cannot read"),
        (r#""llvm.odd"() -> i8"#, "cannot read"),
    ] {
        project(&format!("fn f = {row};")).attrgen("check a.def --llvm 23").fails(1, words);
    }
}

#[test]
fn the_fixed_rows_are_all_there_or_else_counted() {
    let arguments = format!("Intrinsics.td --target {X86} --llvm 23 --deny warnings");
    assert_eq!(
        Project::new(&[("Intrinsics.td", TABLE)]).declarations(&arguments),
        [
            "declare ptr addrspace(3) @llvm.far(<4 x i32>) nounwind",
            "declare <vscale x 4 x i32> @llvm.scaled() nounwind",
            "declare void @llvm.held(target(\"wasm.externref\")) nounwind",
        ]
    );
    project("").attrgen(&format!("gen {arguments}")).fails(1, "leaves out `llvm.new` and 1 more");
}
