//! What the code that attrgen generates runs on. It needs `alloc`, and neither `std` nor LLVM.

#![no_std]
#![deny(missing_docs)]

/// MLIR attributes and types, read and printed as MLIR's own text.
///
/// A [`Context`](dialect::Context) knows a set of definitions and parses text into an
/// [`Attribute`](dialect::Attribute) or a [`Type`](dialect::Type).
/// Both are cheap to clone, compare by value, print with `Display`, and downcast to the Rust type
/// of their `Definition` or cast to an interface.
///
/// ```
/// use attrgen_runtime::dialect::{Context, builtin::ArrayAttr};
///
/// let attribute = Context::new().parse_attribute("[1 : i64, 0x10 : i8, @main]")?;
/// assert_eq!(attribute.to_string(), "[1, 16 : i8, @main]");
/// assert_eq!(attribute.downcast_ref::<ArrayAttr>().unwrap().len(), 3);
/// # Ok::<(), attrgen_runtime::dialect::Error>(())
/// ```
#[cfg(feature = "dialect")]
pub mod dialect {
    #[doc(inline)]
    pub use attrgen_runtime_dialect::*;
}

/// Runtime functions and their LLVM attributes.
///
/// A generated enum implements [`Runtime`](function::Runtime). It gives each function's signature
/// and attributes under a choice of profiles, and its declaration for a target. A second enum
/// implements [`Variable`](function::Variable) for the runtime's variables.
pub mod function {
    #[doc(inline)]
    pub use attrgen_runtime_function::*;
}

#[cfg(feature = "dialect")]
#[doc(inline)]
pub use attrgen_runtime_dialect::interface;
#[doc(inline)]
pub use attrgen_runtime_function::{cranelift_glue, implementations, inkwell_glue};
#[doc(inline)]
pub use attrgen_speculatability::Speculatability;
