//! The attrgen compiler, as a library.
//!
//! [`Builder`] turns definitions into Rust from a build script, [`verify`] holds a table against
//! its runtime from a test, and [`records`] reads plain TableGen for a back end of your own.

#![deny(missing_docs)]

#[cfg(feature = "cli")]
mod apply;
mod builder;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "verify")]
mod conditions;
mod emit;
#[cfg(feature = "cli")]
mod fuzzing;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "verify")]
#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only `apply` reads calls and uses")
)]
mod module;
#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the binary checks for stale outputs")
)]
mod output;
pub mod records;
#[cfg(feature = "verify")]
mod request;
#[cfg(feature = "verify")]
pub mod verify;

pub use attrgen_tablegen::diagnostic::{Diagnostic, Error, Label, Severity};
pub use builder::{Builder, Generated};

/// What the binary and the fuzz targets call. It may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __private {
    pub use crate::cli::main;

    /// For the fuzz targets.
    pub mod fuzzing {
        pub use crate::fuzzing::{apply, generate, serve, verify};
    }
}
