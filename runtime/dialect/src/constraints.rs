//! The functions that generated code calls to test ODS constraints such as `AnyFloat` or `I32`.
//!
//! Each test is false, and each number is `None`, for a value of a kind that it does not apply to.

use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::RangeBounds;

use crate::builtin::{
    ArrayAttr, ComplexType, DYNAMIC, DenseArrayAttr, FloatAttr, IntegerAttr, IntegerType,
    MemRefType, OpaqueAttr, OpaqueType, ShapedType, Signedness, StridedLayoutAttr, TupleType,
    TypeAttr, TypedAttr, VectorType,
};
use crate::error::error;
use crate::value::parser::is_identifier_byte;
use crate::{Attribute, Enum, Error, FloatKind, Info, Integer, Type};

/// Fails, with the constraint's summary, unless the parameter's value passes the test.
pub fn constrain<T: Display>(
    value: &T,
    name: &str,
    summary: &str,
    test: fn(&T) -> bool,
) -> Result<(), Error> {
    if test(value) {
        Ok(())
    } else {
        Err(error!("`{name}` must be {summary}, and is `{value:.200}`"))
    }
}

/// Whether it is this dialect's attribute of this mnemonic, whichever Rust type holds it.
pub fn is_attribute_named(attribute: &Attribute, dialect: &str, mnemonic: &str) -> bool {
    match attribute.downcast_ref::<OpaqueAttr>() {
        Some(opaque) => opaque.dialect() == dialect && starts_with_word(&opaque.text(), mnemonic),
        None => is_named(attribute.info(), dialect, mnemonic),
    }
}

/// As [`is_attribute_named`], for a type.
pub fn is_type_named(ty: &Type, dialect: &str, mnemonic: &str) -> bool {
    match ty.downcast_ref::<OpaqueType>() {
        Some(opaque) => opaque.dialect() == dialect && starts_with_word(&opaque.text(), mnemonic),
        None => is_named(ty.info(), dialect, mnemonic),
    }
}

fn is_named(info: &Info, dialect: &str, mnemonic: &str) -> bool {
    info.mnemonic() == mnemonic && info.dialect() == dialect
}

fn starts_with_word(text: &str, word: &str) -> bool {
    let rest = text.trim_start().strip_prefix(word);
    rest.is_some_and(|rest| !rest.bytes().next().is_some_and(is_identifier_byte))
}

/// Whether it has a type that passes the test.
pub fn has_type(attribute: &Attribute, test: fn(&Type) -> bool) -> bool {
    let ty = attribute.ty().or_else(|| attribute.cast::<dyn TypedAttr>().map(TypedAttr::ty));
    ty.as_ref().is_some_and(test)
}

/// Whether it is a type that passes the test.
pub fn holds_type(attribute: &Attribute, test: fn(&Type) -> bool) -> bool {
    attribute.downcast_ref().map(TypeAttr::value).is_some_and(test)
}

/// Whether it is a shaped or a complex type whose element type passes the test.
pub fn has_elements(ty: &Type, test: fn(&Type) -> bool) -> bool {
    shaped(ty).is_some_and(|shaped| test(&shaped.element_type()))
        || ty.downcast_ref().map(ComplexType::element_type).is_some_and(test)
}

/// Whether it is an array whose items all pass the test.
pub fn has_items(array: &Attribute, test: fn(&Attribute) -> bool) -> bool {
    items(array).is_some_and(|items| items.iter().all(test))
}

/// Whether it is an array whose item at `index` passes the test.
pub fn has_item(array: &Attribute, index: usize, test: fn(&Attribute) -> bool) -> bool {
    items(array).is_some_and(|items| items.get(index).is_some_and(test))
}

/// Whether it is a tuple whose types all pass the test.
pub fn has_members(ty: &Type, test: fn(&Type) -> bool) -> bool {
    ty.downcast_ref::<TupleType>().is_some_and(|tuple| tuple.types().iter().all(test))
}

/// As [`has_members`], with each tuple inside it replaced by its types.
pub fn has_leaves(ty: &Type, test: fn(&Type) -> bool) -> bool {
    // A replace goes through a shared tuple once, and does not look into what it has replaced.
    let mut passes = ty.is::<TupleType>();
    _ = ty.replace_types(|inner| {
        passes &= inner.is::<TupleType>() || test(inner);
        (!inner.is::<TupleType>()).then(|| inner.clone())
    });
    passes
}

/// Whether it is `index`, or the float type of this name.
pub fn is_spelt(ty: &Type, name: &str) -> bool {
    match ty.downcast_ref::<FloatKind>() {
        Some(kind) => kind.name() == name,
        None => name == "index" && *ty == Type::INDEX,
    }
}

/// Whether it is a signless integer of this width, and a value of `E`.
pub fn is_case<E: Enum>(attribute: &Attribute, width: u32) -> bool {
    attribute.ty().is_some_and(|ty| is_integer(&ty, Some("i"), Some(width)))
        && unsigned(attribute).and_then(|value| E::from_bits(value as u64)).is_some()
}

/// Whether it is an integer type with this prefix and this width, where they are given.
pub fn is_integer(ty: &Type, prefix: Option<&str>, width: Option<u32>) -> bool {
    ty.downcast_ref::<IntegerType>().is_some_and(|integer| {
        let own = match integer.signedness() {
            Signedness::Signless => "i",
            Signedness::Signed => "si",
            Signedness::Unsigned => "ui",
        };
        prefix.is_none_or(|prefix| prefix == own)
            && width.is_none_or(|width| width == integer.width())
    })
}

/// Whether there is a number, and it is in the range.
pub fn is_within(number: Option<i128>, range: impl RangeBounds<i128>) -> bool {
    number.is_some_and(|number| range.contains(&number))
}

