//! Tests of dialects that come through the macros.

mod awkward;
mod derive;
mod mapped;
mod ported;

use std::fs;
use std::path::Path;

/// `TRYBUILD=overwrite` refreshes the snapshots.
#[test]
fn mistakes_do_not_compile() {
    // trybuild compiles the cases in a package of its own, and `include_defs!` counts from there.
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/attrgen-macros");
    fs::create_dir_all(&package).unwrap();
    for entry in fs::read_dir("tests/ui/dialect").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "td") {
            fs::copy(&path, package.join(path.file_name().unwrap())).unwrap();
        }
    }
    trybuild::TestCases::new().compile_fail("tests/ui/dialect/*.rs");
}
