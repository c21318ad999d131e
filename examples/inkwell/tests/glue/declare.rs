//! Functions that the module lacks.

use attrgen_runtime::function::{Profiles, Runtime};
use example_inkwell::glue::Glue;
use inkwell::context::Context;

use crate::{Rt, S390X, Wide, X86_64, line, parse};

const TRIPLES: [&str; 5] =
    [X86_64, S390X, "i686-pc-windows-msvc", "aarch64-apple-darwin", "riscv64-unknown-linux-gnu"];

/// LLVM's parser, given the table's text, is the reference.
#[test]
fn declarations_equal_the_tables() {
    for triple in TRIPLES {
        for profiles in [Profiles::NONE, Wide::OPTIMISTIC] {
            let context = Context::create();
            let module = parse(&context, triple, "");
            let glue = Glue::new(&module, profiles).unwrap();
            let mut text = String::new();
            for &function in Wide::ALL {
                text += &format!("{}\n", function.declaration(profiles, glue.target()).unwrap());
                let declared = glue.declare(function).unwrap();
                assert_eq!(glue.declare(function), Ok(declared));
            }
            module.verify().unwrap();
            assert_eq!(module.to_string(), parse(&context, triple, &text).to_string());
        }
    }
}

#[test]
fn appending_to_a_bare_declaration_gives_the_same() {
    for &function in Wide::ALL {
        let context = Context::create();
        let [fresh, bare] = [(); 2].map(|()| parse(&context, S390X, ""));
        let declared = Glue::new(&fresh, Wide::OPTIMISTIC).unwrap().declare(function).unwrap();
        let existing = bare.add_function(function.name(), declared.get_type(), None);
        existing.set_call_conventions(declared.get_call_conventions());
        assert_eq!(Glue::new(&bare, Wide::OPTIMISTIC).unwrap().declare(function), Ok(existing));
        assert_eq!(bare.to_string(), fresh.to_string());
    }
}

#[test]
fn the_target_is_the_modules_and_the_linked_llvms() {
    let context = Context::create();
    let module = parse(&context, S390X, "");
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let versions = [
        (cfg!(feature = "llvm16"), 16),
        (cfg!(feature = "llvm19"), 19),
        (cfg!(feature = "llvm23"), 23),
        (true, 22),
    ];
    assert_eq!(glue.target().llvm(), versions.iter().find(|each| each.0).unwrap().1);
    glue.declare(Wide::Getter).unwrap();
    assert_eq!(line(&module), "declare signext i32 @getter(ptr nofree) nounwind");

    let error = Glue::new(&context.create_module("bare"), Profiles::NONE).unwrap_err();
    assert_eq!(error.to_string(), "the target triple is not set");
}

#[test]
fn what_cannot_be_declared_leaves_no_trace() {
    let taken = "`get`: the module has a global of this name that is no function";
    for (text, function, message) in [
        ("@get = global i8 0", Rt::Get, taken),
        ("@byte = global i8 0\n@get = alias i8, ptr @byte", Rt::Get, taken),
        ("", Rt::Partitioned, "`partitioned`: LLVM's C API cannot set `partition \"other\"`"),
    ] {
        let context = Context::create();
        let module = parse(&context, X86_64, text);
        let before = module.to_string();
        let error = Glue::new(&module, Profiles::NONE).unwrap().declare(function).unwrap_err();
        assert_eq!(error.to_string(), message);
        assert_eq!(module.to_string(), before);
    }
}

#[test]
#[allow(unsafe_code)]
fn a_context_may_discard_names() {
    use inkwell::llvm_sys::core as ffi;

    let context = Context::create();
    let module = parse(&context, X86_64, "");
    // SAFETY: The context is alive.
    unsafe { ffi::LLVMContextSetDiscardValueNames(context.raw(), 1) };
    Glue::new(&module, Profiles::NONE).unwrap().declare(Wide::Getter).unwrap();
    assert_eq!(line(&module), "declare i32 @getter(ptr nofree) nounwind");
    // SAFETY: Likewise.
    assert_eq!(unsafe { ffi::LLVMContextShouldDiscardValueNames(context.raw()) }, 1);
}
