//! One attribute, and the attributes of one slot.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use attrgen_speculatability::Speculatability;

use super::kind::FIRST_WITH_DEAD_BYTES;
use super::syntax::Reader;
use super::{Access, Captures, Error, Kind, Location, Memory, Target, Value};

/// The start of the key of a string attribute that only attrgen sees. LLVM's bitcode cannot hold it.
pub const PRIVATE: char = '\0';

/// Why a key that a user wrote cannot start with [`PRIVATE`].
pub const RESERVED_KEY: &str = "the key of a string attribute cannot start with a NUL";

/// What an attribute stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// The function itself.
    Function,
    /// Its result.
    Result,
    /// A parameter, counted from 0.
    Parameter(usize),
}

impl Slot {
    /// The slots of a function with so many parameters.
    pub fn all(parameters: usize) -> impl Iterator<Item = Self> + Clone {
        [Self::Function, Self::Result].into_iter().chain((0..parameters).map(Self::Parameter))
    }

    /// Its position in [`all`](Self::all).
    pub const fn position(self) -> usize {
        match self {
            Self::Function => 0,
            Self::Result => 1,
            Self::Parameter(index) => index.saturating_add(2),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function => f.write_str("the function"),
            Self::Result => f.write_str("the result"),
            Self::Parameter(index) => write!(f, "parameter {index}"),
        }
    }
}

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
    pub(super) kind: Kind,
    pub(super) value: Value,
}

impl Attribute {
    /// `"key"="value"`, or `"key"` if the value is empty.
    pub fn string(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self { kind: Kind::String, value: Value::String(key.into(), value.into()) }
    }

    pub(super) const fn flag(kind: Kind) -> Self {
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

    /// The integer that `LLVMCreateEnumAttribute` takes for it in the target's LLVM version.
    /// `None` for types, ranges and strings, for the header's words, and if that version lacks it.
    pub fn encoding(&self, target: &Target) -> Option<u64> {
        let row = self.kind.row();
        let is_absent = match self.kind {
            Kind::NoCapture => target.llvm() >= 21,
            Kind::DeadOnReturn => {
                self.value != Value::None && target.llvm() < FIRST_WITH_DEAD_BYTES
            }
            kind => old_location(kind).is_some(),
        };
        if row.role == super::kind::Role::Header || row.since > target.llvm() || is_absent {
            return None;
        }
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        Some(match self.value {
            Value::None if self.kind == Kind::UwTable => 2,
            Value::None
                if self.kind == Kind::DeadOnReturn && target.llvm() >= FIRST_WITH_DEAD_BYTES =>
            {
                u64::MAX
            }
            Value::None => 0,
            Value::Denormals(bits) => u64::from(bits),
            Value::Keyword(_) => 1,
            Value::Integer(value) => value,
            Value::Memory(memory) => memory.encoding(target.llvm()),
            Value::Captures(captures) => u64::from(captures.other << 4 | captures.result),
            Value::FloatClasses(mask) => u64::from(mask),
            Value::AllocKind(kind) => u64::from(kind.0),
            Value::AllocSize(size, count) => pair(size, count.unwrap_or(u32::MAX)),
            Value::VscaleRange(least, greatest) => pair(least, greatest),
            _ => return None,
        })
    }

    /// What is the same in two attributes that a slot holds only one of.
    #[doc(hidden)]
    pub fn key(&self) -> (Kind, &str) {
        match &self.value {
            Value::String(key, _) => (self.kind, key),
            _ => (self.kind, ""),
        }
    }

    /// Its name and its value, if it is private.
    #[doc(hidden)]
    pub fn private(&self) -> Option<(&str, &str)> {
        let Value::String(key, value) = &self.value else { return None };
        Some((key.strip_prefix(PRIVATE)?, value))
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

pub(super) fn old_location(kind: Kind) -> Option<Memory> {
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

impl From<Memory> for Attribute {
    fn from(memory: Memory) -> Self {
        Self { kind: Kind::Memory, value: Value::Memory(memory) }
    }
}

impl FromStr for Attribute {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::whole(text, Reader::attribute)?)
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.private() {
            Some((name, "")) => return f.write_str(name),
            Some((name, value)) => return write!(f, "{name}({value})"),
            None => {}
        }
        let name = self.kind.name();
        match (self.kind, &self.value) {
            (_, Value::None) => f.write_str(name),
            (_, Value::Deferred(deferred)) => deferred.fmt(f),
            (Kind::UwTable, value) => write!(f, "{name}({value})"),
            (_, value @ (Value::Keyword(_) | Value::Convention(_) | Value::String(..))) => {
                value.fmt(f)
            }
            (Kind::Align, value) | (_, value @ Value::Name(_)) => write!(f, "{name} {value}"),
            (_, value) => write!(f, "{name}({value})"),
        }
    }
}

/// The attributes of one slot: one of each kind, and one for each string key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes {
    /// Ordered by key.
    list: Vec<Attribute>,
    pub(super) kinds: u128,
}

impl Attributes {
    pub(super) const NONE: Self = Self { list: Vec::new(), kinds: 0 };

