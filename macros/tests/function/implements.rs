//! Rust functions that agree with their table.

use std::ptr::NonNull;

use attrgen_macros::implements;
use attrgen_runtime::function::{AbiType, Implementations};

#[derive(Clone, Copy, Debug, PartialEq, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn test_first(ptr, ptr) -> ptr)]
    First,
    #[function(fn test_call(ptr, u32, llvm(i16)) -> u32)]
    Call,
    #[function(fn test_stop(bool, f64, isize))]
    Stop,
}

#[repr(transparent)]
struct Handle(u32);

impl AbiType for Handle {
    const TYPE: &'static str = "u32";
}

#[implements(Rt::First)]
extern "C" fn first<'a>(kept: &'a u8, _: Option<NonNull<&u8>>) -> &'a u8 {
    kept
}

#[implements(self::Rt::Call, export = "test_call")]
extern "C" fn call(
    callback: extern "C" fn(u32) -> u32,
    Handle(handle): Handle,
    mut step: u16,
) -> u32 {
    step += 1;
    callback(handle + u32::from(step))
}

mod elsewhere {
    #[attrgen_macros::implements(super::Rt::Stop)]
    pub(super) extern "C-unwind" fn stop(_: bool, _: f64, _: isize) -> ! {
        panic!("stopped")
    }
}

const RUNTIME: Implementations<Rt> =
    attrgen_runtime::implementations!(Rt: call, elsewhere::stop, first);

#[test]
fn the_functions_work_and_are_listed() {
    extern "C" fn double(n: u32) -> u32 {
        2 * n
    }
    assert_eq!((call(double, Handle(3), 1), *first(&7, None)), (10, 7));
    assert_eq!(RUNTIME.iter().next(), Some((Rt::Call, call as *const u8)));
    assert_eq!(
        RUNTIME.symbols().map(|(symbol, _)| symbol).collect::<Vec<_>>(),
        ["test_call", "test_stop", "test_first"]
    );
}
