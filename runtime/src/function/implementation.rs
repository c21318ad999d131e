//! Holds a runtime's Rust functions against its table, in `const`. `#[implements]` expands to this.

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::ptr::NonNull;

use super::table::{Row, equal};
use super::{Runtime, Slot};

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

/// Rust's types that an integer without a sign stands for.
const SIGNLESS: &[(&str, &str)] = &[
    ("llvm(i1)", "bool"),
    ("llvm(i8)", "i8"),
    ("llvm(i8)", "u8"),
    ("llvm(i16)", "i16"),
    ("llvm(i16)", "u16"),
    ("llvm(i32)", "i32"),
    ("llvm(i32)", "u32"),
    ("llvm(i64)", "i64"),
    ("llvm(i64)", "u64"),
];

const fn fits(expected: &str, found: &str) -> bool {
    let mut pairs = SIGNLESS;
    while let [(signless, rust), rest @ ..] = pairs {
        if equal(signless, expected) && equal(rust, found) {
            return true;
        }
        pairs = rest;
    }
    equal(expected, found)
}

/// The text of a compile error, put together in `const`. It is empty if all is well.
pub struct Verdict {
    bytes: [u8; 512],
    length: usize,
}

impl Verdict {
    const FINE: Self = Self {
        bytes: [0; 512],
        length: 0,
    };

    const fn text(mut self, text: &str) -> Self {
        let (_, free) = self.bytes.split_at_mut(self.length);
        let text = if text.len() <= free.len() { text } else { "" };
        free.split_at_mut(text.len())
            .0
            .copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    const fn number(self, number: usize) -> Self {
        let start = if number >= 10 {
            self.number(number / 10)
        } else {
            self
        };
        start.text("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    const fn about(row: Row) -> Self {
        Self::FINE
            .text("in the table, `")
            .text(row.symbol)
            .text("` ")
    }

    pub const fn message(&self) -> Option<&str> {
        match core::str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(message) if !message.is_empty() => Some(message),
            _ => None,
        }
    }
}

impl Row {
    pub const fn check_count(self, found: usize) -> Verdict {
        let expected = self.parameter_count();
        if self.is_variadic() {
            Verdict::about(self).text("is variadic, which a Rust function cannot be")
        } else if found == expected {
            Verdict::FINE
        } else {
            let noun = if expected == 1 {
                " parameter"
            } else {
                " parameters"
            };
            let verdict = Verdict::about(self)
                .text("has ")
                .number(expected)
                .text(noun);
            verdict.text(", but this function has ").number(found)
        }
    }

    pub const fn check_type(self, slot: Slot, found: &str) -> Verdict {
        // A parameter too many is `check_count`'s to report.
        let Some(expected) = self.type_name(slot) else {
            return Verdict::FINE;
        };
        if fits(expected, found) {
            return Verdict::FINE;
        }
        let verdict = match slot {
            Slot::Parameter(index) => Verdict::about(self)
                .text("takes as parameter ")
                .number(index)
                .text(" `"),
            _ => Verdict::about(self).text("returns `"),
        };
        verdict
            .text(expected)
            .text("`, but this is `")
            .text(found)
            .text("`")
    }

    pub const fn check_symbol(self, found: &str) -> Verdict {
        if equal(self.symbol, found) {
            return Verdict::FINE;
        }
        let verdict = Verdict::FINE
            .text("the table's symbol is `")
            .text(self.symbol);
        verdict
            .text("`, but this function is exported as `")
            .text(found)
            .text("`")
    }

    pub const fn check_convention(self, found: u64, spelt: &str) -> Verdict {
        if self.convention() == found {
            return Verdict::FINE;
        }
        let verdict = Verdict::about(self).text("has another calling convention than `extern \"");
        verdict.text(spelt).text("\"`")
    }
}

/// What `#[implements]` says of a function, through a type of the same name.
#[diagnostic::on_unimplemented(message = "`{Self}` is not marked `#[implements(…)]`")]
pub trait Implementation {
    type Runtime: Runtime;
    const INDEX: usize;
    const ADDRESS: fn() -> *const u8;
}

/// An implementation for each function of a runtime. [`implementations!`](crate::implementations)
/// makes it.
pub struct Implementations<R: 'static> {
    entries: &'static [Entry<R>],
}

pub struct Entry<R> {
    index: usize,
    address: fn() -> *const u8,
    runtime: PhantomData<fn() -> R>,
}

impl<R: Runtime> Entry<R> {
    pub const fn of<I: Implementation<Runtime = R>>() -> Self {
        Self {
            index: I::INDEX,
            address: I::ADDRESS,
            runtime: PhantomData,
        }
    }

    /// `seen` has a `false` for each function.
    pub const fn check_all(mut entries: &[Self], seen: &mut [bool]) -> Verdict {
        while let [entry, rest @ ..] = entries {
            if seen[entry.index] {
                return Verdict::about(R::TABLE.row(entry.index)).text("has two implementations");
            }
            (seen[entry.index], entries) = (true, rest);
        }
        let (mut verdict, mut index) = (Verdict::FINE, 0);
        while index < seen.len() {
            if !seen[index] {
                let lead = if verdict.length == 0 {
                    "there is no implementation of `"
                } else {
                    ", `"
                };
                verdict = verdict.text(lead).text(R::TABLE.symbol(index)).text("`");
            }
            index += 1;
        }
        verdict
    }
}

impl<R: Runtime> Implementations<R> {
    #[doc(hidden)]
    pub const fn new(entries: &'static [Entry<R>]) -> Self {
        Self { entries }
    }

    /// Each function and the address of its implementation.
    pub fn iter(&self) -> impl Iterator<Item = (R, *const u8)> + use<R> {
        self.entries
            .iter()
            .map(|entry| (R::ALL[entry.index], (entry.address)()))
    }

    /// Each symbol and its address, as a JIT wants them.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static str, *const u8)> + use<R> {
        self.iter()
            .map(|(function, address)| (function.name(), address))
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
