//! Holds a runtime's Rust functions against its table, in `const`. `#[implements]` expands to this.

mod abi_type;
mod layout;
#[doc(hidden)]
mod probe;
#[doc(hidden)]
mod signature;
#[doc(hidden)]
mod verdict;
#[doc(hidden)]
mod warnings;

use core::marker::PhantomData;

pub use abi_type::{AbiType, Description};
pub use probe::{Probe, Unknown};
pub use signature::SYSTEM_CONVENTION;
pub use verdict::Verdict;
pub use warnings::Warning;

use super::Runtime;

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

/// What `#[implements]` says of a function, through a type of the same name.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not marked as implementing a function of `{R}`"
)]
pub trait Implementation<R> {
    const INDEX: usize;
    const ADDRESS: fn() -> *const u8;
}

#[doc(hidden)]
pub struct Entry<R> {
    index: usize,
    address: fn() -> *const u8,
    runtime: PhantomData<fn() -> R>,
}

impl<R: Runtime> Entry<R> {
    pub const fn of<I: Implementation<R>>() -> Self {
        Self { index: I::INDEX, address: I::ADDRESS, runtime: PhantomData }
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
                let lead = if verdict.message().is_none() {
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
