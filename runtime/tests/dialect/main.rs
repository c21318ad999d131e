//! Tests of MLIR attributes and types.
#![cfg(feature = "dialect")]

mod affine;
mod builtins;
mod definitions;
mod dense;
mod oracle;
mod properties;
mod random;
mod read_back;
mod sharing;
mod tools;
mod toy;

use attrgen_runtime::dialect::Context;

fn context() -> Context {
    let mut context = Context::new();
    toy::register(&mut context);
    context
}

/// Each text prints as its partner, which then prints as itself.
#[track_caller]
fn assert_prints(rows: &[(&str, &str)]) {
    let context = context();
    for (text, expected) in rows {
        for text in [text, expected] {
            match context.parse_attribute(text) {
                Ok(attribute) => assert_eq!(attribute.to_string(), *expected, "from {text}"),
                Err(error) => panic!("{text}: {error}"),
            }
        }
    }
}

/// Each text is refused with this message.
#[track_caller]
fn assert_refuses(rows: &[(&str, &str)]) {
    let context = context();
    for (text, expected) in rows {
        match context.parse_attribute(text) {
            Ok(attribute) => panic!("{text} was read as {attribute}"),
            Err(error) => assert_eq!(error.to_string(), *expected, "from {text}"),
        }
    }
}
