//! Tables in the form of `OMPKinds.def`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first row has the text taken for such a table.
    attrgen_fuzz::generate("def", &[b"__OMP_RTL(first, false, Void, )\n", bytes].concat());
});
