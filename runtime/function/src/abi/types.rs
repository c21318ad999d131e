//! What a definition's types and deferred values come to on a target.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::layout::Layout;
use crate::ir::{
    Aggregate, AggregateBuilder, Attribute, Deferred, Error, Kind, LlvmType, OpenType, Size, Type,
    Value,
};
use crate::targets::{DataModel, Target};

impl AggregateBuilder {
    /// Gives the type.
    ///
    /// # Errors
    ///
    /// If it has no field, a field that C could not have or a bad alignment, or is past a limit.
    pub fn build(self) -> Result<Type, Error> {
        let aggregate = self.unchecked();
        let reason = match aggregate.fields() {
            [] => Some("C does not allow a struct or a union without fields".into()),
            fields => fields.iter().find_map(|(_, ty)| ty.unfit_for_field()),
        };
        if let Some(reason) = aggregate.align().and_then(Aggregate::unfit_align).or(reason) {
            return Err(Error::Unsupported(format!("`{}`: {reason}", aggregate.name())));
        }
        let ty = Type::Aggregate(aggregate);
        ty.excess().map_or(Ok(ty), |excess| Err(Error::Unsupported(excess)))
    }
}

impl Type {
    /// The LLVM type of such a value on a target, before any lowering. A struct or a union is a
    /// literal struct with C's size and offsets.
    pub fn llvm_type(&self, target: &Target) -> Result<LlvmType, Error> {
        DataModel::of(target).llvm_type(self)
    }

    /// How C lays it out on a target. `llvm(…)` has no layout.
    pub fn layout(&self, target: &Target) -> Result<Layout, Error> {
        Ok(DataModel::of(target).shape(self)?.layout())
    }

    /// The LLVM type on x86-64 Linux, but with pointers of this width. It stands in where no target
    /// is chosen, and is `void` for a type that C could not lay out.
    #[doc(hidden)]
    pub fn to_llvm(&self, pointer_bits: u32) -> LlvmType {
        DataModel::usual(pointer_bits).llvm_type(self).unwrap_or(LlvmType::Void)
    }
}

impl DataModel {
    pub(crate) fn llvm_type(&self, ty: &Type) -> Result<LlvmType, Error> {
        match ty {
            Type::Array(..) | Type::Aggregate(_) | Type::Complex(_) => {
                Ok(self.literal(&self.shape(ty)?))
            }
            Type::Deferred(open) => self.closed(open),
            _ => self.scalar_type(ty),
        }
    }

    fn closed(&self, open: &OpenType) -> Result<LlvmType, Error> {
        open.clone().close(&|ty| self.llvm_type(ty), &|size| self.size(size))
    }

    fn size(&self, size: &Size) -> Result<i128, Error> {
        Ok(match size {
            Size::Known(number) => *number,
            Size::Of(ty) => self.shape(ty)?.size.into(),
            Size::AlignOf(ty) => self.shape(ty)?.align.into(),
        })
    }

    /// Adds the one or more attributes that a value of this kind comes to here.
    pub(crate) fn complete(
        &self,
        kind: Kind,
        value: &Value,
        into: &mut Vec<Attribute>,
    ) -> Result<(), Error> {
        let pair = |(start, end): &(Size, Size)| Ok((self.size(start)?, self.size(end)?));
        let value = match value {
            Value::Deferred(deferred) => match &**deferred {
                Deferred::All(values) => {
                    return values.iter().try_for_each(|value| self.complete(kind, value, into));
                }
                Deferred::Bytes(size) => Value::bytes(kind, self.size(size)?),
                Deferred::Type(open) => Ok(Value::Type(self.closed(open)?)),
                Deferred::Range(ty, start, end) => {
                    Value::range(&self.closed(ty)?, self.size(start)?, self.size(end)?)
                }
                Deferred::Offsets(pairs) => {
                    Value::offsets(&pairs.iter().map(pair).collect::<Result<Vec<_>, Error>>()?)
                }
            },
            known => Ok(known.clone()),
        };
        let invalid = |why| Error::Unsupported(format!("invalid `{}`: {why}", kind.name()));
        into.push(Attribute { kind, value: value.map_err(invalid)? });
        Ok(())
    }
}

/// The C struct that has the fields of one of LLVM's structs, or holds one of its arrays.
pub(crate) fn struct_like(ty: &LlvmType) -> Option<Type> {
    let (fields, builder) = match ty {
        LlvmType::Struct(fields) => (&fields[..], Aggregate::new_struct("")),
        LlvmType::PackedStruct(fields) => (&fields[..], Aggregate::new_struct("").packed()),
        _ => (core::slice::from_ref(ty), Aggregate::new_struct("")),
    };
    let add = |builder: AggregateBuilder, (index, ty): (usize, &LlvmType)| {
        Some(builder.field(index.to_string(), field_like(ty)?))
    };
    fields.iter().enumerate().try_fold(builder, add)?.build().ok()
}

fn field_like(ty: &LlvmType) -> Option<Type> {
    use LlvmType::{Array, Double, Float, Half, Integer, PackedStruct, Pointer, Struct};

    Some(match ty {
        Integer(1) => Type::Bool,
        Integer(8) => Type::U8,
        Integer(16) => Type::U16,
        Integer(32) => Type::U32,
        Integer(64) => Type::U64,
        Integer(128) => Type::U128,
        Half => Type::F16,
        Float | Double | Pointer(0) => ty.clone().into(),
        Array(length, element) => Type::Array(Box::new(field_like(element)?), *length),
        // Inside a struct, one of a single field is that field, and so takes no level of nesting.
        Struct(fields) if fields.len() == 1 => field_like(&fields[0])?,
        Struct(_) | PackedStruct(_) => struct_like(ty)?,
        _ => return None,
    })
}
