//! Finds the mistakes in a model.

pub(crate) mod dialect;
