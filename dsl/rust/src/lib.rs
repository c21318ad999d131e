//! How attrgen spells names, doc comments and declarations in the Rust that it generates.
//!
//! This crate is an implementation detail, and any release may change it. Depend on `attrgen` or
//! `attrgen-macros` instead.

pub mod declaration;
pub mod docs;
pub mod fences;
pub mod names;
