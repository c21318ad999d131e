//! A `Glue` that has used a function answers as a new one would, whatever has happened to it since.

use attrgen_runtime::function::{Profiles, Type};
use example_inkwell::glue::Glue;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::values::{AnyValue, FunctionValue};
use inkwell::{DLLStorageClass, GlobalVisibility};

use crate::{S390X, Wide, X86_64, parse};

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[variables(static depth: u32 with thread_local, hidden, align 8;)]
enum Rt {
    #[function(fn get(ptr [readonly], u8) -> i32 with nounwind, cold, hidden, align 16,
        section("rt"), gc("shadow-stack"), unnamed_addr)]
    Get,
    #[function(fn near(ptr, u8) with dso_local)]
    Near,
    #[function(fn far(ptr, u8) with dso_preemptable)]
    Far,
    #[function(fn many(ptr, u8) with "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l",
        "m", "n", "o", "p", "q", "r")]
    Many,
}

type Edit = for<'ctx> fn(&Module<'ctx>, FunctionValue<'ctx>);

fn kind(name: &str) -> u32 {
    Attribute::get_named_enum_kind_id(name)
}

fn add(module: &Module<'_>, function: FunctionValue<'_>, place: AttributeLoc, name: &str) {
    function.add_attribute(place, module.get_context().create_enum_attribute(kind(name), 0));
}

#[allow(unsafe_code)]
fn delete(function: FunctionValue<'_>) {
    // SAFETY: Nothing uses the function, and the tests do not touch this handle again.
    unsafe { function.delete() };
}

/// Puts a function with the same type, attributes and name in its place.
fn replace<'ctx>(module: &Module<'ctx>, old: FunctionValue<'ctx>) {
    let name = old.get_name().to_str().unwrap().to_owned();
    let new = module.add_function("new", old.get_type(), None);
    for place in [AttributeLoc::Function, AttributeLoc::Param(0), AttributeLoc::Param(1)] {
        old.attributes(place).into_iter().for_each(|each| new.add_attribute(place, each));
    }
    delete(old);
    new.as_global_value().set_name(&name);
}

const EDITS: &[Edit] = &[
    |_, _| {},
    |_, function| delete(function),
    replace,
    |_, function| function.as_global_value().set_name("other"),
    |module, function| {
        let name = function.get_name().to_str().unwrap().to_owned();
        delete(function);
        module.add_function(&name, module.get_context().void_type().fn_type(&[], false), None);
    },
    |_, function| function.remove_enum_attribute(AttributeLoc::Function, kind("nounwind")),
    |_, function| function.remove_enum_attribute(AttributeLoc::Param(1), kind("zeroext")),
    |_, function| function.remove_string_attribute(AttributeLoc::Function, "r"),
    |module, function| add(module, function, AttributeLoc::Function, "hot"),
    |module, function| add(module, function, AttributeLoc::Param(0), "inreg"),
    |module, function| {
        function.remove_enum_attribute(AttributeLoc::Param(1), kind("zeroext"));
        add(module, function, AttributeLoc::Param(1), "signext");
    },
    |_, function| function.set_call_conventions(8),
    |_, function| function.set_gc("erlang"),
    |_, function| function.set_section(Some("elsewhere")),
    |_, function| function.as_global_value().set_alignment(4),
    |_, function| function.as_global_value().set_unnamed_addr(false),
    |_, function| function.as_global_value().set_visibility(GlobalVisibility::Default),
    |_, function| function.as_global_value().set_dll_storage_class(DLLStorageClass::Import),
    // This makes it `dso_local`, and changes nothing else.
    |_, function| {
        let visibility = function.as_global_value().get_visibility();
        function.set_linkage(Linkage::Internal);
        function.set_linkage(Linkage::External);
        function.as_global_value().set_visibility(visibility);
    },
    |module, function| {
        let builder = module.get_context().create_builder();
        builder.position_at_end(module.get_context().append_basic_block(function, "entry"));
        builder.build_unreachable().unwrap();
    },
];

