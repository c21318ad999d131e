//! What a printer does with the attributes and types that a value holds.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::Printer;
use super::aliases::Names;
use super::read_back::Stubs;
use crate::value::definition::{Erased, is_type};
use crate::value::node::{Node, digest};
use crate::{Attribute, Definition, Part, Type, Visitor};

/// Stands in a text for a value that is kept beside it. No UTF-8 has this byte.
pub(crate) const HOLE: u8 = 0xFF;

/// `Debug` stops after this many bytes, since what is shared can be too large to write out.
const MOST_DEBUG_BYTES: usize = 1 << 16;

/// What a printer writes in place of a nested value.
pub(super) enum Mode {
    /// Nothing, once the text has this many bytes.
    Limit(usize),
    /// A [`HOLE`] for each large value, which it adds to this list.
    Holes(Vec<Part>),
    /// A [`HOLE`] for each value that an IR library prints, which it adds to this list.
    Outline(Vec<Part>),
    Stubs(Stubs),
    Aliases(Names),
}

/// Where a nested value stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Full,
    /// A parameter whose `#dialect.name` is left out.
    Stripped,
    /// A location in another, or what an alias in opaque text stood for.
    Inner,
}

/// A value that is about to be printed.
#[derive(Clone, Copy)]
pub(crate) struct Nested<'a> {
    pub(super) value: &'a dyn Erased,
    /// `None` if it is a field, and no handle holds it.
    node: Option<&'a Arc<Node>>,
    pub(super) is_type: bool,
}

impl<'a> From<&'a Attribute> for Nested<'a> {
    #[inline]
    fn from(attribute: &'a Attribute) -> Self {
        Self { value: attribute.erased(), node: Some(&attribute.0), is_type: false }
    }
}

impl<'a> From<&'a Type> for Nested<'a> {
    #[inline]
    fn from(ty: &'a Type) -> Self {
        Self { value: ty.erased(), node: ty.node(), is_type: true }
    }
}

impl<'a> From<&'a Part> for Nested<'a> {
    fn from(part: &'a Part) -> Self {
        Self { value: part.erased(), node: part.node(), is_type: part.as_type().is_some() }
    }
}

impl<'a> Nested<'a> {
    #[inline]
    pub(crate) fn of<T: Definition>(value: &'a T) -> Self {
        Self { value, node: None, is_type: is_type::<T>() }
    }

    pub(super) fn to_part(self) -> Part {
        let copy = || self.value.visit_copy(&mut Visitor::default());
        Part::of(self.node.map_or_else(copy, Arc::clone), self.is_type)
    }

    pub(super) fn is_large(self) -> bool {
        self.node.is_some_and(|node| node.is_large())
    }

    pub(crate) fn digest(self) -> usize {
        self.node.map_or_else(|| digest(self.value), |node| node.digest())
    }

    pub(super) fn is(self, part: &Part) -> bool {
        match (self.node, part.node()) {
            (Some(own), Some(other)) => own.equals(other),
            _ => self.value.equals(part.erased()),
        }
    }

    /// Writes the text, or with a precision as in `{:.80}` the start of it.
    pub(crate) fn display(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(limit) = f.precision() {
            return f.write_str(&self.excerpt(limit));
        }
        let mut printer = Printer::new();
        printer.write_out(self);
        f.write_str(&printer.finish())
    }

    pub(crate) fn debug(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.excerpt(MOST_DEBUG_BYTES))
    }

    /// The text. One of more than `limit` bytes is cut there, and ends in `...`.
    pub(crate) fn excerpt(self, limit: usize) -> String {
        let mut printer = Printer::with_mode(Mode::Limit(limit));
        printer.write_out(self);
        let mut text = printer.finish();
        if text.len() > limit {
            text.truncate((0..=limit).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0));
            text += "...";
        }
        text
    }

    /// The text with a [`HOLE`] for each large value in it, and those values.
    pub(crate) fn with_holes(self) -> (Vec<u8>, Vec<Part>) {
        let mut printer = Printer::with_mode(Mode::Holes(Vec::new()));
        printer.write_out(self);
        match printer.mode.map(|mode| *mode) {
            Some(Mode::Holes(parts)) => (printer.out, parts),
            _ => unreachable!("a printer keeps its mode"),
        }
    }
}

/// What the `Display` of a generated attribute or type calls.
pub fn display<T: Definition>(value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    Nested::of(value).display(f)
}

impl Printer {
    pub(super) fn with_mode(mode: Mode) -> Self {
        Self { mode: Some(Box::new(mode)), ..Self::new() }
    }

    /// Whether the text is only to be hashed, and so must not depend on what came before it.
    pub(crate) fn is_for_hashing(&self) -> bool {
        matches!(self.mode.as_deref(), Some(Mode::Holes(_)))
    }

    /// Whether the text is to be parsed again, unlike that for a message or a hash.
    pub(super) fn is_for_reading(&self) -> bool {
        !matches!(self.mode.as_deref(), Some(Mode::Limit(_) | Mode::Holes(_)))
    }

    /// Lets the mode write something in place of the value, and tells whether it did.
    #[inline]
    pub(crate) fn substitutes(&mut self, nested: Nested<'_>, place: Place) -> bool {
        self.mode.is_some() && self.substitute(nested, place)
    }

    #[cold]
    fn substitute(&mut self, nested: Nested<'_>, place: Place) -> bool {
        match self.mode.as_deref_mut() {
            Some(Mode::Limit(limit)) => self.out.len() > *limit,
            Some(Mode::Holes(parts)) if nested.is_large() => {
                parts.push(nested.to_part());
                self.out.push(HOLE);
                true
            }
            Some(Mode::Outline(_)) => self.leave_hole(nested, place),
            Some(Mode::Stubs(_)) => self.print_stub(nested, place),
            Some(Mode::Aliases(_)) => self.print_alias(nested, place),
            Some(Mode::Holes(_)) | None => false,
        }
    }
}
