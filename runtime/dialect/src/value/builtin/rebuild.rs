//! Passes a builtin whose parts were replaced through its constructor, which checks it.

use alloc::vec::Vec;
use core::any::Any;

use super::dense::StaticShape;
use super::{
    ArrayAttr, ComplexType, DenseArrayAttr, DenseElementsAttr, DenseResourceElementsAttr,
    DenseStringElementsAttr, ElementsAttr, FloatAttr, IntegerAttr, LocationAttr, MemRefType,
    RankedTensorType, ShapedType, SparseElementsAttr, TypedAttr, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
use crate::error::error;
use crate::{Attribute, Error, Part, Type};

/// `new` is a copy of `old` with other parts, which may not suit the rest of it.
pub(crate) fn rebuilt(old: &Part, new: Part) -> Result<Part, Error> {
    match new {
        Part::Type(new) => rebuilt_type(new).map(Part::Type),
        Part::Attribute(new) => rebuilt_attribute(old.erased(), new).map(Part::Attribute),
    }
}

fn rebuilt_type(ty: Type) -> Result<Type, Error> {
    if let Some(complex) = ty.downcast_ref::<ComplexType>() {
        ComplexType::new(complex.element_type().clone())?;
    } else if let Some(vector) = ty.downcast_ref::<VectorType>() {
        VectorType::new(Vec::new(), vector.element_type())?;
    } else if let Some(tensor) = ty.downcast_ref::<RankedTensorType>() {
        UnrankedTensorType::new(tensor.element_type())?;
    } else if let Some(tensor) = ty.downcast_ref::<UnrankedTensorType>() {
        UnrankedTensorType::new(tensor.element_type())?;
    } else if let Some(old) = ty.downcast_ref::<MemRefType>() {
        let mut new = MemRefType::new(old.shape().to_vec(), old.element_type())?;
        if let Some(layout) = old.layout() {
            new = new.with_layout(layout.clone())?;
        }
        if let Some(space) = old.memory_space() {
            new = new.with_memory_space(space.clone())?;
        }
        return Ok(new.into());
    } else if let Some(old) = ty.downcast_ref::<UnrankedMemRefType>() {
        let mut new = UnrankedMemRefType::new(old.element_type())?;
        if let Some(space) = old.memory_space() {
            new = new.with_memory_space(space.clone())?;
        }
        return Ok(new.into());
    }
    Ok(ty)
}

fn rebuilt_attribute(old: &dyn Any, new: Attribute) -> Result<Attribute, Error> {
    let ty = new.ty().unwrap_or(Type::NONE);
    Ok(if old.is::<IntegerAttr>() || old.is::<FloatAttr>() {
        retyped(&new, &ty)?
    } else if let Some(dense) = old.downcast_ref::<DenseElementsAttr>() {
        let element_type = StaticShape::of(&ty)?.element_type;
        if element_type == *dense.element_type() {
            return Ok(DenseElementsAttr::from_checked_bytes(ty, dense.as_bytes().to_vec())?.into());
        }
        let stored = if dense.is_splat() { 1 } else { usize::MAX };
        let values = all_retyped(&mut dense.attributes().take(stored), &element_type)?;
        DenseElementsAttr::from_attributes(ty, &values)?.into()
    } else if let (Some(old), Some(new)) =
        (old.downcast_ref::<DenseArrayAttr>(), new.downcast_ref::<DenseArrayAttr>())
    {
        let values = all_retyped(&mut old.attributes(), new.element_type())?;
        DenseArrayAttr::from_attributes(new.element_type().clone(), &values)?.into()
    } else if let Some(dense) = new.downcast_ref::<DenseStringElementsAttr>() {
        DenseStringElementsAttr::new(ty, dense.strings().to_vec())?.into()
    } else if let Some(resource) = old.downcast_ref::<DenseResourceElementsAttr>() {
        // Its bytes are elsewhere, and would be read as other numbers.
        let elements = |ty: &Type| ty.cast::<dyn ShapedType>().map(ShapedType::element_type);
        if elements(&ty) != elements(&resource.ty()) {
            return Err(error!("the data of a `dense_resource` cannot be converted to `{ty}`"));
        }
        new
    } else if let Some(sparse) = new.downcast_ref::<SparseElementsAttr>() {
        SparseElementsAttr::new(sparse.ty(), sparse.indices().clone(), sparse.values().clone())?
            .into()
    } else if let Some(LocationAttr::Fused { locations, metadata }) = new.downcast_ref() {
        LocationAttr::fused(locations.clone(), metadata.clone()).into()
    } else {
        new
    })
}

fn all_retyped(
    values: &mut dyn Iterator<Item = Attribute>,
    ty: &Type,
) -> Result<Vec<Attribute>, Error> {
    let mut all = Vec::new();
    for value in values {
        all.push(retyped(&value, ty)?);
    }
    Ok(all)
}

/// The same number in another type. An integer must fit, and a float is rounded.
fn retyped(number: &Attribute, ty: &Type) -> Result<Attribute, Error> {
    if let Some(integer) = number.downcast_ref::<IntegerAttr>() {
        Ok(IntegerAttr::new(ty.clone(), integer.value().clone())?.into())
    } else if let Some(float) = number.downcast_ref::<FloatAttr>() {
        Ok(FloatAttr::new(ty.clone(), float.value())?.into())
    } else if let (Some(pair), Some(complex)) =
        (number.downcast_ref::<ArrayAttr>(), ty.downcast_ref::<ComplexType>())
    {
        Ok(ArrayAttr::new(all_retyped(&mut pair.iter().cloned(), complex.element_type())?).into())
    } else {
        Err(error!("`{number}` cannot be given the type `{ty}`"))
    }
}
