//! The functions that generated code calls to test ODS constraints such as `AnyFloat` or `I32`.

use core::fmt::Display;

use crate::builtin::{IntegerAttr, IntegerType, ShapedType, Signedness};
use crate::error::error;
use crate::{Attribute, Enum, Error, FloatKind, Type};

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

/// Whether it is a shaped type whose element type passes the test.
pub fn has_elements(ty: &Type, test: fn(&Type) -> bool) -> bool {
    ty.cast::<dyn ShapedType>().is_some_and(|shaped| test(&shaped.element_type()))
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
    let value = attribute.downcast_ref::<IntegerAttr>().and_then(|each| each.value().to_i128());
    attribute.ty().is_some_and(|ty| is_integer(&ty, Some("i"), Some(width)))
        && value.and_then(|value| E::from_bits((value & ((1 << width) - 1)) as u64)).is_some()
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
