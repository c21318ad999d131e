//! Tests of dialects that come through the macros.

mod derive;

/// `TRYBUILD=overwrite` refreshes the snapshots.
#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/ui/dialect/*.rs");
}
