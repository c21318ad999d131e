//! Reads an intrinsic's types from the list of numbers that `Intrinsics.td` encodes them as.

use attrgen_runtime::function::LlvmType;
use rustc_hash::FxHashMap;

use crate::records::{Record, Records};

/// The type of a result or a parameter. An index counts the overloaded types of the signature.
pub(super) enum Pattern {
    Fixed(LlvmType),
    Struct(Vec<Pattern>),
    /// A type of the caller's choice, which the name gets as a suffix.
    Any(Family),
    /// A vector of any pointers, which is overloaded too. It is as long as the type at the index.
    Pointers(usize),
    /// A scalar, or a vector of it if the overloaded type is one, and then as long as that.
    AsWideAs(usize, Box<Pattern>),
    From(usize, Derived),
}

#[derive(Clone, Copy)]
pub(super) enum Family {
    All,
    Integers,
    Floats,
    Vectors,
    Pointers,
}

/// How a type follows from an overloaded one.
#[derive(Clone, Copy)]
pub(super) enum Derived {
    Same,
    /// Each element is twice as wide.
    Widened,
    Narrowed,
    Element,
    /// A vector with this fraction of the elements.
    OneNth(u32),
    /// A vector of the same size, whose elements were cut in two this many times.
    Subdivided(u32),
    /// A vector of integers of the same widths.
    Integers,
}

pub(super) struct Patterns {
    pub(super) result: Pattern,
    pub(super) parameters: Vec<Pattern>,
    pub(super) is_variadic: bool,
}

/// The types that a code stands for without further numbers, in LLVM IR.
const FIXED: &[(&str, &str)] = &[
    ("Done", "void"),
    ("F16", "half"),
    ("BF16", "bfloat"),
    ("F32", "float"),
    ("F64", "double"),
    ("F128", "fp128"),
    ("PPCF128", "ppc_fp128"),
    ("PTR", "ptr"),
    ("MMX", "<1 x i64>"),
    ("AMX", "x86_amx"),
    ("TOKEN", "token"),
    ("METADATA", "metadata"),
    ("EMPTYSTRUCT", "{}"),
    ("EXTERNREF", "ptr addrspace(10)"),
    ("FUNCREF", "ptr addrspace(20)"),
    ("AARCH64_SVCOUNT", "target(\"aarch64.svcount\")"),
];

/// The name of each code, without its `IIT_`. The numbers differ between LLVM's versions.
pub(super) struct Codes<'a>(FxHashMap<i64, &'a str>);

impl<'a> Codes<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        let named =
            |code: Record<'a>| Some((code.int("Number").ok()?, code.name().strip_prefix("IIT_")?));
        Self(records.derived_from("IIT_Base").filter_map(named).collect())
    }

    /// None if the encoding has a code that is not known here.
    pub(super) fn patterns(&self, intrinsic: Record<'_>) -> Option<Patterns> {
        let numbers = intrinsic.record("TypeInfo").ok()?.ints("TypeSig").ok()?;
        let mut decoder = Decoder { codes: self, rest: &numbers, depth: 0 };
        let result =
            if numbers.is_empty() { Pattern::Fixed(LlvmType::Void) } else { decoder.pattern()? };
        let mut parameters = Vec::new();
        while !matches!(decoder.peek(), Some("VARARG" | "Done")) && !decoder.rest.is_empty() {
            parameters.push(decoder.pattern()?);
        }
        Some(Patterns { result, parameters, is_variadic: decoder.peek() == Some("VARARG") })
    }
}

struct Decoder<'a> {
    codes: &'a Codes<'a>,
    rest: &'a [i64],
    depth: usize,
}

impl<'a> Decoder<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.codes.0.get(self.rest.first()?).copied()
    }

    fn number(&mut self) -> Option<u32> {
        u32::try_from(*self.rest.split_off_first()?).ok()
    }

    /// The index of an overloaded type. It stands above three bits that say which types it may be.
    fn overload(&mut self) -> Option<(usize, u32)> {
        self.number().map(|number| ((number >> 3) as usize, number & 7))
    }

    fn pattern(&mut self) -> Option<Pattern> {
        /// A struct holds vectors, which hold scalars. Only a file that is not LLVM's goes deeper.
        const DEEPEST: usize = 8;
        let code = self.peek().filter(|_| self.depth < DEEPEST)?;
        (self.rest, self.depth) = (&self.rest[1..], self.depth + 1);
        let pattern = self.after(code);
        self.depth -= 1;
        pattern
    }

    fn after(&mut self, code: &str) -> Option<Pattern> {
        let counted = |prefix: &str| code.strip_prefix(prefix)?.parse::<u32>().ok();
        let derived = match code {
            "EXTEND_ARG" => Derived::Widened,
            "TRUNC_ARG" => Derived::Narrowed,
            "VEC_ELEMENT" => Derived::Element,
            "HALF_VEC_ARG" => Derived::OneNth(2),
            "SUBDIVIDE2_ARG" => Derived::Subdivided(1),
            "SUBDIVIDE4_ARG" => Derived::Subdivided(2),
            "VEC_OF_BITCASTS_TO_INT" => Derived::Integers,
            "ARG" => {
                use Family::{All, Floats, Integers, Pointers, Vectors};
                let (index, kind) = self.overload()?;
                let family = [All, Integers, Floats, Vectors, Pointers].get(kind as usize).copied();
                return Some(
                    family.map_or(Pattern::From(index, Derived::Same), |it| Pattern::Any(it)),
                );
            }
            "ONE_NTH_ELTS_VEC_ARG" => {
                return Some(Pattern::From(
                    self.number()? as usize,
                    Derived::OneNth(self.number()?),
                ));
            }
            "SAME_VEC_WIDTH_ARG" => {
                return Some(Pattern::AsWideAs(self.overload()?.0, Box::new(self.pattern()?)));
            }
            "VEC_OF_ANYPTRS_TO_ELT" => {
                let (_own_index, other) = (self.number()?, self.number()?);
                return Some(Pattern::Pointers(other as usize));
            }
            // The count is of the fields beyond two. Older versions have a code for each count.
            "STRUCT" => return self.number().and_then(|more| self.fields(more.checked_add(2)?)),
            _ => match counted("STRUCT") {
                Some(count) => return self.fields(count),
                None => return self.fixed_after(code).map(Pattern::Fixed),
            },
        };
        Some(Pattern::From(self.overload()?.0, derived))
    }

    fn fields(&mut self, count: u32) -> Option<Pattern> {
        (0..count).map(|_| self.pattern()).collect::<Option<_>>().map(Pattern::Struct)
    }

    fn fixed(&mut self) -> Option<LlvmType> {
        if let Pattern::Fixed(ty) = self.pattern()? { Some(ty) } else { None }
    }

    fn fixed_after(&mut self, code: &str) -> Option<LlvmType> {
        let counted = |prefix: char| code.strip_prefix(prefix)?.parse::<u32>().ok();
        match (code, counted('I'), counted('V')) {
            (_, Some(bits), _) => Some(LlvmType::Integer(bits)),
            (_, _, Some(count)) => Some(LlvmType::Vector(count, Box::new(self.fixed()?))),
            ("ANYPTR", ..) => self.number().map(LlvmType::Pointer),
            ("SCALABLE_VEC", ..) => match self.fixed()? {
                LlvmType::Vector(count, element) => Some(LlvmType::ScalableVector(count, element)),
                _ => None,
            },
            _ => FIXED.iter().find(|row| row.0 == code)?.1.parse().ok(),
        }
    }
}
