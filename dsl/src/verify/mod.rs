//! Holds each promise of a table against the runtime's compiled code, as `attrgen verify` does.
//!
//! ```no_run
//! // In a test of the package whose library is the runtime.
//! attrgen::verify::Verifier::new().verify("runtime.def", ["."])?;
//! # Ok::<(), attrgen::Error>(())
//! ```

// From the bottom up: `program` links the modules, `analysis` finds what each function does, and
// `rules` hold one promise against that. Only `table` and `signature` know what a table is.
mod analysis;
mod cargo;
mod complaints;
mod demangle;
mod earned;
mod inputs;
mod program;
mod report;
mod rules;
mod signature;
mod suggest;
mod summary;
mod table;
mod verdicts;
mod verifier;
mod witness;

pub use self::report::{Promise, Report, Step, Suggestion, Verdict};
pub use self::verifier::Verifier;
