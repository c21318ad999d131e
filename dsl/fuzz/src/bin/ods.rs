//! Dialect definitions, over the prelude and the classes of the snapshot tests.

#![no_main]

const BASE: &[u8] = include_bytes!("../../../tests/dialect/ui/base.inc");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let own = bytes.strip_prefix(b"include \"base.inc\"").unwrap_or(bytes);
    attrgen_fuzz::generate("td", &[BASE, own].concat());
});
