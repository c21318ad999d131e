//! Describes any Rust type, also where no `impl` of `AbiType` could cover it.
//!
//! An inherent constant wins over a trait's, but only where its bounds hold. So each constant of
//! [`Probe`] is `Some` for the types that it knows, and [`Unknown`]'s `None` for all others.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;
use core::pin::Pin;

use super::abi_type::{AbiType, Description, Pointer};

pub struct Probe<T>(PhantomData<T>);

pub trait Unknown {
    const OWN: Option<Description> = None;
    const ATOMIC: Option<Description> = None;
    const PINNED: Option<Description> = None;
    const OPTIONAL_PINNED: Option<Description> = None;
    const CALLBACK: Option<Description> = None;
    const OPTIONAL_CALLBACK: Option<Description> = None;
}

impl<T> Unknown for Probe<T> {}

impl<T: AbiType> Probe<T> {
    pub const OWN: Option<Description> = Some(T::__DESCRIPTION);
}

/// `Pin` has no `impl`, since another crate may have written one for a `Pin` of its own type.
impl<P: AbiType> Probe<Pin<P>> {
    pub const PINNED: Option<Description> = Some(P::__DESCRIPTION);
}

impl<P: AbiType> Probe<Option<Pin<P>>> {
    pub const OPTIONAL_PINNED: Option<Description> = Some(P::__DESCRIPTION.optional());
}

/// Each way for a callback to borrow makes another type, so a function pointer is known by the
/// traits that all of them have, and by its size.
impl<F: fmt::Pointer + Copy + Ord + Hash + Send + Sync> Probe<F> {
    pub const CALLBACK: Option<Description> = match size_of::<Option<F>>() == size_of::<fn()>() {
        true => Some(Description::non_zero("ptr", Pointer::Nothing)),
        false => None,
    };
}

impl<F: fmt::Pointer + Copy + Ord + Hash + Send + Sync> Probe<Option<F>> {
    pub const OPTIONAL_CALLBACK: Option<Description> = match Probe::<F>::CALLBACK {
        Some(callback) => Some(callback.optional()),
        None => None,
    };
}

impl Description {
    /// The first that a probe has found. `name` is the type as its user wrote it.
    pub const fn first(mut found: &[Option<Self>], name: &'static str) -> Self {
        while let [first, rest @ ..] = found {
            match first {
                Some(description) if description.is_known() => return *description,
                _ => found = rest,
            }
        }
        Self::unknown(name)
    }
}
