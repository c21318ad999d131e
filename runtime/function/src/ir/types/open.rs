//! Gives an open type its LLVM type, once its sizes and its source types have theirs.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{OpenType, Size, Type};
use crate::ir::llvm_type::{LlvmType, TargetType};

impl OpenType {
    /// The same type, as [`Known`](Self::Known) if its direct parts are.
    pub(crate) fn settled(self) -> Self {
        let is_known = self.inner().iter().all(|inner| matches!(inner, Self::Known(_)))
            && !matches!(self, Self::Source(_))
            && self.length().is_none_or(|length| matches!(length, Size::Known(_)));
        match is_known {
            true => self.into_known().map(Self::Known).expect("each part is known"),
            false => self,
        }
    }

    /// The LLVM type, if nothing in it depends on the target.
    pub(crate) fn into_known(self) -> Option<LlvmType> {
        self.close(&|_| Err(()), &|length| length.known().ok_or(())).ok()
    }

    /// The LLVM type, given what each source type and each length comes to.
    pub(crate) fn close<E>(
        self,
        source: &dyn Fn(&Type) -> Result<LlvmType, E>,
        length: &dyn Fn(&Size) -> Result<i128, E>,
    ) -> Result<LlvmType, E> {
        let one = |ty: Box<Self>| ty.close(source, length).map(Box::new);
        let all = |types: Vec<Self>| {
            types.into_iter().map(|ty| ty.close(source, length)).collect::<Result<_, E>>()
        };
        // A written length is checked when it is read, and a struct is smaller than 2 GiB.
        Ok(match self {
            Self::Known(ty) => ty,
            Self::Source(ty) => source(&ty)?,
            Self::Vector(count, element) => LlvmType::Vector(length(&count)? as u32, one(element)?),
            Self::ScalableVector(count, element) => {
                LlvmType::ScalableVector(length(&count)? as u32, one(element)?)
            }
            Self::Array(count, element) => LlvmType::Array(length(&count)? as u64, one(element)?),
            Self::Struct(fields) => LlvmType::Struct(all(fields)?),
            Self::PackedStruct(fields) => LlvmType::PackedStruct(all(fields)?),
            Self::Target(name, types, numbers) => {
                LlvmType::Target(Box::new(TargetType { name, types: all(types)?, numbers }))
            }
        })
    }

    fn inner(&self) -> &[Self] {
        match self {
            Self::Known(_) | Self::Source(_) => &[],
            Self::Vector(_, element)
            | Self::ScalableVector(_, element)
            | Self::Array(_, element) => core::slice::from_ref(element),
            Self::Struct(inner) | Self::PackedStruct(inner) | Self::Target(_, inner, _) => inner,
        }
    }

    fn length(&self) -> Option<&Size> {
        match self {
            Self::Vector(length, _) | Self::ScalableVector(length, _) | Self::Array(length, _) => {
                Some(length)
            }
            _ => None,
        }
    }

    /// How many levels of LLVM's types stand inside it.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::Known(ty) => ty.depth(),
            _ => self.inner().iter().map(|inner| 1 + inner.depth()).max().unwrap_or(0),
        }
    }

    /// How many types stand inside it, at any depth.
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        match self {
            Self::Known(ty) => ty.parts(),
            Self::Source(ty) => ty.parts(),
            _ => {
                let inner: usize = self.inner().iter().map(|inner| 1 + inner.parts()).sum();
                inner + self.length().map_or(0, Size::parts)
            }
        }
    }
}

impl Size {
    pub(crate) fn known(&self) -> Option<i128> {
        if let Self::Known(number) = *self { Some(number) } else { None }
    }

    /// How many types stand inside the one that it measures.
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        match self {
            Self::Known(_) => 0,
            Self::Of(ty) | Self::AlignOf(ty) => ty.parts(),
        }
    }
}
