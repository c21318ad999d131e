//! The C ABI: how each target lays structs out, and how it passes them and C's widest scalars.
//!
//! Each ABI is a file with one function, from the shapes of a call's values to a mode for each.
//! Where an ABI leaves the LLVM types open, they are those that clang chooses, so that a
//! declaration fits a module that clang made.

mod aarch64;
mod arm;
mod call;
mod deviations;
mod layout;
mod literal;
mod lowering;
mod powerpc64;
mod promises;
mod regroup;
mod riscv;
mod s390x;
mod types;
mod wasm;
mod win64;
mod x86;
mod x86_64;

pub(crate) use deviations::{
    DEFAULT_CONVENTION, DEVIATIONS, FRAME_ALIGNED_TO_8, IGNORED_EXTENSION, LAST_REGISTERS, Placed,
    WORD_ON_PACKED_STACK, rustc_reads_wide_bool,
};
pub use deviations::{Deviation, Partner};
pub use layout::Layout;
pub(crate) use lowering::{lacks_rule, loses_bytes, lower};
pub(crate) use regroup::{Offsets, regrouped};
pub(crate) use types::struct_like;
