//! Whole MLIR files. Their aliases, once printed, must read back and print the same.

#![no_main]

#[rustfmt::skip]
#[path = "../../../tests/dialect/geo/generated.rs"]
mod generated;
#[path = "../../../tests/dialect/geo/hooks.rs"]
mod hooks;

use std::collections::BTreeSet;

use attrgen_runtime::dialect::{AliasPrinter, Context, Part};

libfuzzer_sys::fuzz_target!(|file: &str| {
    let mut outside = Context::new();
    generated::register(outside.allow_unregistered(true));
    let mut inside = outside.clone();
    if let Err(error) = inside.read_aliases(file) {
        assert!(error.offset().is_some_and(|offset| file.is_char_boundary(offset)), "{error}");
        assert_eq!(inside.aliases().count(), 0);
    }
    let printed = AliasPrinter::new(inside.aliases()).finish();
    assert_eq!(outside.read_aliases(&printed), Ok(()), "{printed}");
    // A name that was made up may sort to another place.
    let again = AliasPrinter::new(outside.aliases()).finish();
    assert_eq!(BTreeSet::from_iter(again.lines()), BTreeSet::from_iter(printed.lines()));
    for (name, value) in inside.aliases() {
        let rebuilt = match value {
            Part::Attribute(it) => it.replace_visible_types(|ty| Some(ty.clone())).map(drop),
            Part::Type(it) => it.replace_visible_attributes(|part| Some(part.clone())).map(drop),
        };
        assert_eq!(rebuilt, Ok(()), "{name}");
    }
});
