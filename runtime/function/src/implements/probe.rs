//! Describes any Rust type, also where no `impl` of `AbiType` could cover it.
//!
//! An inherent constant wins over a trait's, but only where its bounds hold. So each constant of
//! [`Probe`] is `Some` for the types that it knows, and [`Unknown`]'s `None` for all others.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use super::abi_type::AbiType;
use super::description::Description;

/// Stands for a type that is asked about.
pub struct Probe<T>(PhantomData<T>);

/// What a probe gives for a type that it does not know.
#[allow(missing_docs, reason = "`Probe` describes each")]
pub trait Unknown {
    const OWN: Option<Description> = None;
    const CALLBACK: Option<Description> = None;
    const OPTIONAL_CALLBACK: Option<Description> = None;
}

impl<T> Unknown for Probe<T> {}

impl<T: AbiType> Probe<T> {
    /// For a type that implements `AbiType`.
    pub const OWN: Option<Description> = Some(T::__DESCRIPTION);
}

impl<F: fmt::Pointer + Copy + Ord + Hash + Send + Sync> Probe<F> {
    /// For an alias of a function pointer. Each way for one to borrow makes another type, so it is
    /// known by the traits that all of them have, and by its size.
    pub const CALLBACK: Option<Description> = match size_of::<Option<F>>() == size_of::<fn()>() {
        true => Some(Description::callback("extern fn(…)", None)),
        false => None,
    };
}

impl<F: fmt::Pointer + Copy + Ord + Hash + Send + Sync> Probe<Option<F>> {
    /// For an `Option` of one.
    pub const OPTIONAL_CALLBACK: Option<Description> = match Probe::<F>::CALLBACK {
        Some(callback) => Some(callback.optional()),
        None => None,
    };
}
