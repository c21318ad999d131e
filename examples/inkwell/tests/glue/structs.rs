//! Structs by value, from compiled code to Rust bodies and back.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use attrgen_macros::implements;
use attrgen_runtime::function::{Implementations, Profiles, Runtime, Type};
use example_inkwell::glue::Glue;
use example_inkwell::{module_for_host, optimise};
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::values::{BasicValueEnum, InstructionOpcode};

use crate::{X86_64, parse};

attrgen_macros::include_defs!("tests/glue/structs.def");

const BODIES: Implementations<Structs> = attrgen_runtime::implementations!(Structs: swap, turn, reweigh, invert, reverse, negate, late, double);

#[implements(Structs::Swap)]
extern "C" fn swap(ints: Ints) -> Ints {
    Ints { a: ints.b, b: ints.a }
}

#[implements(Structs::Turn)]
extern "C" fn turn(point: Floats) -> Floats {
    Floats { x: -point.y, y: point.x }
}

#[implements(Structs::Reweigh)]
extern "C" fn reweigh(mixed: Mixed, factor: f64) -> Mixed {
    Mixed { tag: mixed.tag + 1, is_set: !mixed.is_set, weight: mixed.weight * factor }
}

#[implements(Structs::Invert)]
extern "C" fn invert(colour: Rgb) -> Rgb {
    Rgb { channels: colour.channels.map(|channel| !channel) }
}

#[implements(Structs::Reverse)]
extern "C" fn reverse(mut large: Large) -> Large {
    large.cells.reverse();
    Large { ints: swap(large.ints), ..large }
}

#[implements(Structs::Negate)]
extern "C" fn negate(word: Word) -> Word {
    // SAFETY: Any bits are a float.
    Word { real: -unsafe { word.real } }
}

#[implements(Structs::Late)]
extern "C" fn late(
    a: i64,
    b: i64,
    c: i64,
    d: i64,
    e: i64,
    first: Ints,
    second: Ints,
    last: i64,
) -> Ints {
    let digits = |all: [i64; 5]| all.iter().fold(0, |number, digit| number * 10 + digit);
    Ints { a: digits([a, b, c, d, e]), b: digits([first.a, first.b, second.a, second.b, last]) }
}

fn at<T>(value: &T) -> usize {
    std::ptr::from_ref(value).expose_provenance()
}

#[test]
fn two_integers() {
    assert_eq!(run::<Ints>(Structs::Swap, &[at(&Ints { a: 1, b: -2 })]), Ints { a: -2, b: 1 });
}

#[test]
fn two_floats() {
    let turned: Floats = run(Structs::Turn, &[at(&Floats { x: 1.5, y: 2.25 })]);
    assert_eq!(turned, Floats { x: -2.25, y: 1.5 });
}

#[test]
fn a_mix() {
    let mixed = Mixed { tag: 7, is_set: false, weight: 1.25 };
    let result: Mixed = run(Structs::Reweigh, &[at(&mixed), at(&4.0_f64)]);
    assert_eq!(result, Mixed { tag: 8, is_set: true, weight: 5.0 });
}

#[test]
fn a_size_that_no_register_has() {
    let inverted: Rgb = run(Structs::Invert, &[at(&Rgb { channels: [0, 1, 0xF0] })]);
    assert_eq!(inverted.channels, [0xFF, 0xFE, 0x0F]);
}

#[test]
fn a_large_one_in_memory() {
    let large = Large { cells: [1, 2, 3, 4, 5, 6, 7, 8, 9], ints: Ints { a: 10, b: 11 } };
    let reversed: Large = run(Structs::Reverse, &[at(&large)]);
    assert_eq!(reversed, Large { cells: [9, 8, 7, 6, 5, 4, 3, 2, 1], ints: Ints { a: 11, b: 10 } });
    assert_eq!(large.cells[0], 1, "the body changes only its own copy");
}

#[test]
fn a_union() {
    assert_eq!(run::<f64>(Structs::Negate, &[at(&Word { real: 0.5 })]), -0.5);
}

#[test]
fn after_the_registers_have_run_out() {
    let (digits, first, second) = ([1_i64, 2, 3, 4, 5], Ints { a: 6, b: 7 }, Ints { a: 8, b: 9 });
    let arguments =
        [&digits.each_ref().map(at)[..], &[at(&first), at(&second), at(&1_i64)]].concat();
    assert_eq!(run::<Ints>(Structs::Late, &arguments), Ints { a: 12345, b: 67891 });
}

#[implements(Structs::Double)]
extern "C" fn double(value: i128) -> i128 {
    value * 2
}

#[test]
fn a_wide_integer() {
    assert_eq!(run::<i128>(Structs::Double, &[at(&(3_i128 << 100 | 1))]), 6 << 100 | 2);
}

/// Compiles and runs a call with the values at these addresses. `T` must be as large as the result.
/// Structs as values and by their addresses, optimised and not, must all give the same.
fn run<T: PartialEq + std::fmt::Debug>(function: Structs, addresses: &[usize]) -> T {
    let [first, others @ ..] = [(false, false), (false, true), (true, false), (true, true)].map(
        |(by_address, is_optimised)| run_once::<T>(function, addresses, by_address, is_optimised),
    );
    others.iter().for_each(|other| assert_eq!(*other, first));
    first
}

