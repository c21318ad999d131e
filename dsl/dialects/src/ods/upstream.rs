//! The special cases for the C++ that MLIR's own dialects put into ODS strings, as tables.
//!
//! attrgen has no C++ compiler, so it recognises the spellings that upstream uses. To teach it
//! another, add a row here. Names stand without the namespaces of [`NAMESPACES`].

use crate::model::{
    Builtin, EffectKind, IntegerType, Kind, Measure, Property, Signedness, ValueType,
};

/// In each row, a meaning and the C++ names that have it.
type Table<T> = &'static [(T, &'static [&'static str])];

/// MLIR's files write these namespaces in some places and leave them out in others.
pub(super) const NAMESPACES: &[&str] = &["mlir::", "llvm::", "std::"];

// Types

pub(super) const INTEGERS: Table<IntegerType> = &[
    (IntegerType::I8, &["int8_t", "char", "signed char"]),
    (IntegerType::I16, &["int16_t", "short", "short int"]),
    (IntegerType::I32, &["int32_t", "int", "signed", "signed int"]),
    (IntegerType::I64, &["int64_t", "long", "long int", "long long", "long long int"]),
    (IntegerType::Isize, &["ptrdiff_t", "intptr_t", "ssize_t"]),
    (IntegerType::U8, &["uint8_t", "unsigned char"]),
    (IntegerType::U16, &["uint16_t", "unsigned short"]),
    (IntegerType::U32, &["uint32_t", "unsigned", "unsigned int"]),
    (IntegerType::U64, &["uint64_t", "unsigned long", "unsigned long int", "unsigned long long"]),
    (IntegerType::Usize, &["size_t", "uintptr_t"]),
];

/// The other classes that have a counterpart, besides those that `Builtin` has under their own
/// name.
pub(super) const CLASSES: Table<ValueType> = &[
    (ValueType::Bool, &["bool"]),
    (ValueType::Float, &["float", "double", "APFloat"]),
    (ValueType::WideInteger, &["APInt", "APSInt"]),
    (ValueType::String, &["StringRef", "StringLiteral", "string"]),
    (ValueType::Any(Kind::Attribute), &["Attribute"]),
    (ValueType::Any(Kind::Type), &["Type"]),
    (ValueType::AffineMap, &["AffineMap"]),
    (
        ValueType::Builtin(Builtin::LocationAttr),
        &[
            "Location",
            "CallSiteLoc",
            "FileLineColLoc",
            "FileLineColRange",
            "FusedLoc",
            "NameLoc",
            "UnknownLoc",
        ],
    ),
];

/// Second names of builtins.
const SYNONYMS: Table<Builtin> =
    &[(Builtin::DenseElementsAttr, &["DenseIntOrFPElementsAttr", "DenseTypedElementsAttr"])];

/// Classes whose values are those of several builtin types.
pub(super) const FAMILIES: Table<[Builtin; 2]> = &[
    ([Builtin::RankedTensorType, Builtin::UnrankedTensorType], &["TensorType"]),
    ([Builtin::MemRefType, Builtin::UnrankedMemRefType], &["BaseMemRefType"]),
];

/// The classes of shaped types that are neither a builtin nor a family.
pub(super) const SHAPED_CLASSES: &[&str] = &["ShapedType", "FixedVectorType", "ScalableVectorType"];

/// The classes of float types that are not named `Float…Type`, by their MLIR spellings.
const IRREGULAR_FLOATS: Table<&str> = &[("bf16", &["BFloat16Type"]), ("tf32", &["FloatTF32Type"])];

pub(super) const LISTS: &[&str] = &["ArrayRef", "SmallVector", "vector"];
/// The list that borrows its elements. A method that returns one returns a slice in Rust.
pub(super) const BORROWED_LIST: &str = "ArrayRef";
pub(super) const PAIR: &str = "pair";
/// What a method returns if it may fail.
pub(super) const FALLIBLE: &str = "FailureOr";
pub(super) const OPTIONS: &[&str] = &["optional", "Optional"];

/// Without hooks, an unknown class whose name ends like this is taken for any attribute or type.
pub(super) const KIND_SUFFIXES: Table<Kind> = &[
    (Kind::Attribute, &["Attr", "Attribute", "AttrInterface"]),
    (Kind::Type, &["Type", "TypeInterface"]),
];

// Defaults and printers

/// Expressions that give an absent value, whatever its type.
pub(super) const EMPTY_VALUES: &[&str] = &["{}", "nullptr", "nullopt"];

/// Integer constants, by the end of their qualified names.
pub(super) const CONSTANTS: &[(i64, &str)] = &[(i64::MIN, "ShapedType::kDynamic")];

/// A type's `Builtin`, if it has one, and its text in MLIR.
type PlainType = (Option<Builtin>, &'static str);

/// The types that a default may make without arguments, as in `$_builder.getF32Type()`.
pub(super) const PLAIN_TYPES: Table<PlainType> = &[
    ((Some(Builtin::NoneType), "none"), &["NoneType"]),
    ((Some(Builtin::IndexType), "index"), &["IndexType"]),
    ((None, "f32"), &["F32Type", "Float32Type"]),
    ((None, "f64"), &["F64Type", "Float64Type"]),
];

/// The integer types that a builder's method names, such as `getI32IntegerAttr`, in lower case.
pub(super) const BUILDER_INTEGERS: &[&str] = &["i1", "i8", "i16", "i32", "i64", "index"];

/// A printer that holds one of these writes its string in quotes, as attrgen does.
pub(super) const QUOTING_PRINTERS: &[&str] = &["printString($_self)", "'\"' << $_self"];

// Predicates

/// What a method `$_self.is…()` asks of a type.
pub(super) enum TypeTest {
    /// An integer type, of the width in the argument if there is one.
    Integer(Option<Signedness>),
    SignlessIntegerOrIndex,
    /// The type whose MLIR spelling is the method's name in lower case, as `isF32` for `f32`.
    Spelt,
}

/// The names of the methods, without `is`.
pub(super) const TYPE_TESTS: Table<TypeTest> = &[
    (TypeTest::Integer(None), &["Integer"]),
    (TypeTest::Integer(Some(Signedness::Signless)), &["SignlessInteger"]),
    (TypeTest::Integer(Some(Signedness::Signed)), &["SignedInteger"]),
    (TypeTest::Integer(Some(Signedness::Unsigned)), &["UnsignedInteger"]),
    (TypeTest::SignlessIntegerOrIndex, &["SignlessIntOrIndex"]),
    (TypeTest::Spelt, &["Index", "BF16", "TF32", "F16", "F32", "F64", "F80", "F128"]),
];

/// The methods without arguments that give a number.
pub(super) const MEASURES: Table<Measure> = &[
    (Measure::Rank, &["getRank"]),
    (Measure::ElementCount, &["getNumElements"]),
    (Measure::Signed, &["getInt", "getSInt", "getSExtValue"]),
    (Measure::Unsigned, &["getUInt", "getZExtValue"]),
    (Measure::Length, &["size"]),
];

/// The methods without arguments that return a `bool`.
pub(super) const PROPERTIES: Table<Property> = &[
    (Property::Rank, &["hasRank"]),
    (Property::StaticShape, &["hasStaticShape"]),
    (Property::Strides, &["isStrided"]),
    (Property::AnyScalable, &["isScalable"]),
    (Property::AllScalable, &["allDimsScalable"]),
    (Property::OneBit, &["isPowerOf2"]),
];

// Effects and interfaces

/// Each effect's kind, its C++ class, and the record that a definition writes for it.
pub(super) const EFFECTS: &[(EffectKind, &str, &str)] = &[
    (EffectKind::Allocate, "Allocate", "MemAlloc"),
    (EffectKind::Free, "Free", "MemFree"),
    (EffectKind::Read, "Read", "MemRead"),
];

/// `Write`, and also any effect that a project defines, since that may do anything.
pub(super) const OTHER_EFFECT: (EffectKind, &str, &str) = (EffectKind::Write, "Write", "MemWrite");

/// An interface whose trait the runtime has. attrgen ignores the ODS record of that name.
pub(super) struct RuntimeInterface {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    pub(super) bases: &'static [&'static str],
    /// The C++ name, the Rust name and the C++ result of each method without a default.
    pub(super) methods: &'static [(&'static str, &'static str, &'static str)],
}

