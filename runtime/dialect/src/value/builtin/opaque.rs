//! The attributes and types of dialects that are not registered, kept as text.

use alloc::string::String;

use super::TypedAttr;
use super::scalars::typed_attributes;
use crate::value::parser::Registry;
use crate::{Parser, Printer, Type, Visit, Visitor};

/// An attribute of an unregistered dialect, which
/// [`Context::allow_unregistered`](crate::Context::allow_unregistered) lets through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueAttr {
    dialect: String,
    text: String,
    ty: Type,
}

builtin!(
    OpaqueAttr: Attribute, "opaque", "an attribute of an unregistered dialect", TypedAttr;
    visited by visit_fields
);
typed_attributes!(OpaqueAttr);

impl OpaqueAttr {
    pub(crate) fn from_parts(dialect: &str, text: String, ty: Option<Type>) -> Self {
        Self { dialect: dialect.into(), text, ty: ty.unwrap_or(Type::NONE) }
    }

    /// The dialect's name.
    pub fn dialect(&self) -> &str {
        &self.dialect
    }

    /// The mnemonic and the body, as they were written.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn visit_fields(&mut self, visitor: &mut Visitor) {
        visitor.mark_opaque();
        self.ty.visit(visitor);
    }

    fn print_to(&self, printer: &mut Printer) {
        print_symbol(false, &self.dialect, &self.text, printer);
        printer.print_trailing_type(&self.ty);
    }
}

/// A type of an unregistered dialect, which
/// [`Context::allow_unregistered`](crate::Context::allow_unregistered) lets through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType {
    dialect: String,
    text: String,
}

builtin!(OpaqueType: Type, "opaque", "a type of an unregistered dialect"; visited by visit_fields);

impl OpaqueType {
    pub(crate) fn from_parts(dialect: &str, text: String) -> Self {
        Self { dialect: dialect.into(), text }
    }

    /// The dialect's name.
    pub fn dialect(&self) -> &str {
        &self.dialect
    }

    /// The mnemonic and the body, as they were written.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn visit_fields(&self, visitor: &mut Visitor) {
        visitor.mark_opaque();
    }

    fn print_to(&self, printer: &mut Printer) {
        print_symbol(true, &self.dialect, &self.text, printer);
    }
}

fn print_symbol(is_type: bool, dialect: &str, text: &str, printer: &mut Printer) {
    let start = printer.open_symbol(is_type, dialect);
    printer.write(text);
    let ends_early =
        |open: usize| Parser::new(&Registry::default(), text).group_end(open) != Ok(text.len());
    // In these two cases MLIR prints a form that it cannot read back, so attrgen uses the other.
    if text.find('<').is_some_and(ends_early) {
        printer.bracket_symbol(start);
    } else if !text.ends_with('-') {
        printer.close_symbol(start);
    }
}
