//! Whether a Rust type may stand in for a table's: it has the same layout and the same scalars, so
//! that every ABI passes it in the same way.

use core::ffi::{c_char, c_int, c_long, c_uint, c_ulong};

use super::abi_type::{AbiType, Description, Form};
use crate::table::{Fields, Spelling};
use crate::text::equal;

/// C's scalars, and what each is on the target being compiled for.
const C_SCALARS: &[(&str, &str)] = &[
    ("c_char", c_char::TYPE),
    ("c_int", c_int::TYPE),
    ("c_uint", c_uint::TYPE),
    ("c_long", c_long::TYPE),
    ("c_ulong", c_ulong::TYPE),
];

/// The word for a type, with Rust's name for a scalar of C.
pub(super) const fn in_rust(word: &str) -> &str {
    let mut rows = C_SCALARS;
    while let [(in_c, in_rust), rest @ ..] = rows {
        if equal(word, in_c) {
            return in_rust;
        }
        rows = rest;
    }
    word
}

/// A type that is no array, from either side.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Spelt(Spelling<'static>),
    Derived { is_union: bool, layout: (u64, u64), fields: &'static [(usize, usize, Description)] },
}

/// So many values of one type, from an offset on.
#[derive(Clone, Copy)]
struct Run {
    offset: u64,
    element: Shape,
    count: u64,
}

/// The fields that are still to be read.
enum Runs {
    Spelt(Fields<'static>),
    Derived(&'static [(usize, usize, Description)]),
}

impl Runs {
    const fn next(&mut self) -> Option<Run> {
        match self {
            Self::Spelt(fields) => match fields.next() {
                Some((offset, element, count)) => {
                    Some(Run { offset, element: Shape::Spelt(element), count })
                }
                None => None,
            },
            Self::Derived(fields) => {
                while let [(offset, size, description), rest @ ..] = *fields {
                    *fields = rest;
                    let (mut element, mut count) = (description, 1);
                    while let Form::Array(inner, length) = element.form {
                        (element, count) = (inner, count * length);
                    }
                    if *size > 0 {
                        return Some(Run {
                            offset: *offset as u64,
                            element: Shape::of(element),
                            count,
                        });
                    }
                }
                None
            }
        }
    }
}

impl Shape {
    pub(super) const fn of(description: &Description) -> Self {
        match description.form {
            Form::Derived { is_union, layout, fields } => {
                Self::Derived { is_union, layout, fields }
            }
            Form::Spelt => Self::Spelt(Spelling::new(description.word)),
            Form::Unknown | Form::Array(..) => Self::Spelt(Spelling::new("")),
        }
    }

    pub(super) const fn travels_as(self, other: Self) -> bool {
        self.agrees_with(other) && self.is_one_float() == other.is_one_float()
    }

    /// Whether it is a float inside structs of one field. s390x passes that as a float, but an
    /// array of one float as an integer.
    const fn is_one_float(self) -> bool {
        let is_array = match self {
            Self::Spelt(spelling) if !spelling.is_aggregate() => {
                return equal(spelling.name(), "f32") || equal(spelling.name(), "f64");
            }
            Self::Spelt(spelling) => spelling.holds_array(),
            Self::Derived { fields, .. } => {
                matches!(Description::transparent(fields).form, Form::Array(..))
            }
        };
        let mut runs = self.runs();
        match (runs.next(), runs.next()) {
            (Some(only), None) => self.is_struct() && !is_array && only.element.is_one_float(),
            _ => false,
        }
    }

    const fn agrees_with(self, other: Self) -> bool {
        let (Some((size, align)), Some(others)) = (self.layout(), other.layout()) else {
            return false;
        };
        if let (Self::Spelt(one), Self::Spelt(other)) = (self, other)
            && !one.is_aggregate()
        {
            return equal(in_rust(one.name()), in_rust(other.name()));
        }
        // Arm's ABIs go by the alignment that the fields give, without the type's own `align`.
        if size != others.0 || align != others.1 || self.fields_align() != other.fields_align() {
            return false;
        }
        if self.is_union() && other.is_union() {
            return self.has_members_of(other) && other.has_members_of(self);
        }
        self.is_struct() && other.is_struct() && self.lies_in(other, 0) && other.lies_in(self, 0)
    }

    /// Whether another struct has each scalar and each union of this one, from an offset on. The
    /// two may group them in other ways.
    const fn lies_in(self, whole: Self, start: u64) -> bool {
        let mut runs = self.runs();
        while let Some(Run { offset, element, count }) = runs.next() {
            let (size, mut index) = (element.size(), 0);
            while index < count {
                let at = start + offset + index * size;
                index += match whole.count_at(at, element) {
                    0 if element.is_struct() && element.lies_in(whole, at) => 1,
                    0 => return false,
                    found => found,
                };
            }
        }
        true
    }

    /// How many values like `wanted` stand one after the other at an offset of this struct.
    const fn count_at(self, at: u64, wanted: Self) -> u64 {
        let mut runs = self.runs();
        while let Some(Run { offset, element, count }) = runs.next() {
            let size = element.size();
            if at < offset || at >= offset + size * count {
                continue;
            }
            let (index, inside) = ((at - offset) / size, (at - offset) % size);
            if inside == 0 && element.agrees_with(wanted) {
                return count - index;
            }
            return if element.is_struct() { element.count_at(inside, wanted) } else { 0 };
        }
        0
    }

    /// Whether this union has a member like each of the other's.
    const fn has_members_of(self, other: Self) -> bool {
        let mut wanted = other.runs();
        'members: while let Some(member) = wanted.next() {
            let mut own = self.runs();
            while let Some(run) = own.next() {
                if run.count == member.count && run.element.agrees_with(member.element) {
                    continue 'members;
                }
            }
            return false;
        }
        true
    }

    const fn fields_align(self) -> u64 {
        let (mut runs, mut widest) = (self.runs(), 1);
        while let Some(run) = runs.next() {
            match run.element.layout() {
                Some((_, align)) if align > widest => widest = align,
                _ => {}
            }
        }
        widest
    }

    const fn runs(self) -> Runs {
        match self {
            Self::Spelt(spelling) => Runs::Spelt(spelling.fields()),
            Self::Derived { fields, .. } => Runs::Derived(fields),
        }
    }

    /// The size and the alignment.
    pub(super) const fn layout(self) -> Option<(u64, u64)> {
        match self {
            Self::Spelt(spelling) => spelling.layout(),
            Self::Derived { layout, .. } => Some(layout),
        }
    }

    const fn size(self) -> u64 {
        match self.layout() {
            Some((size, _)) => size,
            None => 0,
        }
    }

    const fn is_union(self) -> bool {
        match self {
            Self::Spelt(spelling) => spelling.is_union(),
            Self::Derived { is_union, .. } => is_union,
        }
    }

    const fn is_struct(self) -> bool {
        !self.is_union() && !matches!(self, Self::Spelt(spelling) if !spelling.is_aggregate())
    }
}
