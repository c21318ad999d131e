//! Rust tables. Generators give tokens: the macros expand them, and `layout` makes a file of them.

pub(crate) mod dialect;

pub(crate) mod docs;
mod layout;

pub(crate) use layout::layout;
