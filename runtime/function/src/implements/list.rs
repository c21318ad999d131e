//! The list of a runtime's implementations, which is held against the table in `const`.

use core::marker::PhantomData;

use super::message::Message;
use crate::table::{FunctionTraits, Runtime, Table, Variable};

/// An implementation for each function of a runtime. [`implementations!`](crate::implementations)
/// makes it.
pub struct Implementations<R: 'static> {
    functions: &'static [Entry],
    variables: &'static [Entry],
    runtime: PhantomData<fn() -> R>,
}

impl<R: Runtime> Implementations<R> {
    #[doc(hidden)]
    pub const fn new(functions: &'static [Entry], variables: &'static [Entry]) -> Self {
        Self { functions, variables, runtime: PhantomData }
    }

    /// Each function and the address of its implementation.
    pub fn iter(&self) -> impl Iterator<Item = (R, *const u8)> + use<R> {
        self.functions.iter().map(|entry| (R::ALL[entry.index], (entry.address)()))
    }

    /// Each symbol and its address, as a JIT wants them. The variables come last.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static str, *const u8)> + use<R> {
        self.functions.iter().chain(self.variables).map(|entry| (entry.symbol, (entry.address)()))
    }
}

/// Lists the functions marked `#[implements]` for a runtime, and fails to compile unless each of
/// its functions has exactly one. It gives a constant [`Implementations`].
///
/// An `extern fn` needs none, nor does an intrinsic or a function whose `when` rules out rustc's
/// target. An entry may have a `#[cfg]`. The variables may follow. Then each needs its `static`,
/// unless it is `thread_local`.
///
/// Name each item through the module or the type that defines it, and not through a `use` of its
/// name.
///
/// ```text
/// const RUNTIME: Implementations<Rt> = attrgen_runtime::implementations!(Rt: heap::alloc, Vm::depth);
/// const WHOLE: Implementations<Rt> = attrgen_runtime::implementations!(Rt: thread_num; RtVariable: EPOCH);
/// ```
#[macro_export]
macro_rules! implementations {
    (
        $runtime:ty: $($(#[$cfg:meta])* $function:path),* $(,)?
        $(; $variables:ty: $($(#[$its_cfg:meta])* $variable:path),* $(,)?)?
    ) => {{
        use $crate::__private::Entry as __Entry;

        const FUNCTIONS: &[__Entry] = &[$(
            $(#[$cfg])*
            __Entry::function::<$runtime>(::attrgen_macros::__marker!($function), || $function as *const u8)
        ),*];
        const VARIABLES: &[__Entry] = &[$($(
            $(#[$its_cfg])*
            __Entry::variable::<$variables>(::attrgen_macros::__marker!($variable), || (&raw const $variable).cast())
        ),*)?];
        const _: () = {
            use $crate::Runtime as __Runtime;
            __Entry::require_all(<$runtime as __Runtime>::TABLE, FUNCTIONS, &mut [false; <$runtime as __Runtime>::COUNT]);
        };
        $(const _: () = {
            use $crate::Variable as __Variable;
            __Entry::require_all(<$variables as __Variable>::TABLE, VARIABLES, &mut [false; <$variables as __Variable>::COUNT]);
        };)?
        $crate::Implementations::<$runtime>::new(FUNCTIONS, VARIABLES)
    }};
}

/// The index of the variant that an item implements. `#[implements]` puts one beside the item.
pub struct Marker<E>(pub usize, pub PhantomData<fn() -> E>);

/// One implementation.
pub struct Entry {
    index: usize,
    symbol: &'static str,
    address: fn() -> *const u8,
}

impl Entry {
    /// That of a function.
    pub const fn function<R: Runtime>(marker: Marker<R>, address: fn() -> *const u8) -> Self {
        Self::new(R::TABLE, marker.0, address)
    }

    /// That of a variable.
    pub const fn variable<V: Variable>(marker: Marker<V>, address: fn() -> *const u8) -> Self {
        Self::new(V::TABLE, marker.0, address)
    }

    const fn new(table: &'static Table, index: usize, address: fn() -> *const u8) -> Self {
        let row = table.variant(index).any_contract().expect("`#[implements]` has found its row");
        Self { index, symbol: row.symbol(), address }
    }

    /// Stops the build unless each row that needs an entry has one, and none has two. `seen` has a
    /// `false` for each variant.
    #[track_caller]
    pub const fn require_all(table: &'static Table, mut entries: &[Self], seen: &mut [bool]) {
        while let [entry, rest @ ..] = entries {
            if seen[entry.index] {
                Message::new(&["in the table, `", entry.symbol])
                    .fail(&["` has two implementations"]);
            }
            (seen[entry.index], entries) = (true, rest);
        }
        let (mut message, mut index): (Option<Message>, usize) = (None, 0);
        while index < seen.len() {
            if !seen[index]
                && let Some(row) = table.variant(index).contract_here()
                && row.traits() & FunctionTraits::OPTIONAL == 0
            {
                message = Some(match message {
                    Some(earlier) => earlier.then(&[", `", row.symbol(), "`"]),
                    None => Message::new(&["there is no implementation of `", row.symbol(), "`"]),
                });
            }
            index += 1;
        }
        if let Some(message) = message {
            message.fail(&[]);
        }
    }
}
