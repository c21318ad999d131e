//! The attrgen compiler.

#![deny(missing_docs)]

mod back;
mod check;
#[cfg(feature = "cli")]
mod cli;
#[allow(missing_docs, reason = "only the macros use it")]
mod derive_dialect;
mod diagnostic;
mod driver;
mod error;
mod front;
mod model;
mod names;
mod options;
mod output;
pub mod records;
mod source;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use error::Error;

/// What the binary and the macros call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "cli")]
    pub use crate::cli::main;

    /// For `#[derive(DialectAttr)]`.
    pub mod derive_dialect {
        pub use crate::derive_dialect::*;
    }
}
