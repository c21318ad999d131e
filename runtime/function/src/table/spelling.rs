//! Reads a table's word for a type in `const`, and lays it out for the target being compiled for.

use core::ffi::{c_char, c_int, c_long};

use crate::abi::Placement;
use crate::text::equal;

macro_rules! scalars {
    ($($($word:literal)|+ => $ty:ty,)*) => {
        &[$($(($word, size_of::<$ty>() as u64, align_of::<$ty>() as u64),)+)*]
    };
}

/// The word, the size and the alignment of each scalar that Rust has.
const SCALARS: &[(&str, u64, u64)] = scalars! {
    "bool" | "i8" | "u8" => u8, "i16" | "u16" => u16, "i32" | "u32" => u32, "i64" | "u64" => u64,
    "i128" | "u128" => u128, "isize" | "usize" => usize, "f32" => f32, "f64" => f64,
    "ptr" => *const u8, "c_char" => c_char, "c_int" | "c_uint" => c_int,
    "c_long" | "c_ulong" => c_long,
};

/// A type as `{:#}` prints it: `u8`, or `struct Row with packed { tag: u8, cells: [i16; 3] }`.
#[derive(Clone, Copy)]
pub struct Spelling<'a>(&'a str);

/// The fields of a struct or a union that are still to be read.
pub struct Fields<'a> {
    rest: &'a str,
    placement: Placement,
}

impl<'a> Spelling<'a> {
    pub const fn new(word: &'a str) -> Self {
        Self(word)
    }

    pub const fn is_union(self) -> bool {
        equal(cut(self.0, b' ').0, "union")
    }

    pub const fn is_aggregate(self) -> bool {
        self.is_union() || equal(cut(self.0, b' ').0, "struct")
    }

    /// An aggregate's name, or else the whole word.
    pub const fn name(self) -> &'a str {
        if self.is_aggregate() { cut(cut(self.0, b' ').1, b' ').0 } else { self.0 }
    }

    pub const fn is_packed(self) -> bool {
        self.option("packed").is_some() || self.option("packed,").is_some()
    }

    /// Whether an array stands anywhere in it.
    pub const fn holds_array(self) -> bool {
        let mut bytes = self.0.as_bytes();
        while let [first, rest @ ..] = bytes
            && *first != b'['
        {
            bytes = rest;
        }
        !bytes.is_empty()
    }

    /// The value of its `align`, or else 1.
    pub const fn least_align(self) -> u64 {
        match self.option("align") {
            Some(after) => number(cut(after, b' ').0),
            None => 1,
        }
    }

    /// What follows a word that stands between an aggregate's name and its brace.
    const fn option(self, word: &str) -> Option<&'a str> {
        let mut rest = cut(cut(cut(self.0, b'{').0, b' ').1, b' ').1;
        while !rest.is_empty() {
            let (first, after) = cut(rest, b' ');
            if equal(first, word) {
                return Some(after);
            }
            rest = after;
        }
        None
    }

    /// A scalar has none.
    pub const fn fields(self) -> Fields<'a> {
        let rest = if self.is_aggregate() { cut(self.0, b'{').1 } else { "" };
        Fields { rest, placement: Placement::new(self.is_union(), self.is_packed()) }
    }

    /// The size and the alignment. `None` if it is or holds a type that Rust lacks.
    pub const fn layout(self) -> Option<(u64, u64)> {
        if self.is_aggregate() {
            let mut fields = self.fields();
            while !fields.rest.is_empty() {
                if fields.next().is_none() {
                    return None;
                }
            }
            return Some(fields.placement.finish(self.least_align()));
        }
        let mut scalars = SCALARS;
        while let [(word, size, align), rest @ ..] = scalars {
            if equal(word, self.0) {
                return Some((*size, *align));
            }
            scalars = rest;
        }
        None
    }
}

impl<'a> Fields<'a> {
    /// The next field's offset, its type without arrays, and how many of that it holds. They end
    /// early at a field that has no layout.
    pub const fn next(&mut self) -> Option<(u64, Spelling<'a>, u64)> {
        let (field, rest) = cut(self.rest, b',');
        let (mut ty, mut count) = (cut(cut(field, b'}').0, b':').1.trim_ascii(), 1);
        while let [b'[', ..] = ty.as_bytes() {
            let (element, length) = cut(ty.split_at(1).1, b';');
            (ty, count) = (element, count * number(cut(length, b']').0.trim_ascii()));
        }
        let Some((size, align)) = Spelling(ty).layout() else { return None };
        self.rest = rest;
        Some((self.placement.place(size * count, align, 1), Spelling(ty), count))
    }
}

/// The text before and after the first `mark` outside brackets. The comma after `packed` is none.
const fn cut(text: &str, mark: u8) -> (&str, &str) {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    while at < bytes.len() {
        let is_option =
            matches!(bytes.split_at(at).1, [b',', b' ', b'a', b'l', b'i', b'g', b'n', b' ', ..]);
        if bytes[at] == mark && depth == 0 && !is_option {
            return (text.split_at(at).0, text.split_at(at + 1).1);
        }
        match bytes[at] {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    (text, "")
}

const fn number(digits: &str) -> u64 {
    match u64::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("a type's spelling has a bad number"),
    }
}
