//! What LLVM asks of the parameters of a `target(…)` type.

use alloc::format;
use alloc::string::String;

use crate::ir::LlvmType;

/// The target types for which LLVM counts the types and the numbers.
const COUNTED: &[(&str, (usize, usize), &str)] = &[
    ("aarch64.svcount", (0, 0), "no parameters"),
    ("amdgcn.named.barrier", (0, 1), "just one number"),
    ("riscv.vector.tuple", (1, 1), "one type and one number"),
];

/// What is wrong with the first malformed target type in this type.
pub(super) fn malformed(ty: &LlvmType) -> Option<String> {
    if let LlvmType::Target(target) = ty
        && let Some(&(name, counts, words)) = COUNTED.iter().find(|row| row.0 == target.name)
        && counts != (target.types.len(), target.numbers.len())
    {
        return Some(format!("`{name}` takes {words}"));
    }
    ty.inner().iter().find_map(malformed)
}