const fn interface(name: &'static str, kind: Kind) -> RuntimeInterface {
    RuntimeInterface { name, kind, bases: &[], methods: &[] }
}

const RUNTIME_INTERFACES: &[RuntimeInterface] = &[
    RuntimeInterface {
        methods: &[("getType", "ty", "::mlir::Type")],
        ..interface("TypedAttr", Kind::Attribute)
    },
    RuntimeInterface {
        bases: &["TypedAttr"],
        methods: &[("isSplat", "is_splat", "bool")],
        ..interface("ElementsAttr", Kind::Attribute)
    },
    interface("MemRefLayoutAttrInterface", Kind::Attribute),
    RuntimeInterface {
        methods: &[
            ("getElementType", "element_type", "::mlir::Type"),
            ("getShape", "shape", "ArrayRef<int64_t>"),
        ],
        ..interface("ShapedType", Kind::Type)
    },
    RuntimeInterface {
        methods: &[("convertToAttribute", "convert_to_attribute", "")],
        ..interface("DenseElementType", Kind::Type)
    },
    RuntimeInterface {
        bases: &["DenseElementType", "VectorElementTypeInterface"],
        methods: &[("getFloatSemantics", "float_semantics", "")],
        ..interface("FloatType", Kind::Type)
    },
    interface("VectorElementTypeInterface", Kind::Type),
    interface("MemRefElementTypeInterface", Kind::Type),
];

/// The meaning that a table gives a C++ name.
pub(super) fn meaning<T>(table: Table<T>, name: &str) -> Option<&'static T> {
    table.iter().find(|(_, names)| names.contains(&name)).map(|(meaning, _)| meaning)
}

pub(super) fn builtin(class: &str) -> Option<Builtin> {
    Builtin::named(class).or(meaning(SYNONYMS, class).copied())
}

/// The MLIR spelling of a float type: `Float32Type` gives `f32`.
pub(super) fn float_spelling(class: &str) -> Option<String> {
    if let Some(&spelling) = meaning(IRREGULAR_FLOATS, class) {
        return Some(spelling.to_owned());
    }
    let format = class.strip_prefix("Float")?.strip_suffix("Type")?;
    format.starts_with(|first: char| first.is_ascii_digit()).then(|| format!("f{format}"))
}

pub(super) fn runtime_interface(name: &str) -> Option<&'static RuntimeInterface> {
    RUNTIME_INTERFACES.iter().find(|each| each.name == name)
}
