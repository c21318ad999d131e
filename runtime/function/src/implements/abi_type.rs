//! The Rust types that an implementation may take and return.

use alloc::boxed::Box;
use core::cell::{Cell, UnsafeCell};
use core::cmp::Ordering;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::num::{NonZero, Saturating, Wrapping};
use core::pin::Pin;
use core::ptr::NonNull;
use core::sync::atomic;

use super::description::{Description, Form, Traits};
use super::message::Message;
use crate::ir::const_str::equal;

/// A Rust type that a function under `#[implements]` may take or return.
///
/// `#[derive(attrgen_macros::AbiType)]` implements it for a `#[repr(C)]` struct or union, a
/// `#[repr(transparent)]` wrapper, or an enum with a `repr`. By hand, only its size is checked:
///
/// ```
/// #[repr(transparent)]
/// struct Handle(u32);
///
/// impl attrgen_runtime::function::AbiType for Handle {
///     const TYPE: &'static str = "u32";
/// }
/// ```
pub trait AbiType: Sized {
    /// The scalar or the `llvm(…)` that it stands for, as attrgen prints it: `u32`,
    /// `llvm({ ptr, i64 })`.
    const TYPE: &'static str;

    #[doc(hidden)]
    const __DESCRIPTION: Description = by_hand::<Self>(Self::TYPE);
}

impl Description {
    /// A Rust type, under the name that a table has for it.
    pub const fn of<T: AbiType>(name: &'static str) -> Self {
        T::__DESCRIPTION.named(name)
    }
}

const fn by_hand<T>(name: &'static str) -> Description {
    let mut scalars = SCALARS;
    while let [(word, scalar), rest @ ..] = scalars {
        if equal(word, name) && scalar.size == size_of::<T>() {
            return *scalar;
        } else if equal(word, name) {
            Message::new(&["this type is not as large as the `"])
                .fail(&[name, "` that its `AbiType` names"]);
        }
        scalars = rest;
    }
    Description::simple::<T>(name, Form::Foreign)
}

macro_rules! abi_types {
    ($($(#[$cfg:meta])? $(<$($generic:ident $(: $bound:ident)?),*>)? [$ty:ty] => $description:expr,)*) => {$(
        $(#[$cfg])?
        impl<$($($generic $(: $bound)?),*)?> AbiType for $ty {
            const TYPE: &'static str = Self::__DESCRIPTION.name;
            const __DESCRIPTION: Description = $description;
        }
    )*};
}

macro_rules! integers {
    ($($ty:ident)*) => {
        abi_types! {$(
            [$ty] => Description::simple::<$ty>(stringify!($ty), Form::Integer { is_signed: $ty::MIN != 0 }),
            [NonZero<$ty>] => $ty::__DESCRIPTION.with(Traits::NON_ZERO),
        )*}

        /// Each scalar that Rust has, under the names that a table has for it.
        const SCALARS: &[(&str, Description)] = {
            use core::ffi::{c_char, c_int, c_long, c_uint, c_ulong};
            &[$((stringify!($ty), $ty::__DESCRIPTION),)*
                ("bool", bool::__DESCRIPTION), ("f32", f32::__DESCRIPTION), ("f64", f64::__DESCRIPTION),
                ("ptr", Description::POINTER), ("void", <()>::__DESCRIPTION), ("c_char", c_char::__DESCRIPTION),
                ("c_int", c_int::__DESCRIPTION), ("c_uint", c_uint::__DESCRIPTION),
                ("c_long", c_long::__DESCRIPTION), ("c_ulong", c_ulong::__DESCRIPTION),
            ]
        };
    };
}

macro_rules! atomics {
    ($($width:literal: $($atomic:ident = $plain:ty),*;)*) => {
        abi_types! {$($(
            #[cfg(target_has_atomic = $width)]
            [atomic::$atomic] => atomic::<Self>(<$plain>::__DESCRIPTION),
        )*)*}
    };
}

const fn atomic<T>(plain: Description) -> Description {
    Description { align: align_of::<T>(), ..plain.with(Traits::ATOMIC | Traits::CELL) }
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

atomics! {
    "8": AtomicBool = bool, AtomicI8 = i8, AtomicU8 = u8;
    "16": AtomicI16 = i16, AtomicU16 = u16;
    "32": AtomicI32 = i32, AtomicU32 = u32;
    "64": AtomicI64 = i64, AtomicU64 = u64;
    "ptr": AtomicIsize = isize, AtomicUsize = usize;
}

abi_types! {
    [()] => Description::simple::<()>("void", Form::Void),
    [bool] => Description::simple::<bool>("bool", Form::Bool),
    [f32] => Description::simple::<f32>("f32", Form::Float),
    [f64] => Description::simple::<f64>("f64", Form::Float),
    [char] => u32::__DESCRIPTION,
    [Ordering] => i8::__DESCRIPTION,
    <T> [*const T] => Description::POINTER,
    <T> [*mut T] => Description::POINTER,
    <T> [NonNull<T>] => Description::POINTER.with(Traits::NON_ZERO),
    <T> [&T] => Description::to::<T>(0),
    <T> [&mut T] => Description::to::<T>(Traits::WRITES),
    <T> [Box<T>] => Description::to::<T>(Traits::WRITES | Traits::FREES),
    #[cfg(target_has_atomic = "ptr")]
    <T> [atomic::AtomicPtr<T>] => atomic::<Self>(Description::POINTER),
    <T: AbiType> [Option<T>] => T::__DESCRIPTION.optional(),
    <T: AbiType> [Pin<T>] => T::__DESCRIPTION,
    <T: AbiType> [Saturating<T>] => T::__DESCRIPTION,
    <T: AbiType> [Wrapping<T>] => T::__DESCRIPTION,
    <T: AbiType> [ManuallyDrop<T>] => T::__DESCRIPTION.without(Traits::FREES | Traits::WRITES),
    <T: AbiType> [UnsafeCell<T>] => T::__DESCRIPTION.without(Traits::NON_ZERO).with(Traits::CELL),
    <T: AbiType> [Cell<T>] => UnsafeCell::<T>::__DESCRIPTION,
    <T: AbiType> [MaybeUninit<T>] =>
        ManuallyDrop::<T>::__DESCRIPTION.without(Traits::NON_ZERO).with(Traits::UNINITIALISED),
}

/// As in C, an array can be a field, but no parameter or result.
impl<T: AbiType, const N: usize> AbiType for [T; N] {
    const TYPE: &'static str = Self::__DESCRIPTION.name;
    const __DESCRIPTION: Description = Description::array(&T::__DESCRIPTION, N);
}

macro_rules! function_pointers {
    ($($parameter:ident)*) => {
        abi_types! {
            <R: AbiType $(, $parameter: AbiType)*> [extern "C" fn($($parameter),*) -> R] =>
                Description::callback("extern \"C\" fn(…)", Some(&[R::__DESCRIPTION $(, $parameter::__DESCRIPTION)*])),
            <R: AbiType $(, $parameter: AbiType)*> [unsafe extern "C" fn($($parameter),*) -> R] =>
                <extern "C" fn($($parameter),*) -> R>::__DESCRIPTION,
        }
        function_pointers!(@shorter $($parameter)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { function_pointers!($($rest)*); };
}

function_pointers!(A B C D E F G H);
