//! What becomes of attributes when values are lowered, and what is refused.

use attrgen_runtime::function::Slot::{Function, Parameter, Result};
use attrgen_runtime::function::{Passing, Slot, Target};

use crate::{AARCH64, X86_64, lower, signature, target};

/// The declaration's text after `declare`, or the reason that there is none.
fn line(triple: &str, text: &str, attributes: &[(Slot, &str)]) -> String {
    let lowered = lower(&target(triple), &signature(text), attributes);
    lowered.map_or_else(|error| error, |each| each.to_string().replace("declare ", ""))
}

#[test]
fn attributes_move_with_their_parameters() {
    let attributes =
        [(Parameter(1), "nonnull"), (Function, "allocsize(2,3)"), (Parameter(0), "\"own\"")];
    assert_eq!(
        line(X86_64, "Span, ptr, usize, u8 -> ptr", &attributes),
        "ptr @f(ptr \"own\", i64 \"own\", ptr nonnull, i64, i8 zeroext) allocsize(3,4)"
    );
}

#[test]
fn a_value_in_memory_is_an_access() {
    let pure = [(Function, "speculatable"), (Function, "memory(none)")];
    let end = |triple, text| line(triple, text, &pure).rsplit_once(") ").unwrap().1.to_owned();
    assert_eq!(end(X86_64, "Span -> Span"), "speculatable memory(none)");
    assert_eq!(end(X86_64, "Large"), "memory(argmem: read)");
    assert_eq!(end(X86_64, " -> Large"), "memory(argmem: write)");
    assert_eq!(end(AARCH64, "Large"), "memory(argmem: readwrite)");
    assert_eq!(end("s390x-linux-gnu", "i128"), "memory(argmem: readwrite)");
}

#[test]
fn a_promise_that_no_longer_holds_goes() {
    let defined = [(Parameter(0), "noundef"), (Parameter(1), "noundef"), (Parameter(2), "noundef")];
    assert_eq!(line(AARCH64, "Ints, Mixed, Rgb", &defined), "void @f(i64 noundef, [2 x i64], i64)");
    assert_eq!(line(X86_64, "Ints -> Ints", &[(Parameter(0), "returned")]), "i64 @f(i64)");
    let sized = [(Parameter(0), "range(i128 1, 9)"), (Function, "allocsize(0)")];
    assert_eq!(line(X86_64, "u128 -> ptr", &sized), "ptr @f(i128 range(i128 1, 9)) allocsize(0)");
    assert_eq!(line("x86_64-pc-windows-msvc", "u128 -> ptr", &sized), "ptr @f(ptr)");
}

#[test]
fn a_declaration_says_how_each_value_travels() {
    let declaration = lower(&target(X86_64), &signature("Point, u8 -> Large"), &[]).unwrap();
    assert!(
        matches!(declaration.passing(Result), Some(Passing::Memory(buffer, 0)) if buffer.size == 24)
    );
    let Some(Passing::Pieces(buffer, pieces)) = declaration.passing(Parameter(0)) else { panic!() };
    let pieces: Vec<_> =
        pieces.iter().map(|each| (each.offset, each.ty.to_string(), each.slot)).collect();
    assert_eq!(
        pieces,
        [(0, "<2 x float>".into(), Parameter(1)), (8, "float".into(), Parameter(2))]
    );
    assert_eq!((buffer.size, buffer.align, buffer.buffer_size), (12, 4, 12));
    assert_eq!(declaration.passing(Parameter(1)), Some(Passing::Direct(Parameter(3))));
    assert_eq!((declaration.passing(Parameter(2)), declaration.passing(Function)), (None, None));
    assert_eq!(
        [0, 2, 3].map(|index| declaration.source_slot(Parameter(index))),
        [Result, Parameter(0), Parameter(1)]
    );
    assert_eq!(declaration.to_string().parse(), Ok(declaration));
}

#[test]
fn values_that_wait_for_the_target_merge_once_it_is_known() {
    let attributes = [
        (Parameter(0), "dereferenceable(size_of(Span))"),
        (Parameter(0), "dereferenceable(12)"),
        (Parameter(1), "range(usize 0, size_of(c_longdouble))"),
    ];
    assert_eq!(
        line(X86_64, "ptr, usize", &attributes),
        "void @f(ptr dereferenceable(16), i64 range(i64 0, 16))"
    );
    assert_eq!(
        line("i686-linux-gnu", "ptr, usize", &attributes),
        "void @f(ptr dereferenceable(12), i32 range(i32 0, 12))"
    );
}

#[test]
fn a_byval_parameter_takes_no_register_on_x86_64() {
    assert_eq!(
        line(X86_64, "ptr, i64, i64, i64, i64, Span", &[(Parameter(0), "byval(i64)")]),
        "void @f(ptr byval(i64), i64, i64, i64, i64, ptr, i64)"
    );
}

#[test]
fn what_has_no_rule_is_refused() {
    for (triple, text, attribute, reason) in [
        ("mips-linux-gnu", "i32, Span", None, "passing `Span` on mips-linux-gnu (parameter 1)"),
        (
            "armv7-linux-gnueabi",
            " -> Ints",
            None,
            "passing `Ints` on armv7-linux-gnueabi (the result)",
        ),
        ("i686-linux-gnu", "i128", None, "C has no `i128` on this target (parameter 0)"),
        (X86_64, "Span", Some((Function, "fastcc")), "passing `Span` under `fastcc`"),
        (AARCH64, "Span", Some((Function, "win64cc")), "under `win64cc` on aarch64"),
        (X86_64, "Span", Some((Parameter(0), "inreg")), "passing `Span` with `inreg`"),
        (X86_64, "ptr, Span", Some((Parameter(0), "nest")), "`Span` after `nest`"),
        (X86_64, "llvm(<4 x float>), Span", None, "`Span` after `llvm(<4 x float>)`"),
        (
            X86_64,
            "Span, ptr",
            Some((Parameter(1), "sret(i8)")),
            "or the second parameter (parameter 1)",
        ),
    ] {
        let error = line(triple, text, attribute.as_slice());
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn an_older_llvm_gets_what_it_can_pass() {
    let on = |triple, llvm, text| lower(&Target::new(triple, llvm).unwrap(), &signature(text), &[]);
    assert_eq!(on("s390x-linux-gnu", 19, "Byte").unwrap().to_string(), "declare void @f(i8)");
    assert!(on(X86_64, 17, "i128, i128").is_ok());
    assert!(on(X86_64, 17, "i128, i128, i64, i128").unwrap_err().contains("before LLVM 18"));
}

#[test]
fn argmem_widens_where_a_pointer_is_no_longer_an_argument() {
    let reads = [(Function, "memory(argmem: read)")];
    let end = |triple, text| line(triple, text, &reads).rsplit_once(") ").unwrap().1.to_owned();
    assert_eq!(end(X86_64, "Span"), "memory(argmem: read)");
    assert_eq!(end(AARCH64, "ptr, Ints"), "memory(argmem: read)");
    assert_eq!(end(AARCH64, "Span"), "memory(read)");

    assert_eq!(end("x86_64-pc-windows-msvc", "Span"), "memory(read, argmem: readwrite)");
}

#[test]
fn the_positions_in_a_format_follow_their_parameters() {
    let format = [(Function, r#""modular-format"="printf,2,3,basic,f,float""#)];
    assert!(line(X86_64, "Span, ptr, ...", &format).contains("printf,3,4,basic"));
}
