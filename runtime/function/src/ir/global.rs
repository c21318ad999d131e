//! A variable as LLVM sees it.

use alloc::string::String;

use super::attribute::Attribute;
use super::attributes::Attributes;
use super::kind::Kind;
use super::llvm_type::LlvmType;

/// The kinds that a variable can have: those before its type, and those after it, each in order.
pub const VARIABLE_KINDS: [&[Kind]; 2] = {
    use Kind::*;
    [
        &[Linkage, DsoLocal, Visibility, DllStorage, ThreadLocal, UnnamedAddr, AddrSpace, Constant],
        &[Section, Align],
    ]
};

/// The declaration of a global variable of LLVM IR. `Display` gives its line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Global {
    symbol: String,
    ty: LlvmType,
    pub(crate) attributes: Attributes,
}

impl Global {
    #[doc(hidden)]
    pub fn new(symbol: impl Into<String>, ty: LlvmType, attributes: Attributes) -> Self {
        Self { symbol: symbol.into(), ty, attributes }
    }

    /// The variable's name in the module.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// The type of its value in memory, where a `bool` is an `i8`.
    pub fn ty(&self) -> &LlvmType {
        &self.ty
    }

    /// Its linkage, its visibility, its `align` and the like.
    pub fn attributes(&self) -> &Attributes {
        &self.attributes
    }

    /// The one of those that is of this kind.
    pub fn get(&self, kind: Kind) -> Option<&Attribute> {
        self.attributes.get(kind)
    }

    /// Whether each thread has its own.
    pub fn is_thread_local(&self) -> bool {
        self.attributes.has(Kind::ThreadLocal)
    }

    /// Whether its value never changes.
    pub fn is_constant(&self) -> bool {
        self.attributes.has(Kind::Constant)
    }
}
