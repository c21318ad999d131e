//! The parts of a `.ll` module that lie below its headers: bodies, initialisers and metadata.
//!
//! [`Module`] finds the entities and reads the headers, which is all that the macros need. Each
//! reader here starts from one of its entities. None of them checks types, so a module that LLVM's
//! verifier would refuse may still be read.

mod body;
mod call;
mod constant;
mod cursor;
mod debug;
mod described;
mod exports;
mod global;
mod instruction;
mod metadata;
mod reader;
mod shape;
mod site;
mod uses;

pub(crate) use attrgen_functions::front::ll::{Declared, Found, Module};

pub(crate) use self::body::{
    BlockId, Body, Call, Cast, Catches, Instruction, Opcode, Operand, Operator, Ordering,
    Predicate, Transfer, ValueId,
};
pub(crate) use self::call::Argument;
pub(crate) use self::constant::{Constant, SymbolId, Symbols};
pub(crate) use self::debug::{DebugInfo, Frame};
pub(crate) use self::described::Described;
pub(crate) use self::exports::exports;
pub(crate) use self::global::{Global, symbol_versions};
pub(crate) use self::metadata::Node;
pub(crate) use self::reader::read_body;
pub(crate) use self::shape::Shape;
pub(crate) use self::site::Site;
pub(crate) use self::uses::Uses;
