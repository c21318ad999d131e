//! The Rust functions that implement a runtime, and the types that they may use.

use alloc::boxed::Box;
use core::ptr::NonNull;

use super::Runtime;
use super::verdict::Entry;

/// A Rust type that a function under `#[implements]` may take or return.
///
/// Implement it for your own `#[repr(transparent)]` and `#[repr(C)]` types:
///
/// ```
/// #[repr(transparent)]
/// struct Handle(u32);
///
/// impl attrgen_runtime::function::AbiType for Handle {
///     const TYPE: &'static str = "u32";
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no known type in a runtime's table",
    note = "implement `attrgen_runtime::function::AbiType` for it, or pass it behind a pointer"
)]
pub trait AbiType {
    /// The type as a definition spells it and attrgen prints it: `u32`, `llvm({ ptr, i64 })`.
    const TYPE: &'static str;
}

macro_rules! abi_types {
    ($($name:literal for $(<$($generic:ident),*>)? [$ty:ty],)*) => {
        $(impl<$($($generic),*)?> AbiType for $ty { const TYPE: &'static str = $name; })*
    };
}

abi_types! {
    "void" for [()], "bool" for [bool], "f32" for [f32], "f64" for [f64],
    "i8" for [i8], "i16" for [i16], "i32" for [i32], "i64" for [i64], "isize" for [isize],
    "u8" for [u8], "u16" for [u16], "u32" for [u32], "u64" for [u64], "usize" for [usize],
    "llvm(i128)" for [i128], "llvm(i128)" for [u128],
    "ptr" for <T> [*const T], "ptr" for <T> [*mut T],
    "ptr" for <T> [&T], "ptr" for <T> [Option<&T>],
    "ptr" for <T> [&mut T], "ptr" for <T> [Option<&mut T>],
    "ptr" for <T> [NonNull<T>], "ptr" for <T> [Option<NonNull<T>>],
    "ptr" for <T> [Box<T>], "ptr" for <T> [Option<Box<T>>],
}

macro_rules! function_pointers {
    ($($parameter:ident)*) => {
        abi_types! {
            "ptr" for <R $(, $parameter)*> [extern "C" fn($($parameter),*) -> R],
            "ptr" for <R $(, $parameter)*> [Option<extern "C" fn($($parameter),*) -> R>],
            "ptr" for <R $(, $parameter)*> [unsafe extern "C" fn($($parameter),*) -> R],
            "ptr" for <R $(, $parameter)*> [Option<unsafe extern "C" fn($($parameter),*) -> R>],
        }
        function_pointers!(@shorter $($parameter)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { function_pointers!($($rest)*); };
}

function_pointers!(A B C D E F G H);

/// An implementation for each function of a runtime. [`implementations!`](crate::implementations)
/// makes it.
pub struct Implementations<R: 'static> {
    entries: &'static [Entry<R>],
}

impl<R: Runtime> Implementations<R> {
    #[doc(hidden)]
    pub const fn new(entries: &'static [Entry<R>]) -> Self {
        Self { entries }
    }

    /// Each function and the address of its implementation.
    pub fn iter(&self) -> impl Iterator<Item = (R, *const u8)> + use<R> {
        self.entries.iter().map(|entry| (R::ALL[entry.index], (entry.address)()))
    }

    /// Each symbol and its address, as a JIT wants them.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static str, *const u8)> + use<R> {
        self.iter().map(|(function, address)| (function.name(), address))
    }
}

/// Lists the functions marked `#[implements]` for a runtime, and fails to compile unless each of
/// its functions has exactly one. It gives a constant
/// [`Implementations`](crate::function::Implementations).
///
/// ```text
/// const RUNTIME: Implementations<Rt> = attrgen_runtime::implementations!(Rt: thread_num, heap::alloc);
/// ```
#[macro_export]
macro_rules! implementations {
    ($runtime:ty: $($function:path),* $(,)?) => {{
        const ENTRIES: &[$crate::function::__private::Entry<$runtime>] =
            &[$($crate::function::__private::Entry::of::<$function>()),*];
        const _: () = {
            let mut seen = [false; <$runtime as $crate::function::Runtime>::COUNT];
            let verdict = $crate::function::__private::Entry::check_all(ENTRIES, &mut seen);
            if let ::core::option::Option::Some(message) = verdict.message() {
                ::core::panic!("{}", message);
            }
        };
        $crate::function::Implementations::new(ENTRIES)
    }};
}
