//! Measures how much a list of attributes can put on a slot. The limits use this measure.

use attrgen_runtime_function::{Deferred, Value};

use crate::model::Leaf;

/// This many bytes of a string count as one part, since they take the memory of one type.
const BYTES_IN_A_UNIT: usize = 32;

/// An upper bound that holds under every combination of profiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) attributes: usize,
    /// What their values hold: the types inside a type, or the length of a string.
    pub(super) parts: usize,
}

impl Extent {
    pub(super) fn of(leaf: &Leaf) -> Self {
        let (Leaf::Llvm(attribute) | Leaf::Own(_, attribute)) = leaf else {
            return Self { attributes: 1, parts: 0 };
        };
        Self { attributes: 1, parts: parts(attribute.value()) }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { attributes: self.attributes + other.attributes, parts: self.parts + other.parts }
    }

    pub(super) fn at_most(self, other: Self) -> Self {
        let attributes = self.attributes.min(other.attributes);
        Self { attributes, parts: self.parts.min(other.parts) }
    }
}

fn parts(value: &Value) -> usize {
    match value {
        Value::Type(ty) => ty.parts(),
        Value::Offsets(ranges) => ranges.len(),
        Value::Name(name) => name.len() / BYTES_IN_A_UNIT,
        Value::String(key, value) => (key.len() + value.len()) / BYTES_IN_A_UNIT,
        Value::Deferred(deferred) => match &**deferred {
            Deferred::Bytes(size) => size.parts(),
            Deferred::Type(ty) => ty.parts(),
            Deferred::Range(ty, start, end) => ty.parts() + start.parts() + end.parts(),
            Deferred::Offsets(pairs) => {
                pairs.iter().map(|(start, end)| 1 + start.parts() + end.parts()).sum()
            }
            _ => 0,
        },
        _ => 0,
    }
}
