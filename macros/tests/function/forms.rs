//! The forms of ordinary Rust that `#[implements]` takes.

#![deny(warnings)]

use std::cell::Cell;
use std::cmp::Ordering;

use attrgen_macros::{AbiType, implements};
use attrgen_runtime::function::Implementations;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(
    union Payload { count: u64, weight: f64 }
    struct Tagged { tag: u8, payload: Payload }
    type Visit = fn(item: ptr, index: u32) -> bool;
)]
enum Rt {
    #[function(fn order(u32, u32) -> i8)]
    Order,
    #[function(fn depth(vm: ptr) -> u32)]
    Depth,
    #[function(fn create(u32) -> ptr)]
    Create,
    #[function(fn weigh(Tagged) -> f64)]
    Weigh,
    #[function(fn each(list: ptr, visit: Visit, done: fn()) -> bool)]
    Each,
    #[function(fn twice(n: u64) -> u64)]
    Twice,
    #[function(fn close(c_int, c_int) when target_family = "unix")]
    Close,
    #[function(extern fn malloc(usize) -> ptr)]
    Malloc,
}

#[expect(improper_ctypes_definitions, reason = "rustc warns of any `char`")]
#[implements(Rt::Order)]
extern "C" fn order(letter: char, other: Cell<u32>) -> Ordering {
    u32::from(letter).cmp(&other.get())
}

struct Vm<'a>(u32, std::marker::PhantomData<&'a ()>);

impl Vm<'_> {
    #[implements(Rt::Depth)]
    extern "C" fn depth(&self) -> u32 {
        #![allow(clippy::identity_op)]
        self.0 + 0
    }

    #[implements(Rt::Create)]
    extern "C" fn create(depth: u32) -> Box<Vm<'static>> {
        Box::new(Vm(depth, std::marker::PhantomData))
    }
}

#[derive(AbiType)]
#[repr(C, u8)]
enum Value {
    Nothing,
    Count(u64),
    Weight { grams: f64 },
}

#[implements(Rt::Weigh)]
extern "C" fn weigh(value: Value) -> f64 {
    match value {
        Value::Nothing => 0.0,
        Value::Count(count) => count as f64,
        Value::Weight { grams } => grams,
    }
}

#[implements(Rt::Each)]
extern "C" fn each(
    list: &u8,
    visit: for<'a> extern "C" fn(&'a u8, u32) -> bool,
    _: Option<unsafe extern "C" fn()>,
) -> bool {
    visit(list, 0)
}

#[implements(Rt::Twice)]
extern "C" fn twice(#[cfg(false)] site: u64, #[cfg(true)] n: u64) -> u64 {
    n * 2
}

#[cfg(unix)]
#[implements(Rt::Close)]
extern "C" fn close(_: Option<std::os::fd::OwnedFd>, _: std::os::fd::BorrowedFd<'_>) {}

#[test]
fn each_is_listed_and_an_extern_row_needs_no_body() {
    const ALL: Implementations<Rt> = attrgen_runtime::implementations!(Rt: order, Vm::depth, Vm::create, weigh, each, twice, #[cfg(unix)] close);
    let symbols: Vec<&str> = ALL.symbols().map(|(symbol, _)| symbol).take(6).collect();
    assert_eq!(symbols, ["order", "depth", "create", "weigh", "each", "twice"]);
}

#[test]
fn the_bodies_are_left_as_they_were() {
    extern "C" fn is_seven(item: &u8, _: u32) -> bool {
        *item == 7
    }
    assert_eq!(
        (order('a', Cell::new(98)), Vm::create(3).depth(), twice(21)),
        (Ordering::Less, 3, 42)
    );
    assert_eq!(
        [Value::Nothing, Value::Count(2), Value::Weight { grams: 0.5 }].map(|it| weigh(it)),
        [0.0, 2.0, 0.5]
    );
    assert!(each(&7, is_seven, None));
}