/// The module and the outcome of a call that follows an earlier one, and then an edit.
fn after(edit: Edit, function: Rt, is_kept: bool) -> (String, Result<(), String>) {
    let context = Context::create();
    let module = parse(&context, X86_64, "define void @f(ptr %p, i8 %n) {\ne: ret void }");
    let (caller, builder) = (module.get_function("f").unwrap(), context.create_builder());
    builder.position_before(&caller.get_first_basic_block().unwrap().get_terminator().unwrap());
    let mut glue = Glue::new(&module, Profiles::NONE).unwrap();
    glue.call(&builder, function, &caller.get_params(), "").unwrap();
    let block = builder.get_insert_block().unwrap();
    block.get_first_instruction().unwrap().erase_from_basic_block();
    edit(&module, glue.declare(function).unwrap());
    if !is_kept {
        glue = Glue::new(&module, Profiles::NONE).unwrap();
    }
    let outcome = glue.call(&builder, function, &caller.get_params(), "again");
    (module.to_string(), outcome.map(drop).map_err(|error| error.to_string()))
}

#[test]
fn an_edit_of_a_function_is_noticed() {
    let mut refused = 0;
    for function in [Rt::Get, Rt::Near, Rt::Far, Rt::Many] {
        for (number, &edit) in EDITS.iter().enumerate() {
            let expected = after(edit, function, false);
            assert_eq!(after(edit, function, true), expected, "edit {number}");
            refused += usize::from(expected.1.is_err());
        }
    }
    assert!(refused >= 12, "only {refused} edits are refused");
}

#[test]
#[allow(unsafe_code)]
fn an_edit_of_a_variable_is_noticed() {
    let context = Context::create();
    let module = parse(&context, X86_64, "");
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let declare = || glue.declare_variable(RtVariable::Depth);
    let (first, whole) = (declare().unwrap(), module.to_string());
    first.set_alignment(1);
    assert_eq!((declare(), module.to_string()), (Ok(first), whole.clone()));
    // SAFETY: Nothing uses the variable, and the test does not touch this handle again.
    unsafe { first.delete() };
    let second = declare().unwrap();
    assert_eq!(module.to_string(), whole);
    second.set_thread_local(false);
    assert!(declare().unwrap_err().to_string().contains("thread_local"));
}

#[test]
fn tables_and_modules_are_kept_apart() {
    let context = Context::create();
    let modules = [X86_64, S390X].map(|triple| parse(&context, triple, ""));
    let glues = modules.each_ref().map(|module| Glue::new(module, Profiles::NONE).unwrap());
    for _ in 0..2 {
        for (glue, extensions) in glues.iter().zip([0, 1]) {
            // Each is the first of its table.
            assert_eq!(glue.declare(Wide::Integers).unwrap().get_name(), c"integers");
            let get = glue.declare(Rt::Get).unwrap();
            assert_eq!(
                (get.get_name(), get.count_attributes(AttributeLoc::Return)),
                (c"get", extensions)
            );
        }
    }
}

#[test]
fn variadic_arguments_belong_to_one_call() {
    let context = Context::create();
    let module = parse(&context, S390X, "define void @f(i8 %a, ptr %b, i32 %c) {\ne: ret void }");
    let (caller, builder) = (module.get_function("f").unwrap(), context.create_builder());
    builder.position_before(&caller.get_first_basic_block().unwrap().get_terminator().unwrap());
    let (glue, values) = (Glue::new(&module, Profiles::NONE).unwrap(), caller.get_params());
    for (ty, end) in [(Type::I32, "i32 signext %c)"), (Type::U32, "i32 zeroext %c)")] {
        let call = glue.call_variadic(&builder, Wide::Log, &values[..2], &[(ty, values[2])], "");
        assert!(call.unwrap().print_to_string().to_string().ends_with(end));
    }
}
