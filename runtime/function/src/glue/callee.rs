//! The functions that the glue takes: rows of tables, and signatures that were made at run time.

use alloc::borrow::Cow;
use alloc::format;
use core::any::TypeId;

use crate::declare::{self, Calls};
use crate::ir::{Declaration, Error, Signature, Slot, Type};
use crate::table::{FunctionRow, Runtime, View};
use crate::targets::Target;

/// What an error calls a function that has only a type.
const UNNAMED: &str = "function pointer";

/// The type of a function, for the glue: a variant of a [`Runtime`], a `&`[`Signature`], or the
/// `&`[`Type`] of a callback.
pub trait CalleeType {
    #[doc(hidden)]
    fn __source(&self) -> Result<Source<'_>, Error>;
}

/// A function with a symbol, for the glue: a variant of a [`Runtime`], or a pair of a symbol and
/// either a `&`[`Signature`] or the `&`[`Type`] of a callback.
pub trait Callee: CalleeType {}

impl<R: Runtime> CalleeType for R {
    #[inline]
    fn __source(&self) -> Result<Source<'_>, Error> {
        let key = Key::of::<R>(self.index());
        Ok(Source::Row(key, |view, Key(index, _)| view.function(R::ALL[index])))
    }
}

impl CalleeType for &Signature {
    fn __source(&self) -> Result<Source<'_>, Error> {
        Ok(Source::Made(UNNAMED, self))
    }
}

impl CalleeType for &Type {
    fn __source(&self) -> Result<Source<'_>, Error> {
        Source::made(UNNAMED, callback(UNNAMED, self)?)
    }
}

impl<S: AsRef<str>> CalleeType for (S, &Signature) {
    fn __source(&self) -> Result<Source<'_>, Error> {
        Source::made(self.0.as_ref(), self.1)
    }
}

impl<S: AsRef<str>> CalleeType for (S, &Type) {
    fn __source(&self) -> Result<Source<'_>, Error> {
        Source::made(self.0.as_ref(), callback(self.0.as_ref(), self.1)?)
    }
}

impl<R: Runtime> Callee for R {}
impl<S: AsRef<str>> Callee for (S, &Signature) {}
impl<S: AsRef<str>> Callee for (S, &Type) {}

fn callback<'a>(symbol: &str, ty: &'a Type) -> Result<&'a Signature, Error> {
    match ty {
        Type::Callback(signature) => Ok(signature),
        _ => Err(Error::invalid(symbol, Slot::Function, format!("`{ty}` is no callback type"))),
    }
}

/// A variant of a generated enum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(usize, TypeId);

impl Key {
    pub(super) fn of<Enum: 'static>(index: usize) -> Self {
        Self(index, TypeId::of::<Enum>())
    }
}

/// Any callee. It has no type parameter, so the code that takes it is compiled once.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// A variant, and how to find its row.
    Row(Key, fn(&View, Key) -> Result<FunctionRow<'_>, Error>),
    /// A symbol and its signature.
    Made(&'a str, &'a Signature),
}

impl<'a> Source<'a> {
    fn made(symbol: &'a str, signature: &'a Signature) -> Result<Self, Error> {
        if symbol.is_empty() || symbol.contains('\0') {
            let reason = "a symbol cannot be empty or hold a NUL";
            return Err(Error::invalid(symbol, Slot::Function, reason));
        }
        Ok(Self::Made(symbol, signature))
    }

    pub(super) fn on(self, view: &'a View) -> Result<Wanted<'a>, Error> {
        let (row, symbol, signature, declaration) = match self {
            Self::Row(key, find) => {
                let row = find(view, key)?;
                (Some(row), row.name(), row.signature(), row.declaration()?)
            }
            Self::Made(symbol, signature) => {
                let declaration = signature.declaration(symbol, view.target())?;
                (None, symbol.into(), signature.clone(), declaration)
            }
        };
        Ok(Wanted { row, target: view.target(), symbol, signature, declaration })
    }
}

/// A callee as one target has it.
pub(super) struct Wanted<'a> {
    row: Option<FunctionRow<'a>>,
    pub(super) target: &'a Target,
    pub(super) symbol: Cow<'a, str>,
    pub(super) signature: Signature,
    pub(super) declaration: Declaration,
}

impl Wanted<'_> {
    /// A module's declaration with the callee's attributes.
    pub(super) fn appended_to(
        &self,
        found: &Declaration,
        calls: Calls,
    ) -> Result<Declaration, Error> {
        let Some(row) = &self.row else {
            let merged = declare::append_table(found, &self.declaration, &[], calls, self.target)?;
            return merged.spelt_for(self.target).map_err(|fault| fault.into_error(found));
        };
        let mut merged = found.clone();
        row.append_with(&mut merged, calls).map(|()| merged)
    }

    /// Holds the header of a module's definition against the callee.
    pub(super) fn check_definition(&self, found: &Declaration) -> Result<(), Error> {
        match &self.row {
            Some(row) => row.check_definition(found),
            None => declare::check_definition(found, &self.declaration, &[], self.target),
        }
    }
}
