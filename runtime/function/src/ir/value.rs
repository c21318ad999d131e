//! What an attribute carries.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::keyword::Keyword;
use super::kind::Kind;
use super::llvm_type::LlvmType;
use super::memory::{Captures, Memory};
use super::types::{OpenType, Size};

/// What an [`Attribute`](super::Attribute) carries.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Nothing, as for `nounwind`.
    None,
    /// The bytes of `align`, `dereferenceable` and their kin, or an address space.
    Integer(u64),
    /// A linkage, a visibility or the like, or the `sync` of `uwtable(sync)`.
    Keyword(Keyword),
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
    /// For `denormal_fpenv`: two bits each for the mode of outputs, of inputs, and of both for
    /// `float`.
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
    /// A value that waits for a target. No [`Declaration`](super::Declaration) holds one.
    Deferred(Box<Deferred>),
}

/// A value that depends on the target, such as that of `dereferenceable(size_of(Span))`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deferred {
    /// A number of bytes.
    Bytes(Size),
    /// The type of `byval`, `sret` and their kin.
    Type(OpenType),
    /// The integer type and the bounds of `range`.
    Range(OpenType, Size, Size),
    /// The start and the end of each part that `initializes` names.
    Offsets(Vec<(Size, Size)>),
    /// The values of several attributes of one kind, which are merged once they are known.
    All(Vec<Value>),
}

/// The constructors refuse what LLVM would, and say why.
impl Value {
    /// For `align`, `dereferenceable` or another kind that holds a number of bytes.
    pub(crate) fn bytes(kind: Kind, bytes: i128) -> Result<Self, String> {
        let is_alignment = matches!(kind, Kind::Align | Kind::AlignStack | Kind::PrefAlign);
        let most: u64 = if kind == Kind::AlignStack { 1 << 31 } else { 1 << 32 };
        match u64::try_from(bytes) {
            Err(_) => Err(format!("expected a number of bytes, found `{bytes}`")),
            Ok(bytes) if is_alignment && !bytes.is_power_of_two() => {
                Err("it must be a power of two".into())
            }
            Ok(bytes) if is_alignment && bytes > most => Err(format!("it must be at most {most}")),
            Ok(0) => Err("the number of bytes must not be 0".into()),
            // To LLVM, the greatest size means all of the memory.
            Ok(u64::MAX) if kind == Kind::DeadOnReturn => Ok(Self::None),
            Ok(bytes) => Ok(Self::Integer(bytes)),
        }
    }

    /// For `range`. Each bound may fit as signed or as unsigned.
    pub(crate) fn range(ty: &LlvmType, start: i128, end: i128) -> Result<Self, String> {
        let &LlvmType::Integer(bits) = ty else {
            return Err("it needs an integer type".into());
        };
        let spare = i128::BITS.saturating_sub(bits);
        let signed = |bound: i128| {
            let wrapped = bound << spare >> spare;
            let fits = wrapped == bound || bound.leading_zeros() >= spare;
            fits.then_some(wrapped).ok_or_else(|| format!("this bound does not fit in `i{bits}`"))
        };
        let (start, end) = (signed(start)?, signed(end)?);
        if start == end && start != 0 {
            return Err("equal bounds must both be 0".into());
        }
        Ok(Self::Range(Box::new(IntegerRange { bits, start, end })))
    }

    /// For `initializes`.
    pub(crate) fn offsets(pairs: &[(i128, i128)]) -> Result<Self, String> {
        let range =
            |&(start, end): &(i128, i128)| Some(start.try_into().ok()?..end.try_into().ok()?);
        let ranges: Option<Vec<Range<i64>>> = pairs.iter().map(range).collect();
        let ranges = ranges.ok_or("an offset must fit in 64 bits")?;
        if ranges.iter().any(Range::is_empty) {
            Err("a range must end after its start".into())
        } else if ranges.windows(2).any(|pair| pair[0].end >= pair[1].start) {
            Err("the ranges must be in order, with gaps between them".into())
        } else {
            Ok(Self::Offsets(ranges))
        }
    }
}

impl From<Deferred> for Value {
    fn from(deferred: Deferred) -> Self {
        Self::Deferred(Box::new(deferred))
    }
}

/// The value of `allockind("…")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocKind(pub(crate) u8);

impl AllocKind {
    /// In the order of their bits.
    pub(crate) const WORDS: [&'static str; 6] =
        ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

    /// Whether the list has a word, such as `realloc` or `zeroed`.
    pub fn has(self, word: &str) -> bool {
        self.words().any(|each| each == word)
    }

    pub(crate) fn words(self) -> impl Iterator<Item = &'static str> {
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
pub(crate) const FLOAT_CLASSES: [(u16, &str); 16] = [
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
pub(crate) const DENORMAL_MODES: [(u8, &str); 4] =
    [(0, "ieee"), (1, "preservesign"), (2, "positivezero"), (3, "dynamic")];
