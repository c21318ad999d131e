//! The half of `attrgen-runtime` for runtime functions. Use it as `attrgen_runtime::function`.

#![no_std]
#![deny(missing_docs)]

extern crate alloc;

mod abi;
mod declare;
mod glue;
mod implements;
mod ir;
mod rules;
mod table;
mod targets;
#[allow(missing_docs, reason = "only the compiler sees it")]
mod text;

pub use abi::Layout;
pub use glue::{Callee, CalleeType};
pub use implements::{AbiType, Implementations};
pub use ir::{
    Access, Aggregate, AggregateBuilder, AllocKind, Attribute, Attributes, Buffer, Captures,
    Conflict, Declaration, Deferred, Error, Global, IntegerRange, Keyword, Kind, LlvmType,
    Location, Memory, OpenType, Passing, Piece, Signature, Size, Slot, TargetType, Type, Value,
};
pub use table::{FunctionRow, Profiles, Runtime, Variable, VariableRow, View};
pub use targets::Target;

/// What generated code and the macros of the same release call.
#[doc(hidden)]
pub mod __private {
    pub use crate::glue::{cranelift, inkwell};
    pub use crate::implements::{
        Allowed, Check, Description, Entry, Field, Marker, Probe, SYSTEM_CONVENTION, Unknown,
    };
    pub use crate::table::{Parts, Table, Variant, require_format};
}

/// What the compiler of the same release calls.
#[doc(hidden)]
pub mod __compiler {
    pub use crate::abi::{Deviation, Partner};
    pub use crate::declare::*;
    pub use crate::ir::{DEFAULT_LLVM, Fault, Lint, Rule, VARIABLE_KINDS, convention, fits};
    pub use crate::rules::*;
    pub use crate::table::{Case, Cases, FORMAT, Item, Packed, Packer};
    pub use crate::targets::{FACT_KEYS, Facts, Test, possible_triples};
    pub use crate::text::*;
}
