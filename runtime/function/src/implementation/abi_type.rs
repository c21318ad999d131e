//! The Rust types that an implementation may take and return, and what is known of each.

use alloc::boxed::Box;
use core::ffi::c_int;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::num::{NonZero, Wrapping};
use core::ptr::NonNull;

/// A Rust type that a function under `#[implements]` may take or return.
///
/// `#[derive(attrgen_macros::AbiType)]` implements it for a `#[repr(C)]` struct or union, a
/// `#[repr(transparent)]` wrapper, or an enum with an integer `repr`. By hand, it is taken on trust:
///
/// ```
/// #[repr(transparent)]
/// struct Handle(u32);
///
/// impl attrgen_runtime::function::AbiType for Handle {
///     const TYPE: &'static str = "u32";
/// }
/// ```
pub trait AbiType {
    /// The type as a definition spells it and attrgen prints it: `u32`, `llvm({ ptr, i64 })`.
    const TYPE: &'static str;

    #[doc(hidden)]
    const __DESCRIPTION: Description = Description::of(Self::TYPE);
}

/// What `const` code knows of a Rust type.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Description {
    /// As a table would spell it, or else as Rust does.
    pub word: &'static str,
    pub(super) form: Form,
    pub(super) pointer: Pointer,
    pub(super) zero: Zero,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// It does not implement `AbiType`.
    Unknown,
    /// Its word says all.
    Spelt,
    /// So many of a type.
    Array(&'static Description, u64),
    /// A user's struct or union. Each field comes with its offset and its size.
    Derived { is_union: bool, layout: (u64, u64), fields: &'static [(usize, usize, Description)] },
}

/// What a type says that its holder may do to what it points to.
#[derive(Clone, Copy)]
pub(super) enum Pointer {
    Nothing,
    Writes,
    Frees,
}

/// What a type makes of the value whose bits are all 0.
#[derive(Clone, Copy)]
pub(super) enum Zero {
    Plain,
    /// It has no such value, and Rust guarantees that `Option` takes it for `None`.
    Excluded,
    None,
}

impl Description {
    const fn of(word: &'static str) -> Self {
        Self { word, form: Form::Spelt, pointer: Pointer::Nothing, zero: Zero::Plain }
    }

    pub(super) const fn unknown(name: &'static str) -> Self {
        Self { form: Form::Unknown, ..Self::of(name) }
    }

    pub(super) const fn non_zero(word: &'static str, pointer: Pointer) -> Self {
        Self { pointer, zero: Zero::Excluded, ..Self::of(word) }
    }

    pub(super) const fn is_known(&self) -> bool {
        match self.form {
            Form::Unknown => false,
            Form::Array(element, _) => element.is_known(),
            _ => true,
        }
    }

    /// That of an `Option` of this.
    pub(super) const fn optional(self) -> Self {
        match self.zero {
            Zero::Excluded => Self { zero: Zero::None, ..self },
            _ => Self::unknown("Option<…>"),
        }
    }

    /// That of a `#[repr(C)]` struct or union. Each field comes with its offset and its size.
    pub const fn aggregate<T>(
        name: &'static str,
        is_union: bool,
        fields: &'static [(usize, usize, Self)],
    ) -> Self {
        let layout = (size_of::<T>() as u64, align_of::<T>() as u64);
        Self { form: Form::Derived { is_union, layout, fields }, ..Self::of(name) }
    }

    /// That of a `#[repr(C)]` enum, which is C's `int` unless the target makes it shorter.
    pub const fn c_enum<T>() -> Self {
        let is_int = size_of::<T>() == size_of::<c_int>();
        if is_int { c_int::__DESCRIPTION } else { Self::unknown("enum") }
    }

    /// That of a `#[repr(transparent)]` struct, which is its one field that has a size.
    pub const fn transparent(mut fields: &[(usize, usize, Self)]) -> Self {
        while let [(_, 0, _), rest @ ..] = fields {
            fields = rest;
        }
        match fields {
            [(_, _, field), ..] => *field,
            [] => Self::of("void"),
        }
    }
}

macro_rules! abi_types {
    ($($(<$($generic:ident $(: $bound:ident)?),*>)? [$ty:ty] => $description:expr,)*) => {$(
        impl<$($($generic $(: $bound)?),*)?> AbiType for $ty {
            const TYPE: &'static str = Self::__DESCRIPTION.word;
            const __DESCRIPTION: Description = $description;
        }
    )*};
}

macro_rules! integers {
    ($($ty:ident)*) => {
        abi_types! {$(
            [$ty] => Description::of(stringify!($ty)),
            [NonZero<$ty>] => Description::non_zero(stringify!($ty), Pointer::Nothing),
        )*}
    };
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

abi_types! {
    [()] => Description::of("void"),
    [bool] => Description::of("bool"),
    [f32] => Description::of("f32"),
    [f64] => Description::of("f64"),
    [NonZero<i128>] => Description::non_zero("i128", Pointer::Nothing),
    [NonZero<u128>] => Description::non_zero("u128", Pointer::Nothing),
    <T> [*const T] => Description::of("ptr"),
    <T> [*mut T] => Description::of("ptr"),
    <T> [&T] => Description::non_zero("ptr", Pointer::Nothing),
    <T> [&mut T] => Description::non_zero("ptr", Pointer::Writes),
    <T> [NonNull<T>] => Description::non_zero("ptr", Pointer::Nothing),
    <T> [Box<T>] => Description::non_zero("ptr", Pointer::Frees),
    <T: AbiType> [Option<T>] => T::__DESCRIPTION.optional(),
    <T: AbiType> [Wrapping<T>] => T::__DESCRIPTION,
    <T: AbiType> [ManuallyDrop<T>] => Description { pointer: Pointer::Nothing, ..T::__DESCRIPTION },
    <T: AbiType> [MaybeUninit<T>] =>
        Description { pointer: Pointer::Nothing, zero: Zero::Plain, ..T::__DESCRIPTION },
}

impl AbiType for i128 {
    const TYPE: &'static str = "llvm(i128)";
    const __DESCRIPTION: Description = Description::of("i128");
}

impl AbiType for u128 {
    const TYPE: &'static str = "llvm(i128)";
    const __DESCRIPTION: Description = Description::of("u128");
}

/// As in C, an array can be a field, but no parameter or result.
impl<T: AbiType, const N: usize> AbiType for [T; N] {
    const TYPE: &'static str = "[…]";
    const __DESCRIPTION: Description = Description {
        form: Form::Array(&T::__DESCRIPTION, N as u64),
        ..Description::of(Self::TYPE)
    };
}

macro_rules! function_pointers {
    ($($parameter:ident)*) => {
        abi_types! {
            <R $(, $parameter)*> [extern "C" fn($($parameter),*) -> R] =>
                Description::non_zero("ptr", Pointer::Nothing),
            <R $(, $parameter)*> [unsafe extern "C" fn($($parameter),*) -> R] =>
                Description::non_zero("ptr", Pointer::Nothing),
        }
        function_pointers!(@shorter $($parameter)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { function_pointers!($($rest)*); };
}

function_pointers!(A B C D E F G H);
