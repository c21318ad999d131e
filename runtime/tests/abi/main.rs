//! Layout and lowering, on each target that has a rule.

mod clang;
mod known;
mod layout;
mod promises;
mod random;

use attrgen_runtime::function::__compiler::{Policy, Prototype, Reader, merge};
use attrgen_runtime::function::{Aggregate, Attribute, Declaration, Signature, Slot, Target, Type};

const X86_64: &str = "x86_64-unknown-linux-gnu";
const AARCH64: &str = "aarch64-unknown-linux-gnu";

/// The structs that the tests name. A field may name an earlier one.
const STRUCTS: &[&str] = &[
    "struct Byte { a: u8 }",
    "struct Rgb { r: u8, g: u8, b: u8 }",
    "struct Ints { a: i32, b: i32 }",
    "struct Span { start: ptr, len: usize }",
    "struct Range { start: ptr, end: ptr }",
    "struct Float { a: f32 }",
    "struct Point { x: f32, y: f32, z: f32 }",
    "struct Doubles { cells: [f64; 2] }",
    "struct Mixed { count: i32, weight: f64 }",
    "struct Flagged { value: Float, flag: bool }",
    "struct Large { a: i64, b: i64, c: i64 }",
    "struct Huge { cells: [i64; 9] }",
    "struct Long { a: c_longdouble }",
    "struct Packed with packed { tag: u8, value: f64 }",
    "struct Aligned with align 16 { a: i64 }",
    "union Word { bits: u64, real: f64 }",
];

/// A type, in which each of `STRUCTS` may stand by its name.
fn ty(text: &str) -> Type {
    if let Some((element, length)) =
        text.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.rsplit_once("; "))
    {
        Type::Array(ty(element).into(), length.parse().unwrap())
    } else if let Some(inner) = text.strip_prefix("llvm(") {
        Reader::for_definitions(&inner[..inner.len() - 1], &named)
            .whole(Reader::open_type)
            .unwrap()
            .into()
    } else if let Some((head, fields)) = text.split_once(" { ") {
        aggregate(head, fields.trim_end_matches(" }"))
    } else if let Some(part) = text.strip_prefix("complex(") {
        Type::Complex(ty(part.trim_end_matches(')')).into())
    } else {
        named(text).unwrap_or_else(|| text.parse().unwrap())
    }
}

fn named(name: &str) -> Option<Type> {
    STRUCTS.iter().find(|each| each.split(' ').nth(1) == Some(name)).map(|each| ty(each))
}

fn aggregate(head: &str, fields: &str) -> Type {
    let words: Vec<&str> = head.split([' ', ',']).collect();
    let mut builder =
        if words[0] == "union" { Aggregate::new_union } else { Aggregate::new_struct }(words[1]);
    builder = if words.contains(&"packed") { builder.packed() } else { builder };
    builder = words
        .last()
        .unwrap()
        .parse()
        .into_iter()
        .fold(builder, |builder, bytes| builder.align(bytes));
    let fields = fields.split(", ").map(|field| field.split_once(": ").unwrap());
    fields.fold(builder, |builder, (name, text)| builder.field(name, ty(text))).build().unwrap()
}

/// Reads `Span, i32, ... -> Point`.
fn signature(text: &str) -> Signature {
    let (parameters, result) = text.split_once(" -> ").unwrap_or((text, "void"));
    let fixed = parameters.split(", ").filter(|each| !["", "..."].contains(each));
    Signature::new(fixed.map(ty), ty(result)).variadic(parameters.ends_with("..."))
}

/// The declaration of `f`, or the reason that there is none.
fn lower(
    target: &Target,
    signature: &Signature,
    attributes: &[(Slot, &str)],
) -> Result<Declaration, String> {
    let on_slot = |slot: Slot| {
        let texts = attributes.iter().filter(|each| each.0 == slot).map(|each| each.1);
        let written: Vec<Attribute> = texts
            .map(|text| Reader::for_definitions(text, &named).whole(Reader::attribute).unwrap())
            .collect();
        merge(slot, &written.iter().collect::<Vec<_>>()).0
    };
    let slots: Vec<_> = Slot::all(signature.parameters.len()).map(on_slot).collect();
    // clang loses those bytes too.
    let policy = Policy { allows_lossy_union: true, ..Policy::default() };
    Prototype { symbol: "f", signature, slots: &slots, policy }
        .declaration(target)
        .map_err(|fault| format!("{} ({})", fault.message, fault.slot))
}

fn target(triple: &str) -> Target {
    Target::new(triple, 22).unwrap()
}
