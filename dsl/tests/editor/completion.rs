use serde_json::json;

use crate::client::Editor;
use crate::editor;

/// Types `typed` in the place of `old`, and holds the offers to `words`. A word with `-` before it
/// must be absent, and with no words there must be no offer.
#[track_caller]
fn offers(editor: &mut Editor, name: &str, old: &str, typed: &str, words: &str) {
    let whole = editor.text(name);
    editor.replace(name, old, &typed.replace('|', ""));
    let list = editor.ask("completion", name, typed, json!({})).unwrap();
    let labels: Vec<_> =
        list["items"].as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap()).collect();
    assert_eq!(labels.is_empty(), words.is_empty(), "at {typed}: {labels:?}");
    for word in words.split_whitespace() {
        let is_offered = labels.contains(&word.trim_start_matches('-'));
        assert_eq!(is_offered, !word.starts_with('-'), "{word} at {typed}: {labels:?}");
    }
    editor.replace(name, &editor.text(name), &whole);
}

#[test]
fn attributes_suit_the_slot_and_its_type() {
    let mut editor = editor();
    for (old, typed, words) in [
        ("[Input]", "[Input, |]", "nonnull Input byval -signext -nounwind -Quiet -may_gc"),
        ("[Input]", "[Input, non|]", "nonnull -nounwind"),
        ("[Input]", "[if fast { | }]", "nonnull -nounwind"),
        ("[Input]", "[if fast { nonnull } else { |", "nonnull -nounwind"),
        ("-> u8", "-> u8 [|]", "zeroext range -nonnull -returned -Input"),
        ("with cold;", "with cold, |;", "willreturn may_gc Quiet fastcc -nonnull -thread_local"),
        ("with cold;", "without |", "memory -nonnull"),
        ("with cold;", "(cell: [|])", "nonnull signext -nounwind"),
        ("thread_local;", "thread_local, |;", "constant hidden -nounwind -may_gc"),
        ("Rt.peek with", "depth with |", "constant -nounwind"),
        ("extend", "attrs New { | } extend", "nonnull nounwind Input"),
        ("with cold;", "with effects(|);", "counts frees -cold"),
        ("with cold;", "with memory(argmem: |);", "read -cold"),
    ] {
        offers(&mut editor, "rt.def", old, typed, words);
    }
}

#[test]
fn the_other_places_of_a_runtime_have_their_own_words() {
    let mut editor = editor();
    for (old, typed, words) in [
        ("if fast {", "if !| {", "fast target_os -add -nounwind"),
        ("may_gc;", "may_gc when fast && (|", "fast -nounwind"),
        ("all: Span", "all: |,", "Span i32 c_long -Input"),
        ("len: usize", "len: [|", "u8 ptr"),
        ("size_of(Span)", "size_of(|)", "Span i32"),
        ("Rt.peek", "Rt.| ", "peek depth -Span"),
        ("static", "| static", "fn static -def"),
        ("extend", "| extend", "def runtime -fn"),
        ("fn sum", "fn su|m", ""),
        ("🦀", "🦀|", ""),
        ("\"sets", "\"se|ts", ""),
    ] {
        offers(&mut editor, "rt.def", old, typed, words);
    }
}

#[test]
fn tablegen_has_classes_fields_and_operators_where_they_belong() {
    let mut editor = editor();
    for (name, old, typed, words) in [
        ("parts/gears.td", "def Spare {", "def Spare : | {", "Part -Pair -Small"),
        ("parts/gears.td", "Big : Pair<40>", "Big : |;", "Pair -Part"),
        ("parts/gears.td", "let Teeth = 9;", "let |", "Width Teeth -Of -Part"),
        ("parts/gears.td", "let Teeth = 9;", "let Teeth = |;", "Width Pitch Spare -teeth"),
        ("parts/gears.td", "defm Big", "let | defm Big", "Width Of"),
        ("parts/gears.td", "Small.Teeth", "Small.|;", "Width -Of"),
        ("parts/gears.td", "Small.Teeth", "Of.|;", "Width -Of"),
        ("parts/gears.td", "!cast<Part>", "!cast<|>", "Part string -Small"),
        ("parts/gears.td", "int N =", "| int N =", "let int Part -def"),
        ("base.td", "= 4;", "= !|", "listconcat switch -Part"),
        ("base.td", "(teeth, Pitch)", "(teeth, |)", "teeth Teeth Pitch -n"),
        ("base.td", "_b : Part<n>", "_b : Part<|>", "n Pitch -teeth"),
    ] {
        offers(&mut editor, name, old, typed, words);
    }
}

#[test]
fn a_long_list_is_cut_to_what_was_typed() {
    let mut editor =
        Editor::new(&[("a.td", "foreach n = 0...1999 in def R # n;\ndefvar v = R199;")]);
    let list = editor.ask("completion", "a.td", "= R199|", json!({})).unwrap();
    assert_eq!(
        (list["items"].as_array().unwrap().len(), &list["isIncomplete"]),
        (11, &json!(true))
    );
}
