//! The float formats as data, and rounding between them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

/// Which bit patterns a format uses for infinity and NaN.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Special {
    /// The highest exponent is for infinities and NaNs.
    Ieee,
    /// No infinity. All ones is NaN.
    NanIsAllOnes,
    /// No infinity. What would be -0 is NaN.
    NanIsNegativeZero,
    /// Every pattern is finite.
    Finite,
}

struct Layout {
    name: &'static str,
    width: u32,
    /// The bits of the significand, with its leading one.
    precision: u32,
    bias: i32,
    special: Special,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $precision:literal $bias:literal $special:ident,)*) => {
        /// A builtin float type. It converts into a [`Type`](crate::Type).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// All the kinds.
            pub const ALL: &'static [Self] = &[$(Self::$kind),*];

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }

        const LAYOUTS: &[Layout] = &[$(Layout {
            name: $name,
            width: $width,
            precision: $precision,
            bias: $bias,
            special: Special::$special,
        }),*];
    };
}

// The name, then the width, the precision and the bias.
float_kinds! {
    F32 "f32" 32 24 127 Ieee,
    F64 "f64" 64 53 1023 Ieee,
    F16 "f16" 16 11 15 Ieee,
    BF16 "bf16" 16 8 127 Ieee,
    TF32 "tf32" 19 11 127 Ieee,
    F80 "f80" 80 64 16383 Ieee,
    F128 "f128" 128 113 16383 Ieee,
    F4E2M1FN "f4E2M1FN" 4 2 1 Finite,
    F6E2M3FN "f6E2M3FN" 6 4 1 Finite,
    F6E3M2FN "f6E3M2FN" 6 3 3 Finite,
    F8E3M4 "f8E3M4" 8 5 3 Ieee,
    F8E4M3 "f8E4M3" 8 4 7 Ieee,
    F8E4M3FN "f8E4M3FN" 8 4 7 NanIsAllOnes,
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 8 NanIsNegativeZero,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 11 NanIsNegativeZero,
    F8E5M2 "f8E5M2" 8 3 15 Ieee,
    F8E5M2FNUZ "f8E5M2FNUZ" 8 3 16 NanIsNegativeZero,
    F8E5M3FNU "f8E5M3FNU" 8 4 15 NanIsAllOnes,
    F8E8M0FNU "f8E8M0FNU" 8 1 127 NanIsAllOnes,
}

impl FloatKind {
    /// How it is written.
    pub const fn name(self) -> &'static str {
        self.layout().name
    }

    /// Its size in bits.
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The bits of its significand, with the leading one.
    pub(crate) const fn precision(self) -> u32 {
        self.layout().precision
    }

    const fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }

    /// `f8E8M0FNU` is an exponent alone: it has no sign, no zero and no subnormals.
    fn is_exponent_only(self) -> bool {
        self == Self::F8E8M0FNU
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Self::F8E5M3FNU | Self::F8E8M0FNU)
    }

    fn sign_bit(self) -> u128 {
        if self.is_unsigned() { 0 } else { 1 << (self.width() - 1) }
    }

    /// The number of bits below the exponent. Only `f80` stores the leading one among them.
    fn fraction_bits(self) -> u32 {
        self.precision() - u32::from(self != Self::F80)
    }

    fn all_ones(self) -> u128 {
        (u128::MAX >> (128 - self.width())) & !self.sign_bit()
    }

    fn highest_exponent(self) -> u128 {
        self.all_ones() >> self.fraction_bits() << self.fraction_bits()
    }

    fn lowest_exponent_field(self) -> i32 {
        i32::from(!self.is_exponent_only())
    }
}

/// A float of some [`FloatKind`]. It compares and hashes by its bits, so a NaN equals itself and
/// 0 differs from -0. A value that is also an `f64` equals that one, whatever its own kind.
#[derive(Clone, Copy)]
pub struct Float {
    kind: FloatKind,
    bits: u128,
}

/// A float without its sign.
pub(super) enum Magnitude {
    /// `significand * 2^exponent`
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    Nan,
}

const F80_LEADING_ONE: u128 = 1 << 63;

impl Float {
    /// The float with these bits, or `None` if a bit beyond the width of the kind is set.
    pub fn from_bits(kind: FloatKind, bits: u128) -> Option<Self> {
        (128 - bits.leading_zeros() <= kind.width()).then(|| Self::from_low_bits(kind, bits))
    }

    pub(crate) fn from_low_bits(kind: FloatKind, bits: u128) -> Self {
        let mut bits = bits & (kind.all_ones() | kind.sign_bit());
        if kind == FloatKind::F80 {
            // A stored leading bit can contradict the exponent. LLVM then changes the exponent.
            match (bits & kind.highest_exponent() != 0, bits & F80_LEADING_ONE != 0) {
                (true, false) => bits |= kind.highest_exponent(),
                (false, true) => bits |= 1 << 64,
                _ => {}
            }
        }
        Self { kind, bits }
    }

