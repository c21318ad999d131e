//! The numbers that LLVM's C API takes for attributes, which differ between its versions.

use super::Target;
use crate::ir::{Attribute, FIRST_WITH_DEAD_BYTES, Kind, Role, Value, old_location};

impl Attribute {
    /// The integer that `LLVMCreateEnumAttribute` takes for it in the target's LLVM version.
    /// `None` for types, ranges and strings, for the header's words, and if that version lacks it.
    pub fn encoding(&self, target: &Target) -> Option<u64> {
        let (row, llvm) = (self.kind.row(), target.llvm());
        let is_absent = match self.kind {
            Kind::NoCapture => llvm >= Kind::Captures.row().since,
            Kind::DeadOnReturn => self.value != Value::None && llvm < FIRST_WITH_DEAD_BYTES,
            kind => old_location(kind).is_some(),
        };
        if row.role == Role::Header || row.since > llvm || is_absent {
            return None;
        }
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        Some(match self.value {
            Value::None if self.kind == Kind::UwTable => 2,
            Value::None if self.kind == Kind::DeadOnReturn && llvm >= FIRST_WITH_DEAD_BYTES => {
                u64::MAX
            }
            Value::None => 0,
            Value::Denormals(bits) => u64::from(bits),
            Value::Keyword(_) => 1,
            Value::Integer(value) => value,
            Value::Memory(memory) => memory.encoding(llvm),
            Value::Captures(captures) => u64::from(captures.other << 4 | captures.result),
            Value::FloatClasses(mask) => u64::from(mask),
            Value::AllocKind(kind) => u64::from(kind.0),
            Value::AllocSize(size, count) => pair(size, count.unwrap_or(u32::MAX)),
            Value::VscaleRange(least, greatest) => pair(least, greatest),
            _ => return None,
        })
    }
}
