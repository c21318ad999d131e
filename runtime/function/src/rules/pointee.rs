//! What LLVM asks of the type that `byval` and its kin point to.

use crate::ir::{Kind, LlvmType};
use crate::targets::is_among;

/// LLVM copies or reserves no more than this for an argument.
const MOST_BYTES: u64 = u32::MAX as u64;

/// The target types that have a size, by their names. One that ends in `*` may go on.
const SIZED: &[(&str, Size)] = &[
    ("aarch64.svcount", Size::Scalable),
    ("riscv.vector.tuple", Size::Scalable),
    ("amdgcn.named.barrier", Size::Fixed),
    ("dx.*", Size::Fixed),
    ("spirv.*", Size::Fixed),
];

/// Those of them that cannot live on the stack.
const ONLY_GLOBAL: &[&str] = &["amdgcn.named.barrier", "dx.Padding", "spirv.Padding"];

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Fixed,
    /// A multiple of `vscale`.
    Scalable,
}

/// What an attribute of this kind needs of its type and does not get.
pub(super) fn unmet(kind: Kind, ty: &LlvmType) -> Option<&'static str> {
    if kind == Kind::StructRet {
        None
    } else if size(ty).is_none() || ty.layout().is_some_and(|(bytes, _)| bytes > MOST_BYTES) {
        Some("a type whose size is known and below 4 GB")
    } else {
        (kind == Kind::ByVal && is_only_global(ty)).then_some("a type that can be on the stack")
    }
}

/// Whether a global variable can have this type.
pub fn can_be_global(ty: &LlvmType) -> bool {
    size(ty) == Some(Size::Fixed) && *ty != LlvmType::X86Amx
}

fn size(ty: &LlvmType) -> Option<Size> {
    match ty {
        LlvmType::Target(target) => {
            SIZED.iter().find(|row| is_among(&target.name, row.0)).map(|row| row.1)
        }
        LlvmType::ScalableVector(..) => Some(Size::Scalable),
        LlvmType::Array(_, element) => size(element),
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => match &fields[..] {
            [first @ LlvmType::ScalableVector(..), rest @ ..] => {
                rest.iter().all(|field| field == first).then_some(Size::Scalable)
            }
            _ => fields.iter().all(|field| size(field) == Some(Size::Fixed)).then_some(Size::Fixed),
        },
        _ => ty.layout().map(|_| Size::Fixed),
    }
}

fn is_only_global(ty: &LlvmType) -> bool {
    match ty {
        LlvmType::Target(target) => ONLY_GLOBAL.contains(&&*target.name),
        LlvmType::Array(_, element) => is_only_global(element),
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => {
            fields.iter().any(is_only_global)
        }
        _ => false,
    }
}