    /// The nearest float of this kind.
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        Self::from(value).convert(kind)
    }

    /// Its kind.
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// Its bits.
    pub fn to_bits(self) -> u128 {
        self.bits
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatKind::F64).bits as u64)
    }

    /// The nearest float of another kind, with ties to even. What is too large becomes infinity,
    /// or NaN in a kind without it, or the largest value in a kind with neither.
    #[must_use]
    pub fn convert(self, kind: FloatKind) -> Self {
        if kind == self.kind {
            return self;
        }
        match self.magnitude() {
            Magnitude::Finite { significand, exponent } => {
                Self::round(kind, self.is_negative(), significand, exponent)
            }
            Magnitude::Infinite => Self::overflow(kind, self.is_negative()),
            Magnitude::Nan => {
                let mut nan = Self::overflow(kind, self.is_negative());
                if kind.layout().special == Special::Ieee {
                    nan.bits |= 1 << (kind.precision() - 2);
                }
                nan
            }
        }
    }

    /// The same value as an `f64`, if there is one.
    pub(crate) fn to_exact_f64(self) -> Option<Self> {
        Some(self.convert(FloatKind::F64)).filter(|wide| wide.convert(self.kind).bits == self.bits)
    }

    fn canonical(self) -> (FloatKind, u128) {
        let Self { kind, bits } = self.to_exact_f64().unwrap_or(self);
        (kind, bits)
    }

    /// Whether converting it to `kind` does no more than round it.
    pub(crate) fn fits(self, kind: FloatKind) -> bool {
        let converted = self.convert(kind);
        match (self.magnitude(), converted.magnitude()) {
            (Magnitude::Finite { .. }, Magnitude::Finite { .. }) => {
                // A kind without NaN gives its largest value for all that is too large.
                let largest = Self::overflow(kind, false).to_f64();
                kind.layout().special != Special::Finite || self.to_f64().abs() <= largest
            }
            (Magnitude::Infinite, Magnitude::Infinite) | (Magnitude::Nan, Magnitude::Nan) => true,
            _ => false,
        }
    }

    pub(super) fn is_negative(self) -> bool {
        self.bits & self.kind.sign_bit() != 0
    }

    pub(super) fn magnitude(self) -> Magnitude {
        let (kind, layout) = (self.kind, self.kind.layout());
        let unsigned = self.bits & kind.all_ones();
        match layout.special {
            Special::Ieee if unsigned == Self::overflow(kind, false).bits => {
                return Magnitude::Infinite;
            }
            Special::Ieee if unsigned >= kind.highest_exponent() => return Magnitude::Nan,
            Special::NanIsAllOnes if unsigned == kind.all_ones() => return Magnitude::Nan,
            Special::NanIsNegativeZero if self.bits == kind.sign_bit() => return Magnitude::Nan,
            _ => {}
        }
        let field = (unsigned >> kind.fraction_bits()) as i32;
        let fraction = unsigned & ((1 << kind.fraction_bits()) - 1);
        let is_normal = field >= kind.lowest_exponent_field();
        Magnitude::Finite {
            significand: fraction | u128::from(is_normal) << (layout.precision - 1),
            exponent: field.max(kind.lowest_exponent_field())
                - layout.bias
                - (layout.precision as i32 - 1),
        }
    }

    fn overflow(kind: FloatKind, is_negative: bool) -> Self {
        let unsigned = match kind.layout().special {
            Special::Ieee if kind == FloatKind::F80 => kind.highest_exponent() | F80_LEADING_ONE,
            Special::Ieee => kind.highest_exponent(),
            Special::NanIsAllOnes | Special::Finite => kind.all_ones(),
            Special::NanIsNegativeZero => kind.sign_bit(),
        };
        Self { kind, bits: unsigned | if is_negative { kind.sign_bit() } else { 0 } }
    }

    /// The float nearest to `significand * 2^exponent`. The significand is below 2^127.
    pub(super) fn round(
        kind: FloatKind,
        is_negative: bool,
        significand: u128,
        exponent: i32,
    ) -> Self {
        let layout = kind.layout();
        let below_leading = layout.precision as i32 - 1;
        let leading = exponent + 127 - significand.leading_zeros() as i32;
        let mut field = (leading + layout.bias).max(kind.lowest_exponent_field());
        let mut kept = match field - layout.bias - below_leading - exponent {
            _ if significand == 0 => 0,
            shift @ ..=0 => significand << -shift,
            shift @ 1..128 => {
                let (kept, lost) = (significand >> shift, significand << (128 - shift));
                kept + u128::from(lost > 1 << 127 || (lost == 1 << 127 && kept & 1 == 1))
            }
            _ => 0,
        };
        if kept >> layout.precision != 0 {
            (kept, field) = (kept >> 1, field + 1);
        } else if kept >> below_leading == 0 {
            field = 0;
        }
        let highest_field = (kind.all_ones() >> kind.fraction_bits()) as i32;
        if field > highest_field - i32::from(layout.special == Special::Ieee)
            || (is_negative && kind.is_unsigned())
        {
            return Self::overflow(kind, is_negative);
        }
        let fraction = kept & ((1 << kind.fraction_bits()) - 1);
        let unsigned = (field as u128) << kind.fraction_bits() | fraction;
        let has_sign =
            is_negative && (unsigned != 0 || layout.special != Special::NanIsNegativeZero);
        Self { kind, bits: unsigned | if has_sign { kind.sign_bit() } else { 0 } }
    }
}

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        if self.kind == other.kind {
            self.bits == other.bits
        } else {
            self.canonical() == other.canonical()
        }
    }
}

impl Eq for Float {}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical().hash(state);
    }
}

impl From<f32> for Float {
    fn from(value: f32) -> Self {
        Self { kind: FloatKind::F32, bits: value.to_bits().into() }
    }
}

impl From<f64> for Float {
    fn from(value: f64) -> Self {
        Self { kind: FloatKind::F64, bits: value.to_bits().into() }
    }
}

/// Zero, as an `f64`.
impl Default for Float {
    fn default() -> Self {
        0f64.into()
    }
}

/// Writes it as MLIR does, without its type.
impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.kind.name())
    }
}
