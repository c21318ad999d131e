use serde_json::{Value, json};

use crate::client::Editor;
use crate::{OVEN, RUNTIME, SETS, editor};

const NONE: [Value; 0] = [];

fn message(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap()
}

#[test]
fn a_conflict_has_its_code_and_both_sides_with_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let [sets, runtime] = [SETS.1, RUNTIME.1].map(|text| text.replace('\n', end));
        let mut editor = Editor::new(&[("sets.def", &sets), ("rt.def", &runtime)]);
        assert_eq!(editor.open("rt.def"), NONE);
        let found = editor.replace("rt.def", "[Input]", "[Input, readnone]");
        assert_eq!((found.len(), &found[0]["code"]), (1, &json!("E0100")));
        assert_eq!(found[0]["range"]["start"], json!({ "line": 3, "character": 38 }));
        assert_eq!(editor.slice("rt.def", &found[0]["range"]), "readnone");
        let related = found[0]["relatedInformation"].as_array().unwrap();
        assert!(related.iter().any(|it| editor.spell(&it["location"]) == "sets.def:3:readonly"));
        assert_eq!(editor.replace("rt.def", ", readnone", ""), NONE);
    }
}

#[test]
fn a_byte_order_mark_in_a_document_keeps_its_column() {
    let mut editor = Editor::new(&[("a.td", "\u{feff}def A : Missing;")]);
    let found = editor.open("a.td");
    assert_eq!(found.len(), 1);
    assert_eq!(editor.slice("a.td", &found[0]["range"]), "Missing");
}

#[test]
fn an_unsaved_include_counts_until_it_is_closed() {
    let mut editor = editor();
    editor.open("rt.def");
    editor.replace("sets.def", "attrs Input", "attrs Intake");
    assert!(message(&editor.diagnostics("rt.def", |all| !all.is_empty())[0]).contains("`Input`"));
    editor.close("sets.def");
    editor.diagnostics("rt.def", <[_]>::is_empty);
}

#[test]
fn a_fragment_is_checked_under_its_root() {
    let mut editor = editor();
    assert_eq!(editor.open("parts/gears.td"), NONE);
    assert!(
        message(&editor.replace("parts/gears.td", "let Teeth", "let Tooth")[0]).contains("Tooth")
    );
    editor.replace("root.td", "include \"parts/gears.td\"", "");
    editor.diagnostics("parts/gears.td", |all| message(&all[0]).contains("no class named `Part`"));
}

#[test]
fn a_root_that_turns_the_include_off_is_passed_over() {
    let mut editor = Editor::new(&[
        ("a.td", "#ifdef NEVER\ninclude \"part.td\"\n#endif\ndef Wrong : Missing;"),
        ("b.td", "class Base;\ninclude \"part.td\""),
        ("part.td", "def Part : Base;"),
    ]);
    assert_eq!(editor.open("part.td"), NONE);
}

#[test]
fn files_that_include_each_other_are_their_own_roots() {
    let guarded = |own: &str, other: &str| {
        format!("#ifndef {own}\n#define {own}\ninclude \"{other}.td\"\ndef {own};\n#endif\n")
    };
    let mut editor = Editor::new(&[("a.td", &guarded("a", "b")), ("b.td", &guarded("b", "a"))]);
    assert_eq!(editor.open("a.td"), NONE);
}

#[test]
fn a_mistake_in_a_file_that_is_not_open_is_shown_while_its_root_is() {
    let mut editor = Editor::new(&[("a.td", "include \"b.td\""), ("b.td", "def B : Missing;")]);
    editor.open("a.td");
    assert_eq!(editor.diagnostics("b.td", |_| true).len(), 1);
    editor.close("a.td");
    editor.diagnostics("b.td", <[_]>::is_empty);
}

#[test]
fn a_format_is_checked_inside_its_string_even_under_a_root_that_defines_nothing() {
    let mut editor = Editor::new(&[OVEN, ("all.td", "include \"oven.td\"")]);
    assert_eq!(editor.open("oven.td"), NONE);
    let found = editor.replace("oven.td", "` $degrees", "` $degree");
    assert_eq!(editor.slice("oven.td", &found[0]["range"]), "$degree");
}

