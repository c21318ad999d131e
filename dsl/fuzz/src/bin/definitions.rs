//! TableGen and declarations.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| attrgen_fuzz::generate("def", bytes));
