//! The one answer that operations and runtime functions share.

#![no_std]
#![deny(missing_docs)]

/// Whether something may run even though the program would not have reached it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Speculatability {
    /// It may have undefined behaviour or never finish.
    NotSpeculatable,
    /// It always finishes and has no undefined behaviour.
    Speculatable,
    /// It is speculatable if all the operations in its regions are.
    RecursivelySpeculatable,
}
