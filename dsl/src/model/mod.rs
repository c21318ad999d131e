//! What every front end builds and every back end reads.

pub(crate) mod dialect;
