use serde_json::json;

use crate::client::Editor;
use crate::{OVEN, editor};

/// The files that change, or else the reason for the refusal.
fn rename(
    editor: &mut Editor,
    name: &str,
    place: &str,
    new: &str,
) -> Result<Vec<(String, String)>, String> {
    match editor.ask("rename", name, place, json!({ "newName": new })) {
        Ok(edit) => Ok(editor.edited(&edit)),
        Err(error) => Err(error["message"].as_str().unwrap().to_owned()),
    }
}

#[test]
fn each_kind_of_name_is_renamed_in_every_file() {
    let mut editor = editor();
    editor.write(
        "other.def",
        "include \"sets.def\"\r\nruntime Other { fn f(ptr [Input]) when fast; }\r\n",
    );
    for (name, place, old, files) in [
        ("rt.def", "[In|put]", "Input", "other.def rt.def sets.def"),
        ("rt.def", "if fa|st", "fast", "other.def rt.def sets.def"),
        ("rt.def", "may|_gc", "may_gc", "rt.def sets.def"),
        ("rt.def", "fn pe|ek", "peek", "rt.def"),
        ("rt.def", "runtime R|t", "Rt", "rt.def"),
        ("rt.def", "struct Sp|an", "Span", "rt.def"),
        ("base.td", "class Pa|rt", "Part", "base.td parts/gears.td"),
        ("base.td", "int Te|eth", "Teeth", "base.td parts/gears.td"),
        ("base.td", "Pi|tch", "Pitch", "base.td"),
        ("base.td", "Pa|ir", "Pair", "base.td parts/gears.td"),
        ("parts/gears.td", "def Sm|all", "Small", "parts/gears.td"),
        ("oven.td", "` $deg|rees", "degrees", "oven.td"),
        ("oven.td", ":$min|utes", "minutes", "oven.td"),
    ] {
        let expected =
            files.split(' ').map(|file| (file.to_owned(), editor.text(file).replace(old, "Fresh")));
        let expected = Ok(expected.collect());
        assert_eq!(rename(&mut editor, name, place, "Fresh"), expected, "{place}");
    }
}

#[test]
fn a_namesake_is_left_alone() {
    let text = "class A<int n> { int N = n; } // n\nclass B<int n> { string S = \"n\"; }\ndef : A<n = 1>, B<n = 2>;";
    let mut editor = Editor::new(&[("a.td", text)]);
    let expected = "class A<int m> { int N = m; } // n\nclass B<int n> { string S = \"n\"; }\ndef : A<m = 1>, B<n = 2>;";
    assert_eq!(rename(&mut editor, "a.td", "A<int |n", "m").unwrap()[0].1, expected);
}

#[test]
fn an_error_elsewhere_is_no_obstacle() {
    let mut editor = Editor::new(&[("a.td", "class A;\ndef B : A;\ndef : ;")]);
    assert_eq!(
        rename(&mut editor, "a.td", "class |A", "C").unwrap()[0].1,
        "class C;\ndef B : C;\ndef : ;"
    );
}

#[test]
fn what_cannot_be_renamed_whole_is_refused_with_the_reason() {
    let with_cpp = OVEN.1.replace("let mnemonic", "let description = [{ $degrees }]; let mnemonic");
    for (text, place, new, reason) in [
        ("class A;", "|A", "a b", "is no name"),
        ("class A;", "|A", "def", "would cause an error"),
        ("def A; def B;", "|A", "B", "already"),
        ("defvar a = 1; class C<int b> { int N = a; }", "int |b", "a", "something else"),
        ("class A { int N; } class B { int N; } def : A, B;", "int |N", "M", "something else"),
        (
            "attrs S { hot } runtime R { fn f() with S; fn g() with cold; }",
            "|S",
            "cold",
            "something else",
        ),
        ("multiclass M { def _a; } defm X : M; defvar v = X_a;", "= |X_a", "Y", "put together"),
        ("multiclass M { def _a; } defm X : M;", "defm |X", "Y", "declare in full"),
        ("foreach n = [1] in def A # n;", "|A", "B", "put together"),
        ("runtime R { foreach n = [1] in fn f # n(); }", "fn |f", "g", "put together"),
        (
            "runtime R { fn f1(); } foreach n = [1] in extend f # n with cold;",
            "fn |f1",
            "g",
            "computed",
        ),
        (
            "class C; def A1 : C; def { C c = !cast<C>(\"A\" # 1); }",
            "|A1",
            "B",
            "would cause an error",
        ),
        (
            "class A { int N; } class B { int N; } let N = 1 in { def : A; def : B; }",
            "int |N",
            "M",
            "also stands for",
        ),
        ("class A;\n#ifdef OFF\ndef : A;\n#endif\n", "|A", "B", "a.td:3"),
        ("class A;\ndef : A,, ;", "|A", "B", "a.td:2"),
        ("attrs S {}\nif false then runtime R { fn f() with S; }", "|S", "T", "not evaluated"),
        ("runtime R { fn f() with Pure; }", "|Pure", "T", "not in the workspace"),
        (OVEN.1, "let |mnemonic", "word", "not in the workspace"),
        (&with_cpp, ":$|degrees", "heat", "a.td:4"),
    ] {
        let refusal = rename(&mut Editor::new(&[("a.td", text)]), "a.td", place, new);
        assert!(refusal.as_ref().is_err_and(|it| it.contains(reason)), "{text}: {refusal:?}");
    }
}

#[test]
fn a_fragment_that_another_root_reads_differently_is_refused() {
    let root = "class Base;\ninclude \"part.td\"";
    let mut editor = Editor::new(&[("a.td", root), ("b.td", root), ("part.td", "def : Base;")]);
    assert!(
        rename(&mut editor, "a.td", "|Base", "Own").unwrap_err().contains("no class named `Own`")
    );
}

#[test]
fn the_editor_learns_the_range_or_the_reason_beforehand() {
    let mut editor = editor();
    let range = editor.ask("prepareRename", "oven.td", "` $deg|rees", json!({})).unwrap();
    assert_eq!(editor.slice("oven.td", &range), "degrees");
    assert!(editor.ask("prepareRename", "parts/gears.td", "Big|_a", json!({})).is_err());
}

#[test]
fn a_closed_latin_1_file_is_edited_only_where_its_columns_are_sure() {
    let mut editor = Editor::new(&[("base.td", "class Part;\n")]);
    let mut rename_with = |user: &[u8]| {
        std::fs::write(editor.path("user.td"), [b"include \"base.td\"\n", user].concat()).unwrap();
        let edit = editor.ask("rename", "base.td", "Pa|rt", json!({ "newName": "Piece" }))?;
        Ok(edit["changes"][editor.uri("user.td")][0]["range"]["start"].clone())
    };
    assert_eq!(rename_with(b"def A : Part; // \xE9\xB0"), Ok(json!({ "line": 1, "character": 8 })));
    let refusal: serde_json::Value = rename_with(b"/* \xE9\xB0 */ def A : Part;").unwrap_err();
    assert!(refusal["message"].as_str().unwrap().contains("user.td:2 is not valid UTF-8"));
}
