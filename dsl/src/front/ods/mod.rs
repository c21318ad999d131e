//! Reads MLIR's ODS records into the model.

pub(crate) mod prelude;

pub(crate) mod format;
