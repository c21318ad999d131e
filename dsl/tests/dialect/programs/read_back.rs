//! Makes random values of each generated attribute. It prints how many read back and how many were
//! refused, or else those that came back as something else.

mod generated;

use std::sync::Arc;

use attrgen_runtime::dialect::builtin::{ArrayAttr, IntegerAttr, StringAttr, SymbolRefAttr};
use attrgen_runtime::dialect::{
    AliasPrinter, Attribute, Context, Definition, Enum, Float, Part, Text, Type,
};
use generated::*;

const VALUES_PER_DEFINITION: usize = 100;

struct Random {
    state: u64,
    context: Context,
}

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) % bound
    }
}

/// `None` means that a constructor refused the value or a part of it.
trait Any: Sized {
    fn any(random: &mut Random) -> Option<Self>;
}

macro_rules! one_of {
    ($($ty:ty: $($text:literal)+;)*) => {$(
        impl Any for $ty {
            fn any(random: &mut Random) -> Option<Self> {
                let texts = [$($text),+];
                let text = texts[random.below(texts.len() as u64) as usize];
                Some(random.context.parse(text).unwrap())
            }
        }
    )*};
}

one_of! {
    i32: "0" "1" "-2";
    bool: "true" "false";
    Float: "1.0" "-0.5" "0x7FF0000000000000" "0x7FC00001_f32";
    Text: "\"\"" "\"x\"" "\"a, b>\"";
    Type: "f32" "index" "none" "!d.unit" "(i8) -> i8" "tensor<2xf32>";
    Attribute: "1" "-1.5" "true" "unit" "\"x\"" "\"x\" : i8" "@x" "[]" "{}" "index" "!d.unit";
    StringAttr: "\"x\"" "\"x\" : i8";
    IntegerAttr: "1 : i32" "-1" "true";
    ArrayAttr: "[]" "[1, [2]]";
    SymbolRefAttr: "@x" "@x::@y";
}

macro_rules! enums {
    ($($name:ident $count:literal)*) => {$(
        impl Any for $name {
            fn any(random: &mut Random) -> Option<Self> {
                Self::from_bits(random.below($count))
            }
        }
    )*};
}

enums!(Mode 3 Flags 4 Marks 4);

impl<T: Any> Any for Option<T> {
    fn any(random: &mut Random) -> Option<Self> {
        if random.below(2) == 0 { Some(None) } else { T::any(random).map(Some) }
    }
}

impl<T: Any> Any for Vec<T> {
    fn any(random: &mut Random) -> Option<Self> {
        (0..random.below(3)).map(|_| T::any(random)).collect()
    }
}

impl<T: Any> Any for Arc<T> {
    fn any(random: &mut Random) -> Option<Self> {
        T::any(random).map(Arc::new)
    }
}

macro_rules! definitions {
    ($($name:ident: $($field:ident)*;)*) => {
        $(impl Any for $name {
            fn any(random: &mut Random) -> Option<Self> {
                Self { $($field: Any::any(random)?),* }.checked().ok()
            }
        })*

        const MAKERS: &[fn(&mut Random) -> Option<Attribute>] =
            &[$(|random| $name::any(random).map(Attribute::from)),*];
    };
}

include!("fields.rs");

/// The text that does not read back, if there is one: the value's own, or that with an alias for
/// each of its parts.
fn misread_text(value: &Attribute, context: &Context) -> Option<String> {
    let text = value.to_string();
    if context.parse_attribute(&text).as_ref() != Ok(value) {
        return Some(text);
    }
    let mut parts = Vec::new();
    value.walk_attributes(|it| {
        parts.push((format!("#a{}", parts.len()), Part::Attribute(it.clone())))
    });
    value.walk_types(|it| parts.push((format!("!t{}", parts.len()), Part::Type(it.clone()))));
    let file = AliasPrinter::new(parts.iter().map(|(name, part)| (name.as_str(), part))).finish();
    let mut context = context.clone();
    let again = context.read_aliases(&file).and_then(|()| context.parse_attribute("#a0"));
    (again.as_ref() != Ok(value)).then_some(file)
}

fn main() {
    let mut random = Random { state: 1, context: Context::new() };
    register(&mut random.context);
    let (mut read_back, mut refused) = (0, 0);
    for make in MAKERS {
        let values: Vec<_> = (0..VALUES_PER_DEFINITION).filter_map(|_| make(&mut random)).collect();
        if let Some(text) = values.iter().find_map(|value| misread_text(value, &random.context)) {
            println!("misread: {text}");
        }
        read_back += values.len();
        refused += VALUES_PER_DEFINITION - values.len();
    }
    println!("{read_back} {refused}");
}
