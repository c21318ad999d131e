//! `attrgen records` in a build script.

use std::fs::{self, File};
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::{attrgen, text};

#[test]
fn json_has_llvm_tblgens_shape() {
    let scratch = tempfile::tempdir().unwrap();
    let source = "class C; class Unused;\ndef op : C;\n\
        def a { field bits<2> f; bit g = f{1}; dag d = (op:$o \"\\t\":$x, $y); }";
    fs::write(scratch.path().join("a.td"), source.replace("bit g", "bits<1> g")).unwrap();
    let output = attrgen(scratch.path(), &["records", "a.td", "-dump-json"]);
    let all: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(all["!instanceof"], json!({ "C": ["op"], "Unused": [] }));
    let expected = json!({
        "!anonymous": false, "!fields": ["f"], "!locs": ["a.td:3"], "!name": "a", "!superclasses": [],
        "f": [null, null],
        "g": [{ "kind": "varbit", "var": "f", "index": 1, "printable": "f{1}" }],
        "d": {
            "kind": "dag", "name": "o", "args": [["\t", "x"], [null, "y"]],
            "operator": { "kind": "def", "def": "op", "printable": "op" },
            "printable": "(op:$o \"\t\":$x, ?:$y)",
        },
    });
    assert_eq!(all["a"], expected);
}

#[test]
fn json_has_llvm_tblgens_escapes() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("a.td"), "def a { string s = [{\x08\x0c\t\"é}]; }").unwrap();
    let json = attrgen(scratch.path(), &["records", "a.td", "-dump-json"]).stdout;
    assert!(
        text(&json).ends_with(concat!(r#""s":"\u0008\u000c\t\"é"}}"#, "\n")),
        "{}",
        text(&json)
    );
}

#[test]
fn an_unchanged_output_is_touched_unless_that_is_turned_off() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, out) = (scratch.path(), scratch.path().join("out"));
    fs::write(folder.join("a.td"), "#ifdef ON\ninclude \"b.td\"\n#endif\n").unwrap();
    fs::write(folder.join("b.td"), "def b;").unwrap();
    let arguments = ["records", "a.td", "-DON", "-print-records", "-o", "out", "-d", "out.d"];
    assert!(attrgen(folder, &arguments).status.success());
    assert!(fs::read_to_string(&out).unwrap().ends_with("def b {\n}\n"));
    let rule = fs::read_to_string(folder.join("out.d")).unwrap();
    assert!(rule.starts_with("out:") && rule.contains("b.td"), "{rule}");

    let is_old = || fs::metadata(&out).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    File::options().write(true).open(&out).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    attrgen(folder, &[&arguments[..], &["-write-if-changed"]].concat());
    assert!(is_old());
    attrgen(folder, &arguments);
    assert!(!is_old());
}

#[test]
fn an_include_is_the_file_that_llvm_tblgen_finds() {
    let scratch = tempfile::tempdir().unwrap();
    for name in ["beside", "listed"] {
        fs::create_dir(scratch.path().join(name)).unwrap();
        fs::write(scratch.path().join(name).join("b.td"), format!("def {name};")).unwrap();
    }
    fs::write(scratch.path().join("beside/a.td"), "include \"b.td\"").unwrap();
    let listed = attrgen(scratch.path(), &["records", "beside/a.td", "-I", "listed"]);
    assert!(text(&listed.stdout).contains("def listed"));
    let beside = attrgen(scratch.path(), &["records", "beside/a.td"]);
    assert!(text(&beside.stdout).contains("def beside"));
}
