//! Whole MLIR files. An alias's value must mean the same outside of its file.

#![no_main]

#[rustfmt::skip]
#[path = "../../../tests/dialect/geo/generated.rs"]
mod generated;
#[path = "../../../tests/dialect/geo/hooks.rs"]
mod hooks;

use attrgen_fuzz::settled;
use attrgen_runtime::dialect::{Context, Part};

libfuzzer_sys::fuzz_target!(|file: &str| {
    let mut outside = Context::new();
    generated::register(outside.allow_unregistered(true));
    let mut inside = outside.clone();
    if let Err(error) = inside.read_aliases(file) {
        assert!(error.offset().is_some_and(|offset| file.is_char_boundary(offset)), "{error}");
        assert_eq!(inside.aliases().count(), 0);
    }
    for (name, value) in inside.aliases() {
        let printed = value.to_string();
        let (again, rebuilt) = match value {
            Part::Attribute(attribute) => (
                outside.parse_attribute(&printed).map(Part::Attribute),
                attribute.replace_types(|ty| Some(ty.clone())).map(Part::Attribute),
            ),
            Part::Type(ty) => (
                outside.parse_type(&printed).map(Part::Type),
                ty.replace_attributes(|attribute| Some(attribute.clone())).map(Part::Type),
            ),
        };
        assert_eq!(again.map(|again| settled(again.to_string())), Ok(settled(printed)), "{name}");
        assert!(rebuilt.is_ok(), "{name}: {rebuilt:?}");
    }
});
