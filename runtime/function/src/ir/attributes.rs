//! The attributes of one slot.

use alloc::vec::Vec;

use attrgen_speculatability::Speculatability;

use super::attribute::Attribute;
use super::keyword::Keyword;
use super::kind::Kind;
use super::memory::{Access, Memory};
use super::value::Value;

/// The attributes of one slot: one of each kind, and one for each string key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes {
    /// Ordered by key.
    list: Vec<Attribute>,
    pub(crate) kinds: u128,
}

impl Attributes {
    pub(crate) const NONE: Self = Self { list: Vec::new(), kinds: 0 };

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

    /// The one with this [key](Attribute::key).
    #[doc(hidden)]
    pub fn find(&self, key: (Kind, &str)) -> Option<&Attribute> {
        if !self.has(key.0) {
            return None;
        }
        self.list.binary_search_by(|each| each.key().cmp(&key)).ok().map(|at| &self.list[at])
    }

    /// Those of the kinds that are to be kept.
    pub(crate) fn only(&self, keep: &dyn Fn(Kind) -> bool) -> Self {
        let mut kept = Self::default();
        self.iter().filter(|each| keep(each.kind)).for_each(|each| kept.set(each.clone()));
        kept
    }

    /// Keeps those that pass a test.
    pub(crate) fn retain(&mut self, keep: impl FnMut(&Attribute) -> bool) {
        self.list.retain(keep);
        self.kinds = self.list.iter().fold(0, |kinds, each| kinds | each.kind.bit());
    }

    /// Takes away the one of this kind, or all if there can be several.
    pub(crate) fn remove(&mut self, kind: Kind) {
        if self.has(kind) {
            self.retain(|each| each.kind != kind);
        }
    }

    /// The value of `align` or another kind that holds a number.
    pub(crate) fn integer(&self, kind: Kind) -> Option<u64> {
        match self.get(kind)?.value {
            Value::Integer(number) => Some(number),
            _ => None,
        }
    }

    /// Whether one of them is this word, such as `extern_weak`.
    pub fn has_keyword(&self, keyword: Keyword) -> bool {
        self.get(keyword.kind()).is_some_and(|each| each.value == Value::Keyword(keyword))
    }

    /// Whether the value of one of them waits for a target.
    pub(crate) fn has_deferred(&self) -> bool {
        self.iter().any(|each| matches!(each.value, Value::Deferred(_)))
    }

    /// Adds an attribute, in place of any with its key.
    pub(crate) fn set(&mut self, attribute: Attribute) {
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
