//! What every front end builds and every back end reads.

pub mod conditions;
pub mod function;
pub mod prototype;
pub mod types;
