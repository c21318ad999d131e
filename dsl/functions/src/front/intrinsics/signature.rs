//! Reads an intrinsic's types from the list of numbers that `Intrinsics.td` encodes them as.

use attrgen_runtime_function::LlvmType;
use attrgen_tablegen::records::{Record, Records, Value};
use rustc_hash::FxHashMap;

/// The type of a result or a parameter. An index counts the overloaded types of the signature.
pub(super) enum Pattern {
    Fixed(LlvmType),
    Struct(Vec<Pattern>),
    /// A type of the caller's choice, which the name gets as a suffix.
    Any(Family),
    /// A vector of any pointers, which is overloaded too. It is as long as the type at the index.
    Pointers(usize),
    /// This scalar type, or a vector of it if the overloaded type at the index is a vector. The two
    /// have the same length.
    AsWideAs(usize, Box<Pattern>),
    From(usize, Derived),
}

/// The types that a caller may choose from.
#[derive(Clone, Copy)]
pub(super) struct Family(pub(super) Shapes, pub(super) Elements);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shapes {
    All,
    Vectors,
    Scalars,
}

/// What a scalar is, or what a vector holds.
#[derive(Clone, Copy)]
pub(super) enum Elements {
    All,
    Integers,
    Floats,
    Pointers,
}

/// Up to LLVM 22, a family is one of these, by its number.
const FAMILIES: [Family; 5] = [
    Family(Shapes::All, Elements::All),
    Family(Shapes::All, Elements::Integers),
    Family(Shapes::All, Elements::Floats),
    Family(Shapes::Vectors, Elements::All),
    Family(Shapes::Scalars, Elements::Pointers),
];
/// In a family's place, this number means the same type as an overloaded one.
const SAME: i64 = 7;

/// From LLVM 23 on, a family has four bits for each of these.
const SHAPES: [Shapes; 3] = [Shapes::All, Shapes::Vectors, Shapes::Scalars];
const ELEMENTS: [Elements; 4] =
    [Elements::All, Elements::Integers, Elements::Floats, Elements::Pointers];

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
    ("AARCH64_SVCOUNT", "target(\"aarch64.svcount\")"),
];

/// WebAssembly's references, as they are up to LLVM 22 and from 23 on.
const REFERENCES: [(&str, [&str; 2]); 2] = [
    ("EXTERNREF", ["ptr addrspace(10)", "target(\"wasm.externref\")"]),
    ("FUNCREF", ["ptr addrspace(20)", "target(\"wasm.funcref\")"]),
];

pub(super) struct Codes<'a> {
    /// The name of each code, without its `IIT_`. The numbers differ between LLVM's versions.
    names: FxHashMap<i64, &'a str>,
    /// The file names no version, but LLVM 23 is the first with the code `MATCH`.
    is_from_23: bool,
}

impl<'a> Codes<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        let named =
            |code: Record<'a>| Some((code.int("Number").ok()?, code.name().strip_prefix("IIT_")?));
        Self {
            names: records.derived_from("IIT_Base").filter_map(named).collect(),
            is_from_23: records.definition("IIT_MATCH").is_some(),
        }
    }

    /// Reads an intrinsic's `TypeInfo`. None if that has a code that is not known here.
    pub(super) fn patterns(&self, info: Record<'_>) -> Option<Patterns> {
        let mut numbers = Vec::new();
        for part in info.get("TypeSig")?.as_list()?.iter() {
            match part.as_list() {
                // Older versions have a list for each type.
                Some(list) => {
                    numbers.extend(list.iter().map(Value::as_int).collect::<Option<Vec<_>>>()?);
                }
                None => numbers.push(part.as_int()?),
            }
        }
        let mut decoder = Decoder { codes: self, rest: &numbers, depth: 0 };
        let result =
            if numbers.is_empty() { Pattern::Fixed(LlvmType::Void) } else { decoder.pattern()? };
        let mut parameters = Vec::new();
        while !matches!(decoder.peek(), Some("VARARG" | "Done")) && !decoder.rest.is_empty() {
            parameters.push(decoder.pattern()?);
        }
        Some(Patterns { result, parameters, is_variadic: decoder.eat("VARARG") })
    }
}

struct Decoder<'a> {
    codes: &'a Codes<'a>,
    rest: &'a [i64],
    depth: usize,
}

impl<'a> Decoder<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.codes.names.get(self.rest.first()?).copied()
    }

    fn number(&mut self) -> Option<u32> {
        u32::try_from(*self.rest.split_off_first()?).ok()
    }

    fn eat(&mut self, code: &str) -> bool {
        self.peek() == Some(code) && self.rest.split_off_first().is_some()
    }

    /// The index of an overloaded type. Up to LLVM 22, it stands above three bits for a family.
    fn overload(&mut self) -> Option<usize> {
        Some(self.number()? as usize >> if self.codes.is_from_23 { 0 } else { 3 })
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
            "MATCH" => Derived::Same,
            "EXTEND_ARG" => Derived::Widened,
            "TRUNC_ARG" => Derived::Narrowed,
            "VEC_ELEMENT" => Derived::Element,
            "HALF_VEC_ARG" => Derived::OneNth(2),
            "SUBDIVIDE2_ARG" => Derived::Subdivided(1),
            "SUBDIVIDE4_ARG" => Derived::Subdivided(2),
            "VEC_OF_BITCASTS_TO_INT" => Derived::Integers,
            "ARG" if self.rest.first()? & 7 == SAME => Derived::Same,
            "ARG" => return FAMILIES.get(self.number()? as usize & 7).copied().map(Pattern::Any),
            "ANY" if self.codes.is_from_23 => {
                let (_own_index, family) = (self.number()?, self.number()? as usize);
                let family = Family(*SHAPES.get(family >> 4)?, *ELEMENTS.get(family & 15)?);
                return Some(Pattern::Any(family));
            }
            "ONE_NTH_ELTS_VEC_ARG" => {
                return Some(Pattern::From(
                    self.number()? as usize,
                    Derived::OneNth(self.number()?),
                ));
            }
            "SAME_VEC_WIDTH_ARG" => {
                return Some(Pattern::AsWideAs(self.overload()?, Box::new(self.pattern()?)));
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
        Some(Pattern::From(self.overload()?, derived))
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
            // The mark of a scalable vector stands after its length from LLVM 23 on.
            (_, _, Some(count)) if self.eat("SCALABLE_VEC") => {
                Some(LlvmType::ScalableVector(count, Box::new(self.fixed()?)))
            }
            (_, _, Some(count)) => Some(LlvmType::Vector(count, Box::new(self.fixed()?))),
            ("ANYPTR" | "PTR_AS", ..) => self.number().map(LlvmType::Pointer),
            ("SCALABLE_VEC", ..) => match self.fixed()? {
                LlvmType::Vector(count, element) => Some(LlvmType::ScalableVector(count, element)),
                _ => None,
            },
            _ => match REFERENCES.iter().find(|row| row.0 == code) {
                Some((_, types)) => types[usize::from(self.codes.is_from_23)].parse().ok(),
                None => FIXED.iter().find(|row| row.0 == code)?.1.parse().ok(),
            },
        }
    }
}
