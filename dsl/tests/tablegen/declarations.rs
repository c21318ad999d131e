//! Declarations take their text from TableGen values.

use crate::{attrgen, text};

/// The `declare` lines of a file, with their attribute groups in place.
fn declared(source: &str) -> Vec<String> {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("a.def"), source).unwrap();
    let arguments = ["gen", "a.def", "--emit", "llvm", "--target", "x86_64-unknown-linux-gnu"];
    let output = attrgen(scratch.path(), &arguments);
    assert!(output.status.success(), "{}", text(&output.stderr));
    let lines = || text(&output.stdout).lines();
    let group = |name: &str| {
        let start = format!("attributes {name} = {{ ");
        lines().find_map(|line| line.strip_prefix(&start)?.strip_suffix(" }"))
    };
    let expand = |line: &str| {
        line.split(' ').map(|it| group(it).unwrap_or(it)).collect::<Vec<_>>().join(" ")
    };
    lines().filter_map(|line| line.strip_prefix("declare ")).map(expand).collect()
}

#[test]
fn a_runtime_loops_over_records() {
    let source = r#"
        class Cell<int bits_, string ty> { int Bits = bits_; string Type = ty; list<string> Ops = ["get"]; }
        defset list<Cell> Cells = { def Word : Cell<32, "u32">; def Real : Cell<64, "f64">; }
        defvar prefix = "rt_";
        runtime Rt {
          foreach cell = Cells in foreach op = cell.Ops in
            fn op#_#cell = prefix # op # cell.Bits(p: ptr [align !div(cell.Bits, 8)]) -> cell.Type;
        }
        foreach cell = Cells in if !eq(cell.Bits, 64) then extend Rt.get_#cell() with cold;
    "#;
    assert_eq!(
        declared(source),
        ["i32 @rt_get32(ptr align 4)", "double @rt_get64(ptr align 8) cold"]
    );
}

#[test]
fn variables_stand_for_types_attributes_and_arguments() {
    let source = r#"
        defvar types = ["i64", "f32"];
        defvar width = 64;
        runtime Rt {
          foreach i = !range(types) in {
            defvar hint = !if(i, "hot", "cold");
            fn f#i(types[i], b: types[i] [noundef], c: types[0], d: u#width) with hint, "k" # i = width;
          }
          if !lt(width, 64) then fn narrow(); else fn wide(p: ptr [dereferenceable(width)]);
        }
    "#;
    let expected = [
        r#"void @f0(i64, i64 noundef, i64, i64) cold "k0"="64""#,
        r#"void @f1(float, float noundef, i64, i64) hot "k1"="64""#,
        "void @wide(ptr dereferenceable(64))",
    ];
    assert_eq!(declared(source), expected);
}

#[test]
fn any_word_is_a_name() {
    let source = "
        defvar size = 8;
        def i32;
        runtime Rt {
          fn size(size: i64) -> ptr with allocsize(size);
          fn let(list: ptr, in: i32, with: llvm(<4 x float>), fn: i64);
          fn include();
        }
        extend Rt.let(in: [noundef]);
    ";
    let expected = [
        "ptr @size(i64) allocsize(0)",
        "void @let(ptr, i32 noundef, <4 x float>, i64)",
        "void @include()",
    ];
    assert_eq!(declared(source), expected);
}

#[test]
fn one_loop_makes_records_and_declarations() {
    let source = r#"
        class Size<int n> { int Bytes = n; }
        foreach n = [2, 4] in {
          def S#n : Size<n>;
          attrs Aligned#n { align !cast<Size>("S" # n).Bytes }
        }
        runtime Rt { fn f(ptr [Aligned2], ptr [Aligned4]); }
    "#;
    assert_eq!(declared(source), ["void @f(ptr align 2, ptr align 4)"]);
}
