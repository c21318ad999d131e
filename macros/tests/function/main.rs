//! Runtime functions that come through the macros.

mod append;
mod conditions;
mod forms;
mod implements;
mod intrinsics;
mod rebuild;
mod structs;
mod tables;
mod three_ways;

/// `TRYBUILD=overwrite` refreshes the snapshots.
#[test]
fn mistakes_do_not_compile() {
    // trybuild builds in a crate of its own, from whose Cargo.toml `include_defs!` counts.
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let copies = target.join("tests/trybuild/attrgen-macros/defs");
    std::fs::create_dir_all(&copies).unwrap();
    for entry in std::fs::read_dir("tests/ui/function/defs").unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), copies.join(entry.file_name())).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui/function/*.rs");
}
