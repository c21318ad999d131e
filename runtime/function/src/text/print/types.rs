//! Prints LLVM's types, and those of definitions.

use core::fmt::{self, Display, Formatter};

use super::{Quoted, join};
use crate::ir::{Aggregate, LlvmType, OpenType, Signature, Size, Type};
use crate::text::words::TYPE_WORDS;

impl Display for LlvmType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(bits) => write!(f, "i{bits}"),
            Self::Pointer(0) => f.write_str("ptr"),
            Self::Pointer(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Self::ScalableVector(count, element) => write!(f, "<vscale x {count} x {element}>"),
            Self::Array(count, element) => write!(f, "[{count} x {element}]"),
            Self::Struct(fields) => write_struct(f, fields, false),
            Self::PackedStruct(fields) => write_struct(f, fields, true),
            Self::Target(ty) => write_target(f, &ty.name, &ty.types, &ty.numbers),
            _ => TYPE_WORDS
                .iter()
                .filter(|row| row.0 == *self)
                .try_for_each(|row| f.write_str(row.1)),
        }
    }
}

impl Display for OpenType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(ty) => ty.fmt(f),
            Self::Source(ty) => ty.fmt(f),
            Self::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Self::ScalableVector(count, element) => write!(f, "<vscale x {count} x {element}>"),
            Self::Array(count, element) => write!(f, "[{count} x {element}]"),
            Self::Struct(fields) => write_struct(f, fields, false),
            Self::PackedStruct(fields) => write_struct(f, fields, true),
            Self::Target(name, types, numbers) => write_target(f, name, types, numbers),
        }
    }
}

fn write_struct(f: &mut Formatter<'_>, fields: &[impl Display], is_packed: bool) -> fmt::Result {
    let (open, close) = if is_packed { ("<{", "}>") } else { ("{", "}") };
    let space = if fields.is_empty() { "" } else { " " };
    write!(f, "{open}{space}")?;
    join(f, ", ", fields)?;
    write!(f, "{space}{close}")
}

fn write_target(
    f: &mut Formatter<'_>,
    name: &str,
    types: &[impl Display],
    numbers: &[impl Display],
) -> fmt::Result {
    write!(f, "target({}", Quoted(name))?;
    types.iter().try_for_each(|ty| write!(f, ", {ty}"))?;
    numbers.iter().try_for_each(|number| write!(f, ", {number}"))?;
    f.write_str(")")
}

impl Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(number) => number.fmt(f),
            Self::Of(ty) => write!(f, "size_of({ty})"),
            Self::AlignOf(ty) => write!(f, "align_of({ty})"),
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Llvm(ty) => write!(f, "llvm({ty})"),
            Self::Deferred(ty) => write!(f, "llvm({ty})"),
            Self::Aggregate(aggregate) => aggregate.fmt(f),
            Self::Array(element, length) => write!(f, "[{element}; {length}]"),
            Self::Complex(part) => write!(f, "complex({part})"),
            Self::Callback(signature) => signature.fmt(f),
            _ => Self::NAMED
                .iter()
                .filter(|row| row.0 == *self)
                .try_for_each(|row| f.write_str(row.1)),
        }
    }
}

/// Its name.
impl Display for Aggregate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// As the type of a callback: `fn(ptr, usize) -> bool`.
impl Display for Signature {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parameters = self.parameters.iter().map(|ty| -> &dyn Display { ty });
        f.write_str("fn(")?;
        join(f, ", ", parameters.chain(self.is_variadic.then_some::<&dyn Display>(&"...")))?;
        match &self.result {
            Type::Void => f.write_str(")"),
            result => write!(f, ") -> {result}"),
        }
    }
}
