//! Structs by value, from compiled code to Rust bodies and back.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use attrgen_macros::implements;
use attrgen_runtime::function::{Implementations, Profiles, Runtime, Target, Type};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use example_cranelift::glue;

attrgen_macros::include_defs!("tests/glue/structs.def");

const BODIES: Implementations<Structs> =
    attrgen_runtime::implementations!(Structs: swap, turn, reweigh, invert, reverse, negate, late);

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

/// Compiles and runs a call with the values at these addresses. `T` must be as large as the result.
fn run<T>(function: Structs, addresses: &[usize]) -> T {
    let mut jit = JITBuilder::new(default_libcall_names()).unwrap();
    jit.symbols(BODIES.symbols());
    let mut module = JITModule::new(jit);
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let entry = builder.create_block();
    builder.switch_to_block(entry);
    builder.seal_block(entry);

    let (signature, flags) = (function.signature(), MemFlagsData::new());
    let argument = |(ty, &address): (&Type, &usize)| {
        let address = builder.ins().iconst(types::I64, address as i64);
        match ty {
            Type::I64 => builder.ins().load(types::I64, flags, address, 0),
            Type::F64 => builder.ins().load(types::F64, flags, address, 0),
            _ => address,
        }
    };
    let arguments: Vec<_> = signature.parameters.iter().zip(addresses).map(argument).collect();
    let returned = glue::call(&mut module, &mut builder, function, Profiles::NONE, &arguments);

    let target = Target::new(&module.isa().triple().to_string(), 22).unwrap();
    let size = signature.result.layout(&target).unwrap().size;
    assert_eq!(size, size_of::<T>() as u64);
    let mut result = MaybeUninit::<T>::uninit();
    let to = builder.ins().iconst(types::I64, result.as_mut_ptr().expose_provenance() as i64);
    let (config, from) = (module.target_config(), returned.unwrap().unwrap());
    builder.emit_small_memory_copy(config, to, from, size, 1, 1, true, flags);
    builder.ins().return_(&[]);
    builder.finalize(config);

    let id = module.declare_anonymous_function(&context.func.signature).unwrap();
    module.define_function(id, &mut context).unwrap();
    module.finalize_definitions().unwrap();
    // SAFETY: The code has this signature, reads the caller's values and fills `result`.
    unsafe {
        std::mem::transmute::<*const u8, extern "C" fn()>(module.get_finalized_function(id))();
        result.assume_init()
    }
}

#[test]
fn arguments_that_do_not_fit_build_nothing() {
    let mut module = JITModule::new(JITBuilder::new(default_libcall_names()).unwrap());
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let entry = builder.create_block();
    builder.switch_to_block(entry);
    let address = builder.ins().iconst(types::I64, 0);
    let mut error = |arguments: &[_]| {
        glue::call(&mut module, &mut builder, Structs::Reweigh, Profiles::NONE, arguments)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(error(&[address]), "`reweigh`: it takes 2 arguments, but the call has 1");
    assert_eq!(
        error(&[address, address]),
        "`reweigh`: the argument is `i64`, but should be `f64` (parameter 1)"
    );
    assert_eq!((context.func.dfg.num_insts(), context.func.sized_stack_slots.len()), (1, 0));
}
