//! What the code that attrgen generates runs on. It needs `alloc`, and neither `std` nor LLVM.

#![no_std]
#![deny(missing_docs)]

extern crate alloc;

#[cfg(feature = "dialect")]
pub mod dialect;
pub mod function;
mod speculatability;

pub use speculatability::Speculatability;
