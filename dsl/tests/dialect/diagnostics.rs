//! Each file in `ui` gets the diagnostics in the `.stderr` file beside it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_snapshot, attrgen, here};

#[test]
fn snapshots() {
    let folder = here().join("ui");
    for entry in std::fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "td") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        let flags =
            source.lines().find_map(|line| line.strip_prefix("// flags: ")).unwrap_or_default();
        let mut arguments = vec!["check", path.file_name().unwrap().to_str().unwrap()];
        arguments.extend(flags.split_whitespace());
        let output = attrgen(&folder, &arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(said.contains("error[").into()), "{said}");
        assert_snapshot(&path.with_extension("stderr"), &said);
    }
}

const PIECES: &[&str] = &[
    "`<`",
    "`>`",
    "`,`",
    "`x`",
    "``",
    "` `",
    "`",
    "$a",
    "$b",
    "$c",
    "$",
    "(",
    ")",
    ")?",
    "?",
    ":",
    "^",
    ",",
    "params",
    "struct(",
    "qualified(",
    "custom<F>(",
    "ref(",
    "\"t\"",
    "\"",
    "é",
    "($b^)?",
    "(`x` $c^)?",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_format_is_accepted_or_reported(
        formats in prop::collection::vec(prop::collection::vec(prop::sample::select(PIECES), 0..9), 200),
    ) {
        let mut source = String::from(r#"include "mlir/IR/AttrTypeBase.td" def D : Dialect { let name = "d"; }"#);
        for (index, pieces) in formats.iter().enumerate() {
            source += &format!(
                r#"
                def : AttrDef<D, "A{index}"> {{
                  let mnemonic = "a{index}";
                  let parameters = (ins "int":$a, OptionalParameter<"int">:$b, OptionalArrayRefParameter<"int">:$c);
                  let assemblyFormat = [{{ {} }}];
                }}"#,
                pieces.join(" "),
            );
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("d.td"), source).unwrap();
        let output = attrgen(folder.path(), &["check", "d.td", "--message-format", "short"]);
        let said = String::from_utf8(output.stderr).unwrap();
        prop_assert_eq!(output.status.code(), Some(1), "{}", said);
        prop_assert!(said.lines().all(|line| line.starts_with("d.td:") && !line.contains("cannot read")), "{}", said);
    }
}
