//! Front ends: from each kind of input to the model. None knows a back end.

pub(crate) mod declared;

#[allow(missing_docs, reason = "only the macros use it")]
pub(crate) mod derived;

pub(crate) mod eval;

mod syntax;

pub(crate) mod ods;

pub(crate) mod omp;
