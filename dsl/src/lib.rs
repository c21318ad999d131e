//! The attrgen compiler, as a library.
//!
//! [`Builder`] turns definitions into Rust from a build script, and [`records`] reads plain
//! TableGen for a back end of your own.

#![deny(missing_docs)]
// Parts of the shared stages serve only the binary. A build with it finds what is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "cli")]
mod apply;
mod back;
mod builder;
mod check;
#[cfg(feature = "cli")]
mod cli;
#[allow(missing_docs, reason = "only the macros use it")]
mod derive_dialect;
mod diagnostic;
mod driver;
mod error;
mod expansion;
mod front;
#[cfg(feature = "cli")]
mod fuzzing;
mod model;
mod names;
mod options;
mod output;
pub mod records;
mod sort;
mod source;

pub use builder::{Builder, Generated};
pub use diagnostic::{Diagnostic, Label, Severity};
pub use error::Error;

/// What the binary and the macros call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "cli")]
    pub use crate::cli::main;

    /// For the fuzz targets.
    #[cfg(feature = "cli")]
    pub mod fuzzing {
        pub use crate::fuzzing::{apply, generate};
    }

    /// For `#[derive(DialectAttr)]`.
    pub mod derive_dialect {
        pub use crate::derive_dialect::*;
    }
    pub use crate::expansion::{Expansion, expand_file, expand_runtime};
}
