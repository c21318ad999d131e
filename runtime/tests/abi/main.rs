//! Layout and lowering, on each target that has a rule.

mod clang;
mod known;
mod layout;
mod promises;

use attrgen_runtime::function::__compiler::merge;
use attrgen_runtime::function::{Attribute, Declaration, Deferred, Signature, Slot, Target, Type};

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
    written_out(text).parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn written_out(text: &str) -> String {
    let word = |word: &str| {
        let name = word.trim_end_matches(|each: char| !each.is_alphanumeric());
        match STRUCTS.iter().find(|each| each.split(' ').nth(1) == Some(name)) {
            Some(definition) => {
                let (head, fields) = definition.split_once('{').unwrap();
                format!("{head}{{{}{}", written_out(fields), &word[name.len()..])
            }
            None => word.to_owned(),
        }
    };
    text.split_inclusive([' ', '(', '[']).map(word).collect()
}

/// Reads `Span, i32, ... -> Point`.
fn signature(text: &str) -> Signature {
    let (parameters, result) = text.split_once(" -> ").unwrap_or((text, "void"));
    let fixed = parameters.split(", ").filter(|each| !["", "..."].contains(each));
    Signature::new(fixed.map(ty).collect(), ty(result), parameters.ends_with("..."))
}

/// The declaration of `f`, or the reason that there is none.
fn lower(
    target: &Target,
    signature: &Signature,
    attributes: &[(Slot, &str)],
) -> Result<Declaration, String> {
    let on_slot = |slot: Slot| {
        let texts = attributes.iter().filter(|each| each.0 == slot).map(|each| written_out(each.1));
        let written: Vec<Attribute> =
            texts.map(|text| Deferred::attribute(&text).unwrap()).collect();
        merge(slot, &written.iter().collect::<Vec<_>>()).0
    };
    let slots = Slot::all(signature.parameters.len()).map(on_slot).collect();
    Declaration::on_target("f", signature, slots, target)
        .and_then(|declaration| declaration.spelt_for(target))
        .map_err(|fault| format!("{} ({})", fault.message, fault.slot))
}

fn target(triple: &str) -> Target {
    Target::new(triple, 22).unwrap()
}