/// The number of dimensions.
pub fn rank(ty: &Type) -> Option<i128> {
    Some(shape(ty)?.len() as i128)
}

/// The number of elements of a static shape.
pub fn element_count(ty: &Type) -> Option<i128> {
    shaped(ty)?.element_count().map(i128::from)
}

/// The size of a dimension. A negative index counts from the end.
pub fn dimension(ty: &Type, index: i64) -> Option<i128> {
    let shape = shape(ty)?;
    let index = if index < 0 { index + shape.len() as i64 } else { index };
    shape.get(usize::try_from(index).ok()?).copied().map(i128::from)
}

/// The bits of an integer in two's complement, whatever the sign of its type.
pub fn signed(attribute: &Attribute) -> Option<i128> {
    reinterpreted(attribute, true)
}

/// The bits of an integer without a sign.
pub fn unsigned(attribute: &Attribute) -> Option<i128> {
    reinterpreted(attribute, false)
}

/// The number of items in an array.
pub fn length(array: &Attribute) -> Option<i128> {
    let plain = array.downcast_ref::<ArrayAttr>().map(|array| array.len());
    Some(plain.or_else(|| array.downcast_ref().map(DenseArrayAttr::len))? as i128)
}

/// Whether the number of its dimensions is known.
pub fn has_rank(ty: &Type) -> bool {
    shape(ty).is_some()
}

/// Whether the size of each dimension is known.
pub fn has_static_shape(ty: &Type) -> bool {
    shape(ty).is_some_and(|shape| !shape.contains(&DYNAMIC))
}

/// Whether it is a `memref` with the default layout or a `strided` one.
pub fn has_strides(ty: &Type) -> bool {
    let layout = ty.downcast_ref().map(MemRefType::layout);
    layout.is_some_and(|layout| layout.is_none_or(Attribute::is::<StridedLayoutAttr>))
}

/// Whether it is a vector with a scalable dimension.
pub fn is_any_scalable(ty: &Type) -> bool {
    scalable(ty).contains(&true)
}

/// Whether it is a vector whose dimensions are all scalable, and has some.
pub fn is_all_scalable(ty: &Type) -> bool {
    is_any_scalable(ty) && !scalable(ty).contains(&false)
}

/// Whether it is a vector whose last dimension is scalable.
pub fn is_last_scalable(ty: &Type) -> bool {
    scalable(ty).last() == Some(&true)
}

/// Whether it is a vector with a scalable dimension before the last.
pub fn is_leading_scalable(ty: &Type) -> bool {
    scalable(ty).split_last().is_some_and(|(_, leading)| leading.contains(&true))
}

/// Whether it is an integer with exactly one bit set.
pub fn has_one_bit(attribute: &Attribute) -> bool {
    let count = |bytes: &[u8]| bytes.iter().map(|byte| u64::from(byte.count_ones())).sum::<u64>();
    bits(attribute).is_some_and(|(bytes, _)| count(&bytes) == 1)
}

/// Whether it is an array of numbers in which none is less than the one before it.
pub fn is_sorted(array: &Attribute) -> bool {
    items(array).is_some_and(|items| items.is_sorted_by_key(magnitude))
}

/// Whether it is an array of numbers in which none equals the one before it.
pub fn has_no_repeats(array: &Attribute) -> bool {
    items(array).is_some_and(|items| items.is_sorted_by(|a, b| magnitude(a) != magnitude(b)))
}

/// A key that orders the items of one dense array. They are all booleans, all integers or all
/// floats.
fn magnitude(item: &Attribute) -> (Option<bool>, Option<i128>, Option<f64>) {
    let float = item.downcast_ref::<FloatAttr>().map(|float| float.value().to_f64());
    (item.as_bool(), signed(item), float)
}

fn items(array: &Attribute) -> Option<Vec<Attribute>> {
    let plain = array.downcast_ref::<ArrayAttr>().map(|array| array.to_vec());
    plain.or_else(|| Some(array.downcast_ref::<DenseArrayAttr>()?.attributes().collect()))
}

fn shaped(ty: &Type) -> Option<&dyn ShapedType> {
    ty.cast::<dyn ShapedType>().map(|shaped| shaped as &dyn ShapedType)
}

fn shape(ty: &Type) -> Option<&[i64]> {
    shaped(ty).filter(|shaped| shaped.has_rank()).map(ShapedType::shape)
}

/// For each dimension of a vector, whether it is scalable.
fn scalable(ty: &Type) -> Vec<bool> {
    let flags = |vector: &VectorType| {
        (0..vector.shape().len()).map(|index| vector.is_scalable(index)).collect()
    };
    ty.downcast_ref().map(flags).unwrap_or_default()
}

/// The little-endian bytes of an integer, and its width.
fn bits(attribute: &Attribute) -> Option<(Vec<u8>, u32)> {
    const INDEX_WIDTH: u32 = 64;
    let (integer, mut bytes) = (attribute.downcast_ref::<IntegerAttr>()?, Vec::new());
    let width = integer.ty().downcast_ref::<IntegerType>().map_or(INDEX_WIDTH, |ty| ty.width());
    integer.value().append_le_bytes(width, &mut bytes);
    Some((bytes, width))
}

/// A value beyond `i128` compares with each bound of a constraint as the nearest `i128` does.
fn reinterpreted(attribute: &Attribute, is_signed: bool) -> Option<i128> {
    let (bytes, width) = bits(attribute)?;
    let value = Integer::from_le_bytes(&bytes, width, is_signed);
    Some(value.to_i128().unwrap_or(if value.is_negative() { i128::MIN } else { i128::MAX }))
}
