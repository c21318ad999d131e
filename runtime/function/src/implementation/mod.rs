//! Holds a runtime's Rust functions against its table, in `const`. `#[implements]` expands to this.

mod abi_type;
mod layout;
#[doc(hidden)]
mod probe;
#[doc(hidden)]
mod signature;
#[doc(hidden)]
mod variable;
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

use super::table::Table;
use super::text::after;
use super::{Runtime, Variable};

/// An implementation for each function of a runtime. [`implementations!`](crate::implementations)
/// makes it.
pub struct Implementations<R: 'static> {
    entries: &'static [Entry<R>],
    variables: &'static [Entry<()>],
    /// The table that `variables` index.
    variable_table: &'static Table,
}

impl<R: Runtime> Implementations<R> {
    #[doc(hidden)]
    pub const fn new(entries: &'static [Entry<R>]) -> Self {
        Self { entries, variables: &[], variable_table: R::TABLE }
    }

    #[doc(hidden)]
    pub const fn with<V: Variable>(self, variables: &'static [Entry<()>]) -> Self {
        Self { variables, variable_table: V::TABLE, ..self }
    }

    /// Each function and the address of its implementation.
    pub fn iter(&self) -> impl Iterator<Item = (R, *const u8)> + use<R> {
        self.entries.iter().map(|entry| (R::ALL[entry.index], (entry.address)()))
    }

    /// Each symbol and its address, as a JIT wants them. The variables come last.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static str, *const u8)> + use<R> {
        let table = self.variable_table;
        let functions = self.entries.iter().map(|entry| entry.symbol(R::TABLE));
        functions.chain(self.variables.iter().map(move |entry| entry.symbol(table)))
    }
}

/// Lists the functions marked `#[implements]` for a runtime, and fails to compile unless each of
/// its functions has exactly one. It gives a constant
/// [`Implementations`](crate::Implementations).
///
/// An intrinsic needs none, nor does a function whose `when` rules out rustc's target, and an entry
/// may have a `#[cfg]`. The variables may follow. Then each needs its `static`, unless it is
/// `thread_local`.
///
/// ```text
/// const RUNTIME: Implementations<Rt> = attrgen_runtime::implementations!(Rt: thread_num, heap::alloc);
/// const WHOLE: Implementations<Rt> = attrgen_runtime::implementations!(Rt: thread_num; RtVariable: EPOCH);
/// ```
#[macro_export]
macro_rules! implementations {
    ($runtime:ty: $($(#[$cfg:meta])* $function:path),* $(,)?) => {{
        const ENTRIES: &[$crate::__private::Entry<$runtime>] =
            &[$($(#[$cfg])* $crate::__private::Entry::of::<$function>()),*];
        const _: () = {
            let mut seen = [false; <$runtime as $crate::Runtime>::COUNT];
            let verdict = $crate::__private::Entry::check_all(ENTRIES, &mut seen);
            if let ::core::option::Option::Some(message) = verdict.message() {
                ::core::panic!("{}", message);
            }
        };
        $crate::Implementations::new(ENTRIES)
    }};
    (
        $runtime:ty: $($(#[$cfg:meta])* $function:path),* $(,)?;
        $variables:ty: $($(#[$its_cfg:meta])* $variable:path),* $(,)?
    ) => {{
        use $crate::{__private::Entry as __Entry, Variable as __Variable};
        const VARIABLES: &[__Entry<()>] =
            &[$($(#[$its_cfg])* __Entry::variable::<$variables, $variable>()),*];
        const _: () = {
            let mut seen = [false; <$variables as __Variable>::COUNT];
            let verdict = __Entry::check(<$variables as __Variable>::TABLE, VARIABLES, &mut seen);
            if let ::core::option::Option::Some(message) = verdict.message() {
                ::core::panic!("{}", message);
            }
        };
        $crate::implementations!($runtime: $($(#[$cfg])* $function),*).with::<$variables>(VARIABLES)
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

    pub const fn check_all(entries: &[Self], seen: &mut [bool]) -> Verdict {
        Self::check(R::TABLE, entries, seen)
    }
}

impl Entry<()> {
    pub const fn variable<V: Variable, I: Implementation<V>>() -> Self {
        Self { index: I::INDEX, address: I::ADDRESS, runtime: PhantomData }
    }
}

impl<R> Entry<R> {
    fn symbol(&self, table: &'static Table) -> (&'static str, *const u8) {
        (table.row(self.index).here().symbol, (self.address)())
    }

    /// `seen` has a `false` for each variant.
    pub const fn check(table: &'static Table, mut entries: &[Self], seen: &mut [bool]) -> Verdict {
        while let [entry, rest @ ..] = entries {
            if seen[entry.index] {
                return Verdict::about(table.row(entry.index)).text("has two implementations");
            }
            (seen[entry.index], entries) = (true, rest);
        }
        let (mut verdict, mut index) = (Verdict::FINE, 0);
        while index < seen.len() {
            if !seen[index]
                && let Some(row) = table.row(index).present_here()
                && !row.is_thread_local()
                && after(row.symbol, "llvm.").is_none()
            {
                let lead = if verdict.message().is_none() {
                    "there is no implementation of `"
                } else {
                    ", `"
                };
                verdict = verdict.text(lead).text(row.symbol).text("`");
            }
            index += 1;
        }
        verdict
    }
}
