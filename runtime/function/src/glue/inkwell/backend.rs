//! What the glue needs of LLVM. `inkwell_glue!` implements it, with a call or two of the C API for
//! each method.

#![allow(missing_docs, reason = "a method without any does what its name says")]

use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::CStr;

use crate::ir::Slot;

/// What sort of global a handle is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Function,
    Variable,
}

/// What sort of type a handle is, as far as the glue asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Pointer,
    Struct { is_packed: bool },
    Array(u32),
    Other,
}

/// The glue passes each method live handles of the sort that its parameters name, and a builder
/// that is placed. An alignment of 0 leaves LLVM's default.
pub trait Llvm {
    // inkwell's types, which the glue takes from its user and gives back.
    type Module;
    type Builder;
    type Block: Copy;
    type BasicValue: Copy;
    type BasicType;
    type Pointer: Into<Self::BasicValue>;
    type Function;
    type Variable;
    type Site;

    // LLVM's own handles, which can also hold what inkwell has no type for.
    type Value: Copy;
    type Type: Copy + PartialEq;
    type Attribute: Copy + PartialEq;

    fn value(value: Self::BasicValue) -> Self::Value;
    fn as_basic_value(value: Self::Value) -> Self::BasicValue;
    fn as_basic_type(ty: Self::Type) -> Self::BasicType;
    fn as_function(function: Self::Value) -> Self::Function;
    fn as_variable(variable: Self::Value) -> Self::Variable;
    fn as_site(call: Self::Value) -> Self::Site;

    /// The module's triple, and the major version of the linked LLVM.
    fn target(module: &Self::Module) -> (String, u32);
    fn has_data_layout(module: &Self::Module) -> bool;
    /// A new module in the same context. The text ends with a NUL, which some inkwells want.
    fn parse(beside: &Self::Module, text: &str) -> Result<Self::Module, String>;
    fn print_module(module: &Self::Module) -> String;
    fn print_value(value: Self::Value) -> String;
    fn print_type(ty: Self::Type) -> String;

    fn type_of(value: Self::Value) -> Self::Type;
    /// The type of a function or of a variable's value.
    fn type_of_global(global: Self::Value) -> Self::Type;
    /// The type of that width in a value's context.
    fn integer_type(beside: Self::Value, bits: u32) -> Self::Type;
    fn form(ty: Self::Type) -> Form;
    /// The fields of a struct, the element of an array, or the result and the parameters.
    fn inner_types(ty: Self::Type) -> Vec<Self::Type>;

    fn find(module: &Self::Module, sort: Sort, symbol: &CStr) -> Option<Self::Value>;
    /// Adds a global with the type of another, unless the symbol is taken.
    fn add(
        module: &Self::Module,
        sort: Sort,
        symbol: &CStr,
        like: Self::Value,
    ) -> Option<Self::Value>;
    /// Passes the global's type, and all that `copy_header` sets, to `add` as a list of words. No
    /// such list is a prefix of another, so two headers are equal if their words are.
    fn read_header(sort: Sort, global: Self::Value, add: &mut impl FnMut(usize));
    fn copy_header(sort: Sort, from: Self::Value, to: Self::Value);
    fn set_dso_local(global: Self::Value);
    fn is_defined(global: Self::Value) -> bool;
    fn has_uses(global: Self::Value) -> bool;
    fn parameters(function: Self::Value) -> Vec<Self::Value>;

    fn attributes<R>(
        function: Self::Value,
        slot: Slot,
        read: impl FnOnce(&[Self::Attribute]) -> R,
    ) -> R;
    fn add_attribute(function: Self::Value, slot: Slot, attribute: Self::Attribute);
    /// An attribute that has no value.
    fn flag(module: &Self::Module, kind: &str) -> Self::Attribute;
    /// A kind that the linked LLVM lacks has the number 0.
    fn kind_number(kind: &str) -> u32;
    /// A string attribute has none.
    fn kind_of(attribute: Self::Attribute) -> Option<u32>;
    fn set_call_convention(call: Self::Value, convention: u32);
    fn add_call_attribute(call: Self::Value, slot: Slot, attribute: Self::Attribute);

    fn block(builder: &Self::Builder) -> Option<Self::Block>;
    fn has_terminator(block: Self::Block) -> bool;
    /// Gives a function an entry block, and moves the builder there. A definition cannot be
    /// `extern_weak` or `dllimport`, so it becomes `external` or `dllexport`.
    fn begin_body(builder: &Self::Builder, function: Self::Value);
    /// In the entry block, so that a call in a loop does not grow the stack.
    fn alloca(block: Self::Block, bytes: u32, align: u32) -> Self::Value;
    fn offset(builder: &Self::Builder, address: Self::Value, bytes: u64) -> Self::Value;
    fn load(
        builder: &Self::Builder,
        ty: Self::Type,
        from: Self::Value,
        align: u32,
        name: &CStr,
    ) -> Self::Value;
    fn store(builder: &Self::Builder, value: Self::Value, to: Self::Value, align: u32);
    fn copy(builder: &Self::Builder, from: Self::Value, to: Self::Value, bytes: u64, align: u32);
    /// Truncates an integer, or extends it with zeros.
    fn resize(builder: &Self::Builder, integer: Self::Value, bits: u32) -> Self::Value;
    fn poison(ty: Self::Type) -> Self::Value;
    fn extract(builder: &Self::Builder, whole: Self::Value, index: u32) -> Self::Value;
    fn insert(
        builder: &Self::Builder,
        whole: Self::Value,
        index: u32,
        field: Self::Value,
    ) -> Self::Value;
    /// With a block to unwind to, it is an `invoke`, and the builder moves to a new block after it.
    fn call(
        builder: &Self::Builder,
        ty: Self::Type,
        callee: Self::Value,
        operands: &[Self::Value],
        catch: Option<Self::Block>,
        name: &CStr,
    ) -> Self::Value;
    fn build_return(builder: &Self::Builder, value: Option<Self::Value>);
}

/// Lends a list that holds `count` copies of an item. A short one needs no allocation.
#[inline(always)]
pub fn with_list<T: Copy, R>(count: usize, item: T, work: impl FnOnce(&mut [T]) -> R) -> R {
    let (mut short, mut long) = ([item; 16], Vec::new());
    work(short.get_mut(..count).unwrap_or_else(|| {
        long.resize(count, item);
        &mut long
    }))
}
