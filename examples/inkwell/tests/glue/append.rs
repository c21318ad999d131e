//! Functions that the module has already.

use attrgen_runtime::function::{Error, Profiles};
use example_inkwell::glue::Glue;
use inkwell::context::Context;
use inkwell::module::Linkage;

use crate::{Rt, X86_64, line, parse};

/// Declares a function in a module that must stay as it is.
fn without_change(text: &str, function: Rt) -> Result<(), Error> {
    let context = Context::create();
    let module = parse(&context, X86_64, text);
    let before = module.to_string();
    let result = Glue::new(&module, Profiles::NONE).unwrap().declare(function).map(drop);
    assert_eq!(module.to_string(), before);
    result
}

#[test]
fn what_is_there_stays_and_promises_combine() {
    let context = Context::create();
    let text = r#"declare extern_weak dso_local i32 @get(ptr nonnull align 4) unnamed_addr
                  noinline memory(readwrite) "key"="value" section "a,b" align 32 gc "erlang""#;
    let module = parse(&context, X86_64, text);
    Glue::new(&module, Profiles::NONE).unwrap().declare(Rt::Get).unwrap();
    let expected = concat!(
        "declare extern_weak dso_local i32 @get(ptr nonnull readonly align 8 captures(none)) ",
        r#"unnamed_addr noinline nounwind align 32 memory(read) "key"="value" "#,
        r#"section "a,b" gc "erlang""#,
    );
    assert_eq!(line(&module), expected);
}

#[test]
fn named_structs_keep_their_names() {
    let context = Context::create();
    let text = "%pair = type { i64, i64 }\n%slice = type { ptr, i64 }\n\
                declare void @copy(ptr byval(%pair), %slice)";
    let module = parse(&context, X86_64, text);
    Glue::new(&module, Profiles::NONE).unwrap().declare(Rt::Copy).unwrap();
    assert!(module.to_string().contains("@copy(ptr noundef byval(%pair), %slice) #0"));
}

#[test]
fn a_conflict_changes_nothing() {
    for (text, function, existing, added) in [
        ("declare i32 @get(ptr readnone)", Rt::Get, "readnone", "readonly"),
        ("declare i32 @get(ptr) memory(write)", Rt::Get, "memory(write)", "memory(read)"),
        ("declare fastcc i32 @get(ptr)", Rt::Get, "fastcc", "ccc"),
        ("declare void @collect() nosync", Rt::Collect, "nosync", "\"may_gc\""),
        (
            "declare void @collect() gc \"ocaml\"",
            Rt::Collect,
            "gc \"ocaml\"",
            "gc \"shadow-stack\"",
        ),
        ("declare dso_local void @import()", Rt::Import, "dso_local", "dllimport"),
    ] {
        let Err(Error::Conflict(conflict)) = without_change(text, function) else {
            panic!("no conflict with `{text}`");
        };
        assert_eq!([conflict.existing.to_string(), conflict.added.to_string()], [existing, added]);
    }
}

#[test]
fn other_types_change_nothing() {
    let error = without_change("declare i64 @get(ptr)", Rt::Get).unwrap_err().to_string();
    let expected =
        "the declaration is `declare i64 @get(ptr)`, but the table has `declare i32 @get(ptr)`";
    assert_eq!(error, expected);
    let variadic = without_change("declare i32 @get(ptr, ...)", Rt::Get);
    assert!(matches!(variadic, Err(Error::Signature { .. })));
}

#[test]
fn a_function_that_is_called_already_cannot_gain_byval() {
    let text = "declare void @copy(ptr, { ptr, i64 })\n\
        define void @f() { call void @copy(ptr null, { ptr, i64 } poison)\nret void }";
    let error = without_change(text, Rt::Copy).unwrap_err().to_string();
    assert_eq!(error, "`copy`: it is in use already, without `byval({ i64, i64 })` (parameter 0)");
}

#[test]
fn one_that_has_no_use_can() {
    let context = Context::create();
    let module = parse(&context, X86_64, "declare void @copy(ptr, { ptr, i64 })");
    Glue::new(&module, Profiles::NONE).unwrap().declare(Rt::Copy).unwrap();
    assert!(line(&module).contains("(ptr noundef byval({ i64, i64 }), "), "{}", line(&module));
}

#[test]
fn a_definition_is_checked_and_left_alone() {
    let define = |head: &str| without_change(&format!("define {head} {{ unreachable }}"), Rt::Get);
    assert_eq!(define("i32 @get(ptr readnone %p)"), Ok(()));
    assert_eq!(define("internal i32 @get(ptr %p)"), Ok(()));
    assert!(matches!(define("i32 @get(i64 %n)"), Err(Error::Signature { .. })));
    assert!(matches!(define("fastcc i32 @get(ptr %p)"), Err(Error::Conflict(_))));
}

#[test]
fn so_is_one_whose_body_is_to_come() {
    let context = Context::create();
    let module = parse(&context, X86_64, "");
    let ty = context.void_type().fn_type(&[], false);
    let function = module.add_function("collect", ty, Some(Linkage::Internal));
    let before = module.to_string();
    assert_eq!(Glue::new(&module, Profiles::NONE).unwrap().declare(Rt::Collect), Ok(function));
    assert_eq!(module.to_string(), before);
}