    /// Whether one of them is of this kind.
    pub fn has(&self, kind: Kind) -> bool {
        self.kinds & kind.bit() != 0
    }

    /// The one of this kind.
    pub fn get(&self, kind: Kind) -> Option<&Attribute> {
        if self.has(kind) { self.list.iter().find(|each| each.kind == kind) } else { None }
    }

    /// The value of the string attribute with this key.
    pub fn string(&self, key: &str) -> Option<&str> {
        match &self.find((Kind::String, key))?.value {
            Value::String(_, value) => Some(value),
            _ => None,
        }
    }

    /// What a function with these attributes may do to memory.
    pub fn memory(&self) -> Memory {
        match self.get(Kind::Memory).map(Attribute::value) {
            Some(&Value::Memory(memory)) => memory,
            _ => Memory::everywhere(Access::ReadWrite),
        }
    }

    /// LLVM's number for the calling convention of a function with these attributes.
    pub fn convention(&self) -> u32 {
        match self.get(Kind::Convention).map(Attribute::value) {
            Some(&Value::Convention(number)) => number,
            _ => 0,
        }
    }

    /// Whether a function with these attributes may be called where the program would not have.
    pub fn speculatability(&self) -> Speculatability {
        if self.has(Kind::Speculatable) {
            Speculatability::Speculatable
        } else {
            Speculatability::NotSpeculatable
        }
    }

    /// Whether a function with these attributes is speculatable and touches no memory.
    pub fn is_pure(&self) -> bool {
        self.has(Kind::Speculatable) && self.memory().anywhere() == Access::None
    }

    /// Each of them.
    pub fn iter(&self) -> core::slice::Iter<'_, Attribute> {
        self.list.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[doc(hidden)]
    pub fn find(&self, key: (Kind, &str)) -> Option<&Attribute> {
        if !self.has(key.0) {
            return None;
        }
        self.list.binary_search_by(|each| each.key().cmp(&key)).ok().map(|at| &self.list[at])
    }

    /// Those of the kinds that are to be kept.
    pub(super) fn only(&self, keep: &dyn Fn(Kind) -> bool) -> Self {
        let mut kept = Self::default();
        self.iter().filter(|each| keep(each.kind)).for_each(|each| kept.set(each.clone()));
        kept
    }

    pub(super) fn drop_private(&mut self) {
        if self.has(Kind::String) {
            self.list.retain(|each| each.private().is_none());
            self.kinds = self.list.iter().fold(0, |kinds, each| kinds | each.kind.bit());
        }
    }

    /// Whether the value of one of them waits for a target.
    #[doc(hidden)]
    pub fn has_deferred(&self) -> bool {
        self.iter().any(|each| matches!(each.value, Value::Deferred(_)))
    }

    /// Adds an attribute, in place of any with its key.
    pub(super) fn set(&mut self, attribute: Attribute) {
        self.kinds |= attribute.kind.bit();
        match self.list.binary_search_by(|each| each.key().cmp(&attribute.key())) {
            Ok(at) => self.list[at] = attribute,
            Err(at) => self.list.insert(at, attribute),
        }
    }
}

impl<'a> IntoIterator for &'a Attributes {
    type Item = &'a Attribute;
    type IntoIter = core::slice::Iter<'a, Attribute>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::value::join(f, " ", self)
    }
}
