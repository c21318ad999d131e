//! The runtime's table and its Rust functions, and running a module against them.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicI64, Ordering};

use attrgen_macros::implements;
use attrgen_runtime::function::Implementations;
use inkwell::OptimizationLevel;
use inkwell::module::Module;

use crate::Error;

attrgen_macros::include_defs!("defs/runtime.def");

const RUNTIME: Implementations<Rt> =
    attrgen_runtime::implementations!(Rt: input, gcd, divide, nth, print; RtVariable: LINES);

thread_local! {
    static INPUT: Cell<i64> = const { Cell::new(0) };
    static OUTPUT: RefCell<String> = const { RefCell::new(String::new()) };
}

#[implements(RtVariable::Lines)]
static LINES: AtomicI64 = AtomicI64::new(0);

#[implements(Rt::Input)]
extern "C" fn input() -> i64 {
    INPUT.get()
}

#[implements(Rt::Gcd)]
extern "C" fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a.wrapping_rem(b));
    }
    a.wrapping_abs()
}

#[implements(Rt::Divide)]
extern "C" fn divide(a: i64, b: i64) -> Division {
    match b {
        0 => Division { quotient: 0, remainder: a },
        _ => Division { quotient: a.wrapping_div(b), remainder: a.wrapping_rem(b) },
    }
}

#[implements(Rt::Nth)]
extern "C" fn nth(step: extern "C" fn(Pair) -> Pair, steps: i64) -> i64 {
    (0..steps).fold(Pair { current: 0, next: 1 }, |pair, _| step(pair)).current
}

#[implements(Rt::Print)]
extern "C" fn print(value: i64, in_hex: bool) -> i64 {
    let line = if in_hex { format!("{value:#x}\n") } else { format!("{value}\n") };
    OUTPUT.with_borrow_mut(|output| output.push_str(&line));
    LINES.fetch_add(1, Ordering::Relaxed);
    value
}

/// What a program returned and printed.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub result: i64,
    pub output: String,
}

/// Runs a module.
///
/// # Safety
///
/// It must come from [`compile`](crate::compile), optimised or not.
#[allow(unsafe_code)]
pub unsafe fn run(module: Module<'_>, input: i64) -> Result<Outcome, Error> {
    let engine = module.create_jit_execution_engine(OptimizationLevel::None)?;
    for (symbol, address) in RUNTIME.symbols() {
        if let Some(function) = module.get_function(symbol) {
            engine.add_global_mapping(&function, address as usize);
        } else if let Some(variable) = module.get_global(symbol) {
            engine.add_global_mapping(&variable, address as usize);
        }
    }
    INPUT.set(input);
    // SAFETY: `compile` gives `program` this type, and it calls only the table's functions, whose
    // types `#[implements]` has checked.
    let result = unsafe { engine.get_function::<unsafe extern "C" fn() -> i64>("program")?.call() };
    Ok(Outcome { result, output: OUTPUT.take() })
}
