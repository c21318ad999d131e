//! The attributes and types of dialects that are not registered, kept as text.

use alloc::string::String;

use super::TypedAttr;
use super::scalars::typed_attributes;
use crate::value::opaque_text::OpaqueText;
use crate::{Printer, Type};

/// An attribute of an unregistered dialect, which
/// [`Context::allow_unregistered`](crate::Context::allow_unregistered) lets through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueAttr {
    dialect: String,
    text: OpaqueText,
    ty: Type,
}

builtin!(
    OpaqueAttr: Attribute, "opaque", "an attribute of an unregistered dialect", TypedAttr;
    holds text ty
);
typed_attributes!(OpaqueAttr);

impl OpaqueAttr {
    pub(crate) fn from_parts(dialect: &str, text: OpaqueText, ty: Option<Type>) -> Self {
        Self { dialect: dialect.into(), text, ty: ty.unwrap_or(Type::NONE) }
    }

    /// The dialect's name.
    pub fn dialect(&self) -> &str {
        &self.dialect
    }

    /// The mnemonic and the body, as they were written but with aliases written out.
    pub fn text(&self) -> String {
        self.text.written_out()
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.print_opaque(false, &self.dialect, |printer| self.text.print(printer));
        printer.print_trailing_type(&self.ty);
    }
}

/// A type of an unregistered dialect, which
/// [`Context::allow_unregistered`](crate::Context::allow_unregistered) lets through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType {
    dialect: String,
    text: OpaqueText,
}

builtin!(OpaqueType: Type, "opaque", "a type of an unregistered dialect"; holds text);

impl OpaqueType {
    pub(crate) fn from_parts(dialect: &str, text: OpaqueText) -> Self {
        Self { dialect: dialect.into(), text }
    }

    /// The dialect's name.
    pub fn dialect(&self) -> &str {
        &self.dialect
    }

    /// The mnemonic and the body, as they were written but with aliases written out.
    pub fn text(&self) -> String {
        self.text.written_out()
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.print_opaque(true, &self.dialect, |printer| self.text.print(printer));
    }
}
