//! The tables as JSON.

pub(crate) mod dialect;
