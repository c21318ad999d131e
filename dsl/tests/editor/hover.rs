use serde_json::json;

use crate::client::Editor;
use crate::editor;

#[track_caller]
fn shows(editor: &mut Editor, name: &str, place: &str, parts: &[&str]) {
    let hover = editor.ask("hover", name, place, json!({})).unwrap();
    let text = hover["contents"]["value"].as_str().unwrap_or_default();
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text}");
}

const PEEK: &str = r#"; under !fast
declare zeroext i8 @peek(ptr nofree) cold nounwind "may_gc"
; under fast
declare zeroext i8 @peek(ptr nofree readonly) cold nounwind "may_gc"
"#;

#[test]
fn a_row_shows_its_declaration_under_each_profile() {
    let mut editor = editor();
    shows(&mut editor, "rt.def", "fn pe|ek", &[PEEK, "x86_64-unknown-linux-gnu"]);
    shows(&mut editor, "rt.def", "fn s|um", &["@sum(ptr, i64, ptr dereferenceable(16))"]);
    shows(&mut editor, "rt.def", "de|pth", &["@depth = external thread_local global i32"]);
}

#[test]
fn only_a_row_with_a_mistake_loses_its_declaration() {
    let mut editor = editor();
    editor.replace("rt.def", "{ nosync }", "{ nonnull }");
    shows(&mut editor, "rt.def", "Rt.pe|ek", &[PEEK]);
    shows(&mut editor, "rt.def", "fn s|um", &["It has a mistake"]);
}

#[test]
fn rows_of_one_name_show_which_the_target_has() {
    let text =
        r#"runtime R { fn f(i32) when target_os = "linux"; fn f() when target_os = "windows"; }"#;
    shows(
        &mut Editor::new(&[("a.def", text)]),
        "a.def",
        "fn |f()",
        &["declare void @f(i32)", "It is absent"],
    );
}

#[test]
fn other_declarations_show_what_they_come_to() {
    let mut editor = editor();
    let expansion = "- Under `!fast`: `nofree`\n- Under `fast`: `nofree`, `readonly`";
    shows(&mut editor, "rt.def", "[In|put]", &["Only looked at.", expansion]);
    shows(&mut editor, "rt.def", "Qu|iet", &["It expands to `nounwind`."]);
    shows(
        &mut editor,
        "rt.def",
        "all: Sp|an",
        &["len: usize", "its size is 16 and its alignment 8"],
    );
    shows(&mut editor, "rt.def", "may|_gc", &["attribute may_gc on fn;"]);
    shows(
        &mut editor,
        "rt.def",
        "no|sync",
        &["does not synchronise", "It may stand on a function."],
    );
}

#[test]
fn a_record_shows_its_final_fields() {
    let mut editor = editor();
    shows(
        &mut editor,
        "parts/gears.td",
        "def Sm|all",
        &["def Small : Part {\n  int Teeth = 9;\n  int Width = 48;\n}"],
    );
    shows(&mut editor, "parts/gears.td", "Huge|_a", &["def Huge_a", "int Width = 320;"]);
    shows(&mut editor, "parts/gears.td", "defm B|ig", &["2 records: `Big_a`, `Big_b`"]);
    shows(
        &mut editor,
        "parts/gears.td",
        ": Pa|rt",
        &["class Part<int teeth>\n", "A wheel with teeth."],
    );
    shows(&mut editor, "base.td", ", Pi|tch", &["int Pitch = 4"]);
}

#[test]
fn an_attributes_name_means_nothing_in_another_place() {
    let mut editor = Editor::new(&[("a.def", "// cold\nruntime R { fn f(hot: i32); }")]);
    for place in ["co|ld", "h|ot"] {
        assert!(editor.ask("hover", "a.def", place, json!({})).unwrap().is_null());
    }
}
