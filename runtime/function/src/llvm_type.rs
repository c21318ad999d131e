//! LLVM's types.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::Error;
use super::syntax::Reader;
use super::value::join;

/// A type of LLVM IR. It parses from and prints as LLVM IR. A named struct is read as its body.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LlvmType {
    /// `void`
    Void,
    /// `iN`
    Integer(u32),
    /// `half`
    Half,
    /// `bfloat`
    BFloat,
    /// `float`
    Float,
    /// `double`
    Double,
    /// `x86_fp80`
    X86Fp80,
    /// `fp128`
    Fp128,
    /// `ppc_fp128`
    PpcFp128,
    /// `ptr`, in an address space.
    Pointer(u32),
    /// `<N x T>`
    Vector(u32, Box<LlvmType>),
    /// `<vscale x N x T>`
    ScalableVector(u32, Box<LlvmType>),
    /// `[N x T]`
    Array(u64, Box<LlvmType>),
    /// `{ T, … }`
    Struct(Vec<LlvmType>),
    /// `<{ T, … }>`
    PackedStruct(Vec<LlvmType>),
    /// `target(…)`, with what stands in the parentheses.
    Target(String),
    /// `token`
    Token,
    /// `label`
    Label,
    /// `metadata`
    Metadata,
    /// `x86_amx`
    X86Amx,
}

pub(super) const KEYWORDS: [(LlvmType, &str); 12] = [
    (LlvmType::Void, "void"),
    (LlvmType::Half, "half"),
    (LlvmType::BFloat, "bfloat"),
    (LlvmType::Float, "float"),
    (LlvmType::Double, "double"),
    (LlvmType::X86Fp80, "x86_fp80"),
    (LlvmType::Fp128, "fp128"),
    (LlvmType::PpcFp128, "ppc_fp128"),
    (LlvmType::Token, "token"),
    (LlvmType::Label, "label"),
    (LlvmType::Metadata, "metadata"),
    (LlvmType::X86Amx, "x86_amx"),
];

impl LlvmType {
    /// A vector's element, or else the type itself.
    pub(super) fn scalar(&self) -> &Self {
        match self {
            Self::Vector(_, element) | Self::ScalableVector(_, element) => element,
            _ => self,
        }
    }

    pub(super) fn is_float(&self) -> bool {
        !matches!(self, Self::Integer(_)) && self.scalar_bits() != 0
    }

    /// The width of an integer or a float, and 0 for all else.
    pub(super) fn scalar_bits(&self) -> u64 {
        match self {
            Self::Integer(bits) => u64::from(*bits),
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
            _ => 0,
        }
    }

    /// Whether it is made of one float type in a way that `nofpclass` takes.
    pub(super) fn holds_floats(&self) -> bool {
        let mut inner = self;
        while let Self::Array(_, element) = inner {
            inner = element;
        }
        match self {
            Self::Struct(fields) | Self::PackedStruct(fields) => {
                fields.first().is_some_and(|first| {
                    first.scalar().is_float() && fields.iter().all(|field| field == first)
                })
            }
            _ => inner.scalar().is_float(),
        }
    }

    /// Whether a bit cast to `other` loses nothing, which `returned` needs.
    pub(super) fn casts_to(&self, other: &Self) -> bool {
        let bits = |count: u32, element: &Self| u64::from(count) * element.scalar_bits();
        match (self, other) {
            (Self::Vector(a, x), Self::Vector(b, y))
            | (Self::ScalableVector(a, x), Self::ScalableVector(b, y)) => {
                bits(*a, x) == bits(*b, y)
            }
            _ => self == other,
        }
    }

    /// The size and the alignment in bytes on a usual 64-bit target, if it has a size.
    pub(super) fn layout(&self) -> Option<(u64, u64)> {
        self.layout_on(8, 16)
    }

    /// As `layout`, where a pointer has so many bytes and no scalar is aligned to more than so many.
    pub(super) fn layout_on(&self, pointer: u64, widest_align: u64) -> Option<(u64, u64)> {
        let padded = |size: u64, align: u64| size.div_ceil(align).saturating_mul(align);
        let rounded = |bits: u64| bits.div_ceil(8).next_power_of_two();
        Some(match self {
            Self::Void | Self::Target(_) | Self::Token | Self::Label | Self::Metadata => {
                return None;
            }
            Self::X86Amx => (1024, 64),
            Self::Pointer(_) => (pointer, pointer),
            Self::Vector(count, element) | Self::ScalableVector(count, element) => {
                let bits = if let Self::Pointer(_) = **element {
                    8 * pointer
                } else {
                    element.scalar_bits()
                };
                let size = rounded(u64::from(*count) * bits);
                (size, size)
            }
            Self::Array(count, element) => {
                let (size, align) = element.layout_on(pointer, widest_align)?;
                (size.saturating_mul(*count), align)
            }
            Self::Struct(fields) | Self::PackedStruct(fields) => {
                let (mut end, mut widest) = (0, 1);
                for field in fields {
                    let (size, align) = field.layout_on(pointer, widest_align)?;
                    let align = if let Self::PackedStruct(_) = self { 1 } else { align };
                    (end, widest) = (padded(end, align).saturating_add(size), widest.max(align));
                }
                (padded(end, widest), widest)
            }
            _ => {
                let align = rounded(self.scalar_bits()).min(widest_align);
                (padded(self.scalar_bits().div_ceil(8), align), align)
            }
        })
    }
}

impl FromStr for LlvmType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Reader::whole(text, Reader::llvm_type)?)
    }
}

impl fmt::Display for LlvmType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let braced = |f: &mut fmt::Formatter<'_>, fields: &[Self]| {
            let space = if fields.is_empty() { "" } else { " " };
            write!(f, "{{{space}")?;
            join(f, ", ", fields)?;
            write!(f, "{space}}}")
        };
        match self {
            Self::Integer(bits) => write!(f, "i{bits}"),
            Self::Pointer(0) => f.write_str("ptr"),
            Self::Pointer(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Self::ScalableVector(count, element) => write!(f, "<vscale x {count} x {element}>"),
            Self::Array(count, element) => write!(f, "[{count} x {element}]"),
            Self::Struct(fields) => braced(f, fields),
            Self::PackedStruct(fields) => {
                f.write_str("<")?;
                braced(f, fields)?;
                f.write_str(">")
            }
            Self::Target(arguments) => write!(f, "target({arguments})"),
            _ => {
                KEYWORDS.iter().filter(|row| row.0 == *self).try_for_each(|row| f.write_str(row.1))
            }
        }
    }
}
