//! Compiles MLIR's dialects: from ODS records or a derive to a checked model, and to Rust.
//!
//! This crate is an implementation detail, and any release may change it. Depend on `attrgen` or
//! `attrgen-macros` instead.

mod check;
pub mod derived;
mod included;
pub mod model;
mod ods;
mod options;
mod read_back;
pub mod rust;

pub use check::check;
pub use included::lower;
pub use model::Dialects;
pub use ods::prelude::Prelude;
pub use ods::report_unchosen;
pub use options::Options;
pub use rust::generate;
