//! What the glue needs of Cranelift. `cranelift_glue!` implements it.

#![allow(missing_docs, reason = "an item without any is what its name says")]

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::scalar::Scalar;

pub struct Signature {
    pub convention: Convention,
    pub parameters: Vec<(Scalar, Purpose)>,
    pub results: Vec<(Scalar, Purpose)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    SystemV,
    Windows,
    Apple,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    SignExtended,
    ZeroExtended,
    StructReturn,
    /// This many bytes behind the pointer are copied to the stack.
    Copied(u32),
}

/// Why a module refuses a function.
pub enum Clash {
    Signature { existing: String, expected: String },
    Other(String),
}

pub trait Module {
    type Function: Copy;
    type Variable: Copy;
    type Linkage;

    const IMPORT: Self::Linkage;

    fn triple(&self) -> String;
    /// Whether the flag `enable_llvm_abi_extensions` is set.
    fn has_llvm_extensions(&self) -> bool;
    fn has_tls_model(&self) -> bool;
    fn declare_function(
        &mut self,
        symbol: &str,
        linkage: Self::Linkage,
        signature: &Signature,
    ) -> Result<Self::Function, Clash>;
    /// Whether a variable is `thread_local`, if the module has it.
    fn is_thread_local(&self, symbol: &str) -> Option<bool>;
    fn import_variable(
        &mut self,
        symbol: &str,
        is_writable: bool,
        is_thread_local: bool,
    ) -> Result<Self::Variable, String>;
}

/// Builds instructions in a function of a module.
pub trait Builder: Module {
    type Value: Copy;
    type Type: PartialEq + Display;

    fn ty(scalar: Scalar) -> Self::Type;
    fn type_of(&self, value: Self::Value) -> Self::Type;
    /// Whether there is a block that takes more instructions.
    fn is_placed(&self) -> bool;
    /// Gives a function its signature, and an entry block with the parameters.
    fn begin_body(&mut self, signature: &Signature) -> Vec<Self::Value>;
    fn has_body(&self) -> bool;

    /// The address of a new stack slot.
    fn slot(&mut self, bytes: u32, align: u32) -> Self::Value;
    fn load(&mut self, ty: Scalar, from: Self::Value, offset: i32) -> Self::Value;
    fn store(&mut self, value: Self::Value, to: Self::Value, offset: i32);
    fn copy(&mut self, from: Self::Value, to: Self::Value, bytes: u64);
    /// An integer or an `f64` whose value does not matter.
    fn filler(&mut self, is_float: bool) -> Self::Value;
    /// Adds a number to an integer, and keeps the bits of a mask.
    fn add_and_mask(&mut self, integer: Self::Value, addend: i64, mask: i64) -> Self::Value;
    fn extend_to_i32(&mut self, integer: Self::Value, is_signed: bool) -> Self::Value;
    fn reduce(&mut self, integer: Self::Value, to: Scalar) -> Self::Value;
    fn address(&mut self, variable: Self::Variable, is_thread_local: bool) -> Self::Value;
    fn call(&mut self, function: Self::Function, operands: &[Self::Value]) -> Vec<Self::Value>;
    fn call_indirect(
        &mut self,
        signature: &Signature,
        pointer: Self::Value,
        operands: &[Self::Value],
    ) -> Vec<Self::Value>;
    fn build_return(&mut self, results: &[Self::Value]);
}
