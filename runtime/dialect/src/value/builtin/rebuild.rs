//! Passes a builtin whose parts were replaced through its constructor, which checks it.

use alloc::vec::Vec;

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
    match (old, new) {
        (Part::Attribute(old), Part::Attribute(new)) => {
            rebuilt_attribute(old, new).map(Part::Attribute)
        }
        (_, Part::Type(new)) => rebuilt_type(new).map(Part::Type),
        (_, new) => Ok(new),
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

fn rebuilt_attribute(old: &Attribute, new: Attribute) -> Result<Attribute, Error> {
    let ty = new.ty().unwrap_or(Type::NONE);
    Ok(if old.is::<IntegerAttr>() || old.is::<FloatAttr>() {
        retyped(old, &ty)?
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
        let contents = |ty: &Type| {
            ty.cast::<dyn ShapedType>()
                .map(|shaped| (shaped.element_type(), shaped.element_count()))
        };
        if contents(&ty) != contents(&resource.ty()) {
            return Err(error!(
                "the data of a `dense_resource` cannot be converted to `{ty:.200}`"
            ));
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

/// The same number in another type. An integer must keep its value, with `true` as 1. A float is
/// rounded, and must stay in the range of the type.
fn retyped(number: &Attribute, ty: &Type) -> Result<Attribute, Error> {
    let misfit = || error!("`{number:.200}` does not fit `{ty:.200}`");
    let value_of =
        |it: &IntegerAttr| it.as_bool().map_or(it.value().clone(), |it| u8::from(it).into());
    if let Some(old) = number.downcast_ref::<IntegerAttr>() {
        let new = IntegerAttr::new(ty.clone(), value_of(old))?;
        if value_of(&new) == value_of(old) { Ok(new.into()) } else { Err(misfit()) }
    } else if let Some(old) = number.downcast_ref().map(FloatAttr::value) {
        let new = FloatAttr::new(ty.clone(), old)?;
        if old.fits(new.value().kind()) { Ok(new.into()) } else { Err(misfit()) }
    } else if let (Some(pair), Some(complex)) =
        (number.downcast_ref::<ArrayAttr>(), ty.downcast_ref::<ComplexType>())
    {
        Ok(ArrayAttr::new(all_retyped(&mut pair.iter().cloned(), complex.element_type())?).into())
    } else {
        Err(error!("`{number:.200}` cannot be given the type `{ty:.200}`"))
    }
}
