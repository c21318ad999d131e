//! What an attribute carries, and how that is printed.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::Range;

use super::{Captures, Deferred, LlvmType, Memory};

/// What an [`Attribute`](super::Attribute) carries.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Nothing, as for `nounwind`.
    None,
    /// The bytes of `align`, `dereferenceable` and their kin, or an address space.
    Integer(u64),
    /// A linkage, a visibility or the like, or the `sync` of `uwtable(sync)`.
    Keyword(&'static str),
    /// LLVM's number for a calling convention.
    Convention(u32),
    /// The type of `byval`, `sret` and their kin.
    Type(LlvmType),
    /// For `memory`.
    Memory(Memory),
    /// For `captures`.
    Captures(Captures),
    /// The classes of `nofpclass`, as LLVM's test mask.
    FloatClasses(u16),
    /// For `denormal_fpenv`: two bits each for the mode of outputs, of inputs, and of both for `float`.
    Denormals(u8),
    /// For `allockind`.
    AllocKind(AllocKind),
    /// The parameters of `allocsize` that give an element's size and the number of elements.
    AllocSize(u32, Option<u32>),
    /// The least and the greatest `vscale`; a greatest of 0 means any.
    VscaleRange(u32, u32),
    /// For `range`.
    Range(Box<IntegerRange>),
    /// The bytes of `initializes`, in order and apart.
    Offsets(Vec<Range<i64>>),
    /// The name of a `section`, `partition` or `gc`.
    Name(String),
    /// The key and the value of a string attribute. No value is the empty one.
    String(String, String),
    /// The whole attribute, while its value waits for a target.
    Deferred(Deferred),
}

/// The value of `allockind("…")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocKind(pub(super) u8);

impl AllocKind {
    /// In the order of their bits.
    pub(super) const WORDS: [&'static str; 6] =
        ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

    /// Whether the list has a word, such as `realloc` or `zeroed`.
    pub fn has(self, word: &str) -> bool {
        self.words().any(|each| each == word)
    }

    fn words(self) -> impl Iterator<Item = &'static str> {
        let is_set =
            move |(bit, word): (usize, &'static str)| (self.0 >> bit & 1 != 0).then_some(word);
        Self::WORDS.into_iter().enumerate().filter_map(is_set)
    }
}

/// The value of `range(…)`. It wraps around if `start` is above `end`, and is empty if both are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct IntegerRange {
    /// The integer type's width.
    pub bits: u32,
    /// The first value, read as signed.
    pub start: i128,
    /// The value after the last, read as signed.
    pub end: i128,
}

impl IntegerRange {
    /// Whether a value, read as signed, lies in the range.
    pub fn contains(&self, value: i128) -> bool {
        if self.start <= self.end {
            self.start <= value && value < self.end
        } else {
            self.start <= value || value < self.end
        }
    }
}

/// A name comes before the names that it includes.
pub(super) const FLOAT_CLASSES: [(u16, &str); 16] = [
    (0x3FF, "all"),
    (0x003, "nan"),
    (0x001, "snan"),
    (0x002, "qnan"),
    (0x204, "inf"),
    (0x004, "ninf"),
    (0x200, "pinf"),
    (0x060, "zero"),
    (0x020, "nzero"),
    (0x040, "pzero"),
    (0x090, "sub"),
    (0x010, "nsub"),
    (0x080, "psub"),
    (0x108, "norm"),
    (0x008, "nnorm"),
    (0x100, "pnorm"),
];

/// The modes of `denormal_fpenv`, in the order of their numbers.
pub(super) const DENORMAL_MODES: [(u8, &str); 4] =
    [(0, "ieee"), (1, "preservesign"), (2, "positivezero"), (3, "dynamic")];

/// What stands after the attribute's name, without parentheses.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Integer(value) => value.fmt(f),
            Self::Keyword(word) => f.write_str(word),
            Self::Convention(number) => match super::keywords::convention(*number) {
                Some((_, name, _)) => f.write_str(name),
                None => write!(f, "cc {number}"),
            },
            Self::Type(ty) => ty.fmt(f),
            Self::Memory(memory) => memory.fmt(f),
            Self::Captures(captures) => captures.fmt(f),
            Self::FloatClasses(mask) => {
                let mut left = *mask;
                let is_next = |&&(bits, _): &&(u16, &str)| {
                    let is_next = left & bits == bits;
                    left &= if is_next { !bits } else { left };
                    is_next
                };
                join(f, " ", FLOAT_CLASSES.iter().filter(is_next).map(|row| row.1))
            }
            Self::Denormals(bits) => {
                let pair = |f: &mut fmt::Formatter<'_>, bits: u8| {
                    let [output, input] =
                        [bits & 3, bits >> 2].map(|at| DENORMAL_MODES[at as usize].1);
                    join(f, "|", [output].into_iter().chain((input != output).then_some(input)))
                };
                let (all, float) = (bits & 15, bits >> 4);
                if all != 0 || float == 0 {
                    pair(f, all)?;
                }
                if float == all {
                    return Ok(());
                }
                f.write_str(if all == 0 { "float: " } else { ", float: " })?;
                pair(f, float)
            }
            Self::AllocKind(kind) => {
                f.write_char('"')?;
                join(f, ",", kind.words())?;
                f.write_char('"')
            }
            Self::AllocSize(size, count) => join(f, ",", [*size].into_iter().chain(*count)),
            Self::VscaleRange(least, greatest) => write!(f, "{least},{greatest}"),
            Self::Range(range) => write!(f, "i{} {}, {}", range.bits, range.start, range.end),
            Self::Offsets(ranges) => {
                let pair = |range: &Range<i64>| alloc::format!("({}, {})", range.start, range.end);
                join(f, ", ", ranges.iter().map(pair))
            }
            Self::Name(name) => Quoted(name).fmt(f),
            Self::String(key, value) if value.is_empty() => Quoted(key).fmt(f),
            Self::String(key, value) => write!(f, "{}={}", Quoted(key), Quoted(value)),
            Self::Deferred(deferred) => deferred.fmt(f),
        }
    }
}

pub(super) fn join<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    separator: &str,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { separator })?;
        item.fmt(f)
    })
}

/// Prints a string literal of LLVM IR.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for byte in self.0.bytes() {
            match byte {
                b'\\' => f.write_str("\\\\")?,
                b' '..=b'~' if byte != b'"' => f.write_char(char::from(byte))?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}
