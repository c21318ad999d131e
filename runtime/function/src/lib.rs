//! The half of `attrgen-runtime` for runtime functions. Use it as `attrgen_runtime::function`.

#![no_std]
#![deny(missing_docs)]

extern crate alloc;

mod abi;
mod aggregate;
mod attribute;
mod declaration;
mod deferred;
mod error;
mod extension;
mod facts;
mod global;
mod glue;
mod implementation;
mod keywords;
mod kind;
mod llvm_type;
mod memory;
mod parts;
mod profiles;
#[doc(hidden)]
mod rules;
mod runtime;
mod signature;
#[doc(hidden)]
mod syntax;
#[doc(hidden)]
mod table;
mod target;
mod text;
mod triple;
mod value;
mod variable;

pub use abi::{Buffer, Layout, Passing, Piece};
pub use aggregate::Aggregate;
pub use attribute::{Attribute, Attributes, Slot};
pub use declaration::Declaration;
pub use deferred::Deferred;
pub use error::{Conflict, Error};
pub use global::Global;
pub use implementation::{AbiType, Implementations};
pub use kind::Kind;
pub use llvm_type::LlvmType;
pub use memory::{Access, Captures, Location, Memory};
pub use profiles::Profiles;
pub use runtime::Runtime;
pub use signature::{Signature, Type};
pub use target::Target;
pub use value::{AllocKind, IntegerRange, Value};
pub use variable::Variable;

/// What generated code calls. Checked-in code relies on it, so it only ever grows.
#[doc(hidden)]
pub mod __private {
    pub use super::glue::{Key, Memo, cranelift_support, inkwell_support, invalid};
    pub use super::implementation::{
        Description, Entry, Implementation, Probe, SYSTEM_CONVENTION, Unknown, Verdict, Warning,
    };
    pub use super::table::{Fields, Format1, Row, Spelling, Table};
}

/// What the compiler of the same version calls. It may change in any release.
#[doc(hidden)]
pub mod __compiler {
    pub use super::abi::{lacks_rule, loses_bytes};
    pub use super::aggregate::Definition;
    pub use super::attribute::{PRIVATE, RESERVED_KEY};
    pub use super::declaration::{Symbol, symbol_on};
    pub use super::facts::{FACT_KEYS, Facts, possible_triples};
    pub use super::global::{CONSTANT, THREAD_LOCAL, VARIABLE_KINDS};
    pub use super::keywords::{words, words_and_kinds};
    pub use super::kind::fits;
    pub use super::profiles::combination;
    pub use super::rules::{
        Fault, Pattern, Rule, broken_beside, broken_rules, can_be_global, difference, memory_clash,
        merge, same_prototype, spelt_like, surplus, verify, verify_variant, weaken, zeroed_variant,
    };
    pub use super::syntax::{
        NamedTypes, Reader, SyntaxError, SyntaxErrorKind, THREAD_MODELS, Written,
        WrittenDeclaration, WrittenGlobal, WrittenType, is_word_part,
    };
    pub use super::table::{
        CASES_SHIFT, INDEX_BITS, MIXED_CONVENTIONS, MIXED_ROWS, OPENMP, VARIABLE, VARIADIC,
        first_bucket, hash,
    };
    pub use super::value::Quoted;
}