fn run_once<T>(function: Structs, addresses: &[usize], by_address: bool, is_optimised: bool) -> T {
    let context = Context::create();
    let (module, builder) = (module_for_host(&context).unwrap(), context.create_builder());
    let glue = Glue::new(&module, Profiles::NONE).unwrap();
    let test = module.add_function("test", context.void_type().fn_type(&[], false), None);
    builder.position_at_end(context.append_basic_block(test, "entry"));
    let pointer = |address: usize| {
        let address = context.i64_type().const_int(address as u64, false);
        address.const_to_pointer(context.ptr_type(Default::default()))
    };

    let signature = function.signature();
    let argument = |(ty, &address): (&Type, &usize)| match ty {
        Type::Aggregate(_) if by_address => pointer(address).into(),
        _ => builder.build_load(glue.value_type(ty).unwrap(), pointer(address), "").unwrap(),
    };
    let arguments: Vec<_> = signature.parameters.iter().zip(addresses).map(argument).collect();
    let value = glue.call_value(&builder, function, &arguments, &[], "result").unwrap().value;
    assert_eq!(signature.result.layout(glue.target()).unwrap().size, size_of::<T>() as u64);
    let mut result = MaybeUninit::<T>::uninit();
    builder.build_store(pointer(result.as_mut_ptr().expose_provenance()), value.unwrap()).unwrap();
    builder.build_return(None).unwrap();
    module.verify().unwrap();
    if is_optimised {
        optimise(&module).unwrap();
    }

    let engine = module.create_jit_execution_engine(OptimizationLevel::None).unwrap();
    let (_, body) = BODIES.iter().find(|(each, _)| *each == function).unwrap();
    engine.add_global_mapping(&module.get_function(function.name()).unwrap(), body as usize);
    // SAFETY: The code has this signature, reads the caller's values and fills `result`.
    unsafe {
        engine.get_function::<unsafe extern "C" fn()>("test").unwrap().call();
        result.assume_init()
    }
}

pub const TRIPLES: &str = "x86_64-linux-gnu x86_64-pc-windows-msvc i686-linux-gnu aarch64-linux-gnu \
    armv7-linux-gnueabihf riscv64-linux-gnu s390x-linux-gnu powerpc64le-linux-gnu wasm32";

/// A function whose second block is a loop, with a named struct as its parameter.
const LOOP: &str = "target datalayout = \"e-i64:64\"\n%Ints = type { i64, i64 }\n\
    define void @f(%Ints %ints) {\nentry: br label %again\nagain: br label %again }";

#[test]
fn calls_on_every_target_are_valid_and_keep_their_buffers_out_of_loops() {
    for triple in TRIPLES.split(' ') {
        let context = Context::create();
        let (module, builder) = (parse(&context, triple, LOOP), context.create_builder());
        let glue = Glue::new(&module, Profiles::NONE).unwrap();
        let caller = module.get_function("f").unwrap();
        let again = caller.get_last_basic_block().unwrap();
        builder.position_before(&again.get_terminator().unwrap());
        for &function in Structs::ALL.iter().filter(|each| **each != Structs::Double) {
            let zero = |ty: &Type| match ty.to_string().as_str() {
                "Ints" => caller.get_first_param().unwrap(),
                _ => glue.value_type(ty).unwrap().const_zero(),
            };
            let signature = function.signature();
            let arguments: Vec<_> = signature.parameters.iter().map(zero).collect();
            let called = glue.call_value(&builder, function, &arguments, &[], "").unwrap();
            assert_eq!(
                called.value.unwrap().get_type(),
                glue.value_type(&signature.result).unwrap()
            );
        }
        module.verify().unwrap();
        let mut in_loop = again.get_instructions().map(|each| each.get_opcode());
        assert!(in_loop.all(|opcode| opcode != InstructionOpcode::Alloca), "{triple}");
    }
}

#[test]
fn what_would_go_wrong_builds_nothing() {
    let context = Context::create();
    let error = |text: &str, is_unpacked: bool, argument: Option<BasicValueEnum<'_>>| {
        let (module, builder) = (parse(&context, X86_64, text), context.create_builder());
        let glue = Glue::new(&module, Profiles::NONE).unwrap();
        let caller = module.get_function("f").unwrap();
        builder.position_before(&caller.get_last_basic_block().unwrap().get_terminator().unwrap());
        let arguments = [argument.or(caller.get_first_param()).unwrap()];
        let error = match is_unpacked {
            true => glue.call_value(&builder, Structs::Swap, &arguments, &[], "").unwrap_err(),
            false => glue.call(&builder, Structs::Swap, &arguments, "").unwrap_err(),
        };
        assert!(caller.get_basic_block_iter().all(|block| block.get_instructions().count() == 1));
        error.to_string()
    };
    assert_eq!(
        error(LOOP, false, None),
        "`swap`: `Ints` must be unpacked, which `call_value` does (the result)"
    );
    assert_eq!(
        error(LOOP, true, Some(context.i64_type().const_zero().into())),
        "`swap`: the argument is `i64`, but should be `{ i64, i64 }` (parameter 0)"
    );
    let without_layout = LOOP.split_once('\n').unwrap().1;
    assert!(error(without_layout, true, None).contains("set the module's data layout first"));
}
