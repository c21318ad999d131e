//! LLVM's types.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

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
    /// `target(…)`
    Target(Box<TargetType>),
    /// `token`
    Token,
    /// `label`
    Label,
    /// `metadata`
    Metadata,
    /// `x86_amx`
    X86Amx,
}

/// What stands in the parentheses of `target("name", TYPE, …, NUMBER, …)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TargetType {
    /// The name, without its quotes.
    pub name: String,
    /// The types after it.
    pub types: Vec<LlvmType>,
    /// The numbers after those.
    pub numbers: Vec<u32>,
}

impl LlvmType {
    /// The fields of a struct, the element of an array, or the types in a `target(…)`.
    pub(crate) fn inner(&self) -> &[Self] {
        match self {
            Self::Struct(fields) | Self::PackedStruct(fields) => fields,
            Self::Array(_, element) => core::slice::from_ref(element),
            Self::Target(target) => &target.types,
            _ => &[],
        }
    }

    /// Whether it is a struct or an array.
    pub(crate) fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct(_) | Self::PackedStruct(_))
    }

    /// How many types stand inside it, at any depth.
    #[doc(hidden)]
    pub fn parts(&self) -> usize {
        self.inner().iter().map(|inner| 1 + inner.parts()).sum()
    }

    /// How many levels of types stand inside it.
    pub(crate) fn depth(&self) -> usize {
        self.inner().iter().map(|inner| 1 + inner.depth()).max().unwrap_or(0)
    }

    /// Whether it is a pointer, or has one in it at any depth.
    #[doc(hidden)]
    pub fn holds_pointer(&self) -> bool {
        matches!(self.scalar(), Self::Pointer(_)) || self.inner().iter().any(Self::holds_pointer)
    }

    /// A vector's element, or else the type itself.
    pub(crate) fn scalar(&self) -> &Self {
        match self {
            Self::Vector(_, element) | Self::ScalableVector(_, element) => element,
            _ => self,
        }
    }

    pub(crate) fn is_float(&self) -> bool {
        !matches!(self, Self::Integer(_)) && self.scalar_bits() != 0
    }

    /// The width of an integer or a float, and 0 for all else.
    pub(crate) fn scalar_bits(&self) -> u64 {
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
    pub(crate) fn holds_floats(&self) -> bool {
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
    pub(crate) fn casts_to(&self, other: &Self) -> bool {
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
    pub(crate) fn layout(&self) -> Option<(u64, u64)> {
        self.layout_on(8, 16)
    }

    /// As `layout`, with pointers of `pointer` bytes, and no scalar aligned to more than
    /// `widest_align`.
    pub(crate) fn layout_on(&self, pointer: u64, widest_align: u64) -> Option<(u64, u64)> {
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