const SHOP: [(&str, &str); 2] =
    [("far/stock.td", "class Stock;"), ("shop.td", "include \"stock.td\"\ndef Bolt : Stock;")];

#[test]
fn include_folders_come_from_flags_options_or_cmake() {
    assert_eq!(Editor::new(&SHOP).open("shop.td").len(), 1);
    for flags in [["-I", "far"].as_slice(), &["--tablegen-extra-dir=far", "--log=error"]] {
        assert_eq!(Editor::with(&SHOP, flags, Value::Null).open("shop.td"), NONE);
    }
    assert_eq!(Editor::with(&SHOP, &[], json!({ "includeDirs": ["far"] })).open("shop.td"), NONE);
    for (name, flags) in [
        ("tablegen_compile_commands.yml", [].as_slice()),
        ("build/tablegen_compile_commands.yml", &[]),
        ("out/any.yml", &["--tablegen-compilation-database=out/any.yml"]),
    ] {
        let mut editor = Editor::with(&SHOP, flags, Value::Null);
        let [file, folder] = ["shop.td", "far"].map(|it| json!(editor.path(it)));
        let entry = format!("--- !FileInfo:\n  filepath: {file}\n  includes: {folder}\n");
        editor.write(name, &entry.repeat(2));
        assert_eq!(editor.open("shop.td"), NONE, "{name}");
    }
}

#[test]
fn the_editor_may_set_macros_and_lints() {
    let files = [("a.def", "#ifdef ON\nattrs cold { hot }\n#endif\n")];
    let severity = |options| {
        Editor::with(&files, &[], options).open("a.def").first().map(|it| it["severity"].clone())
    };
    assert_eq!(severity(json!({})), None);
    assert_eq!(severity(json!({ "defines": ["ON"] })), Some(json!(2)));
    assert_eq!(severity(json!({ "defines": ["ON"], "deny": ["warnings"] })), Some(json!(1)));
    assert_eq!(severity(json!({ "defines": ["ON"], "allow": ["all"] })), None);
}

#[test]
fn a_bad_set_up_is_reported_and_the_server_goes_on() {
    let files = [("a.td", "def A;"), ("tablegen_compile_commands.yml", "a: [")];
    let mut editor = Editor::with(&files, &[], json!({ "deny": ["nonsense"] }));
    assert_eq!(editor.open("a.td"), NONE);
    while editor.messages.len() < 2 {
        editor.receive();
    }
    assert!(editor.messages[0].contains("no lint `nonsense`"));
    assert!(editor.messages[1].contains("tablegen_compile_commands.yml"));
}

#[test]
fn each_kind_of_near_miss_has_a_fix() {
    let mut editor = editor();
    editor.replace("rt.def", "may_gc", "may_gc, effects(frees)");
    for (name, right, wrong) in [
        ("rt.def", "cold", "colt"),
        ("rt.def", "[Input", "[Inpt"),
        ("rt.def", "all: Span", "all: Spam"),
        ("rt.def", "if fast", "if fsat"),
        ("rt.def", "Rt.peek", "Rt.peak"),
        ("rt.def", "(frees", "(free"),
        ("rt.def", "extend", "extnd"),
        ("base.td", "!mul", "!mull"),
        ("base.td", ", Pitch", ", Pitsh"),
        ("parts/gears.td", ": Part<", ": Prat<"),
        ("parts/gears.td", "let Teeth", "let Teth"),
        ("oven.td", "` $degrees", "` $degree"),
    ] {
        let (whole, found) = (editor.text(name), editor.replace(name, right, wrong));
        let params = json!({ "range": found[0]["range"], "context": { "diagnostics": [] } });
        let actions = editor.ask("codeAction", name, "|", params).unwrap();
        assert!(actions[0].is_object(), "no fix for {wrong}: {found:?}");
        assert_eq!(editor.edited(&actions[0]["edit"]), [(name.to_owned(), whole)]);
        editor.replace(name, wrong, right);
    }
}
