//! One attribute.

use alloc::string::String;

use super::keyword::Keyword;
use super::kind::Kind;
use super::memory::{Access, Captures, Location, Memory};
use super::slot::Slot;
use super::value::Value;

/// An LLVM attribute with a valid value. It parses from and prints as LLVM IR.
///
/// ```
/// use attrgen_runtime::function::{Attribute, Kind, Value};
///
/// let align: Attribute = "align(16)".parse()?;
/// assert_eq!((align.kind(), align.value()), (Kind::Align, &Value::Integer(16)));
/// assert_eq!(align.to_string(), "align 16");
/// assert!("align 3".parse::<Attribute>().is_err());
/// # Ok::<(), attrgen_runtime::function::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub(crate) kind: Kind,
    pub(crate) value: Value,
}

impl Attribute {
    /// `"key"="value"`, or `"key"` if the value is empty.
    pub fn string(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self { kind: Kind::String, value: Value::String(key.into(), value.into()) }
    }

    /// A project's own attribute that never reaches LLVM. A flag has the empty value.
    #[doc(hidden)]
    pub fn private(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { kind: Kind::Private, value: Value::String(name.into(), value.into()) }
    }

    /// One whose value is known to suit its kind.
    #[doc(hidden)]
    pub const fn new(kind: Kind, value: Value) -> Self {
        Self { kind, value }
    }

    pub(crate) const fn flag(kind: Kind) -> Self {
        Self { kind, value: Value::None }
    }

    /// Which attribute it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What it carries.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// What is the same in two attributes that a slot holds only one of.
    #[doc(hidden)]
    pub fn key(&self) -> (Kind, &str) {
        match &self.value {
            Value::String(key, _) => (self.kind, key),
            _ => (self.kind, ""),
        }
    }

    /// What LLVM 22 reads it as on a slot, if it is an old spelling.
    #[doc(hidden)]
    pub fn upgraded(&self, slot: Slot) -> Option<Self> {
        let memory = match (self.kind, slot) {
            (Kind::NoCapture, Slot::Parameter(_)) => {
                return Some(Self { kind: Kind::Captures, value: Value::Captures(Captures::NONE) });
            }
            (Kind::ReadNone, Slot::Function) => Memory::everywhere(Access::None),
            (Kind::ReadOnly, Slot::Function) => Memory::everywhere(Access::Read),
            (Kind::WriteOnly, Slot::Function) => Memory::everywhere(Access::Write),
            (kind, Slot::Function) => old_location(kind)?,
            _ => return None,
        };
        Some(memory.into())
    }
}

pub(crate) fn old_location(kind: Kind) -> Option<Memory> {
    const NONE: Memory = Memory::everywhere(Access::None);
    const ARGUMENTS: Memory = NONE.with(Location::Arguments, Access::ReadWrite);
    const INACCESSIBLE: Memory = NONE.with(Location::Inaccessible, Access::ReadWrite);
    match kind {
        Kind::ArgMemOnly => Some(ARGUMENTS),
        Kind::InaccessibleMemOnly => Some(INACCESSIBLE),
        Kind::InaccessibleOrArgMemOnly => Some(ARGUMENTS.union(INACCESSIBLE)),
        _ => None,
    }
}

impl From<Keyword> for Attribute {
    fn from(keyword: Keyword) -> Self {
        Self { kind: keyword.kind(), value: Value::Keyword(keyword) }
    }
}

impl From<Memory> for Attribute {
    fn from(memory: Memory) -> Self {
        Self { kind: Kind::Memory, value: Value::Memory(memory) }
    }
}
