//! Structs, unions and aliases in definitions.

use crate::{Project, X86, assert_snapshot, attrgen_in, here};

#[test]
fn each_format() {
    let folder = here().join("outputs");
    for (format, extension) in [("thunks", "ll"), ("c", "h"), ("markdown", "md"), ("json", "json")]
    {
        let arguments = format!("gen structs.def --emit {format} --target {X86} --deny warnings");
        let path = folder.join("structs").with_extension(extension);
        assert_snapshot(&path, &attrgen_in(&folder, &arguments).ok());
    }
}

#[test]
fn a_type_stands_wherever_llvm_takes_one() {
    let text = "
        runtime Rt {
          fn f(Bytes [byval([2 x Pair]), align align_of(Pair)], Count [range(Count 0, size_of(Pair))]);
          fn g(ptr [initializes((0, size_of(Count))), Sized, dereferenceable(10)]) -> Both with swiftcc;
          foreach n = [8, 16] in fn h#n(Cell#n);
        }
        attrs Sized { dereferenceable(size_of(Pair)) }
        type Both = llvm({ Pair, Small });
        type Bytes = ptr;
        type Count = usize;
        type Small = u16;
        struct Pair { flag: bool, count: Count }
        struct Cell8 { value: [u8; 8] }
        defvar sixteen = 16;
        struct Cell16 with align sixteen { value: [u8; sixteen] }";
    let project = Project::new(&[("a.def", text)]);
    assert_eq!(
        project.declarations("a.def --target i686-linux-gnu --deny warnings"),
        [
            "declare void @f(ptr byval([2 x { i8, i32 }]) align 4, i32 range(i32 0, 8))",
            "declare swiftcc { { i8, i32 }, i16 } @g(ptr dereferenceable(10) initializes((0, 4)))",
            "declare void @h8(ptr byval({ [8 x i8] }) align 4)",
            "declare void @h16(ptr byval({ [16 x i8] }) align 4)",
        ]
    );
    let wide = project.declarations(&format!("a.def --target {X86}"));
    assert!(wide[1].ends_with("@g(ptr dereferenceable(16) initializes((0, 8)))"), "{wide:?}");
}

#[test]
fn only_an_output_for_one_target_needs_a_rule() {
    let project =
        Project::new(&[("a.def", "struct S { a: i32 }\nruntime Rt { fn take(i8, s: S); }")]);
    for emit in ["llvm", "thunks"] {
        let run = project.attrgen(&format!("gen a.def --emit {emit} --target mips-linux-gnu"));
        run.fails(1, "no rule for passing `S` on mips-linux-gnu (parameter `s` of `take`)");
    }
    for emit in ["rust", "c", "json", "markdown"] {
        project.attrgen(&format!("gen a.def --emit {emit} --target mips-linux-gnu")).ok();
    }
}

#[test]
fn types_that_grow_without_bound_are_refused() {
    let chain = |length: usize, link: &dyn Fn(usize) -> String| {
        "type T0 = u8;\n".to_owned() + &(1..length).rev().map(link).collect::<String>()
    };
    let uses: String = (0..3000).map(|n| format!("type U{n} = T10;")).collect();
    let wide: String = (0..1000).map(|n| format!("f{n}: u8,")).collect();
    let doubling = |n: usize| format!("union T{n} {{ a: T{0}, b: T{0} }}\n", n - 1);
    for (text, message) in [
        (chain(60, &doubling), "more than 4096 fields"),
        (chain(99, &|n| format!("struct T{n} {{ a: T{} }}\n", n - 1)), "nested more than 64 deep"),
        (chain(3000, &|n| format!("type T{n} = T{};\n", n - 1)), "each name the next"),
        (chain(60, &|n| format!("type T{n} = llvm({{ T{0}, T{0} }});\n", n - 1)), "65,536 types"),
        (chain(11, &doubling) + &uses, "more than 4 million fields"),
        (format!("foreach n = 0...200 in struct S#n {{ {wide} }}"), "more than 200,000 structs"),
    ] {
        Project::new(&[("a.def", &text)]).attrgen("check a.def").fails(1, message);
    }
}

#[test]
fn a_module_has_its_structs_lowered_already() {
    let project = Project::new(&[("m.ll", "declare { i64, i64 } @f([2 x i64])\n")]);
    project.attrgen("import m.ll -o m.def --deny warnings").ok();
    project.attrgen("check m.def --deny warnings").ok();
}
