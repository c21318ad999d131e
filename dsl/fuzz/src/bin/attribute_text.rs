//! MLIR attributes and types, builtin and generated. What is printed must parse to the same.

#![no_main]

#[rustfmt::skip]
#[path = "../../../tests/dialect/geo/generated.rs"]
mod generated;
#[path = "../../../tests/dialect/geo/hooks.rs"]
mod hooks;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut context = attrgen_runtime::dialect::Context::new();
    generated::register(context.allow_unregistered(true));
    match context.parse_attribute(text) {
        Ok(attribute) => {
            let printed = attribute.to_string();
            let again = context.parse_attribute(&printed).map(|again| again.to_string());
            assert_eq!(again.map_err(|error| error.to_string()), Ok(printed));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
