//! What LLVM asks of the parameters of a `target(…)` type.
//!
//! This is no part of the syntax, because a checked-in table may hold a type that breaks it.

use alloc::format;
use alloc::string::String;

use crate::LlvmType;
use crate::syntax::Reader;

/// The target types for which LLVM counts the types and the numbers.
const COUNTED: &[(&str, (usize, usize), &str)] = &[
    ("aarch64.svcount", (0, 0), "no parameters"),
    ("amdgcn.named.barrier", (0, 1), "just one number"),
    ("riscv.vector.tuple", (1, 1), "one type and one number"),
];

/// What is wrong with the first malformed target type in this type.
pub(super) fn malformed(ty: &LlvmType) -> Option<String> {
    match ty {
        LlvmType::Target(arguments) => {
            let (name, types, numbers) = Reader::whole(arguments, Reader::target_arguments).ok()?;
            match COUNTED.iter().find(|row| row.0 == name) {
                Some(&(_, counts, words)) if counts != (types.len(), numbers.len()) => {
                    Some(format!("`{name}` takes {words}"))
                }
                _ => types.iter().find_map(malformed),
            }
        }
        LlvmType::Array(_, element) => malformed(element),
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => {
            fields.iter().find_map(malformed)
        }
        _ => None,
    }
}
