use serde_json::{Value, json};

use crate::client::Editor;
use crate::editor;

fn spelt(editor: &Editor, locations: Value) -> Vec<String> {
    locations.as_array().into_iter().flatten().map(|location| editor.spell(location)).collect()
}

fn definition(editor: &mut Editor, name: &str, place: &str) -> Vec<String> {
    let found = editor.ask("definition", name, place, json!({})).unwrap();
    spelt(editor, found)
}

fn uses(editor: &mut Editor, name: &str, place: &str) -> Vec<String> {
    let params = json!({ "context": { "includeDeclaration": false } });
    let found = editor.ask("references", name, place, params).unwrap();
    spelt(editor, found)
}

#[test]
fn each_kind_of_name_leads_to_its_definition() {
    let mut editor = editor();
    for (name, place, expected) in [
        ("rt.def", "[|Input]", "sets.def:3:Input"),
        ("rt.def", "[Input|]", "sets.def:3:Input"),
        ("rt.def", "if fa|st", "sets.def:1:fast"),
        ("rt.def", "may|_gc", "sets.def:5:may_gc"),
        ("rt.def", "R|t.peek", "rt.def:3:Rt"),
        ("rt.def", "Rt.pe|ek", "rt.def:4:peek"),
        ("rt.def", "all: Sp|an", "rt.def:2:Span"),
        ("rt.def", "size_of(Sp|an", "rt.def:2:Span"),
        ("rt.def", "\"se|ts.def", "sets.def:1:"),
        ("base.td", "(te|eth, Pitch", "base.td:3:teeth"),
        ("base.td", "teeth, Pi|tch", "base.td:1:Pitch"),
        ("parts/gears.td", ": Pa|rt<", "base.td:3:Part"),
        ("parts/gears.td", "<te|eth =", "base.td:3:teeth"),
        ("parts/gears.td", "let Te|eth", "base.td:3:Teeth"),
        ("parts/gears.td", ": Pa|ir<", "base.td:4:Pair"),
        ("parts/gears.td", "(\"Sm|all", "parts/gears.td:1:Small"),
        ("parts/gears.td", "Small.Te|eth", "parts/gears.td:1:Teeth base.td:3:Teeth"),
        ("parts/gears.td", "= Huge|_a", "parts/gears.td:3:Pair base.td:4:_a"),
        ("oven.td", "` $deg|rees", "oven.td:5:$degrees"),
        ("oven.td", "\"|$minutes", "oven.td:9:$minutes"),
        ("rt.def", "co|ld", ""),
    ] {
        assert_eq!(definition(&mut editor, name, place).join(" "), expected, "{place}");
    }
}

#[test]
fn a_class_that_is_declared_early_is_one_class() {
    let mut editor =
        Editor::new(&[("a.td", "class A;\nclass B { A a; }\nclass A { int n; }\ndef : A;")]);
    assert_eq!(definition(&mut editor, "a.td", "{ |A a"), ["a.td:3:A"]);
    assert_eq!(uses(&mut editor, "a.td", ": |A"), ["a.td:1:A", "a.td:2:A", "a.td:4:A"]);
}

#[test]
fn a_syntax_error_spoils_no_other_statement() {
    let mut editor = editor();
    assert!(!editor.replace("rt.def", "(all: Span,", "(all: Span,, [").is_empty());
    assert_eq!(definition(&mut editor, "rt.def", "[In|put]"), ["sets.def:3:Input"]);
    assert_eq!(definition(&mut editor, "rt.def", "Rt.pe|ek"), ["rt.def:4:peek"]);
    assert_eq!(definition(&mut editor, "rt.def", "all: Sp|an"), ["rt.def:2:Span"]);
    editor.replace("base.td", "<int teeth>", "<int teeth");
    assert_eq!(definition(&mut editor, "parts/gears.td", ": Pa|rt<"), ["base.td:3:Part"]);
}

#[test]
fn references_come_from_every_root_once() {
    let mut editor = editor();
    editor.write("other.def", "include \"sets.def\"\nruntime Other { fn f() when !fast; }");
    let expected = ["other.def:2:fast", "rt.def:5:fast", "sets.def:3:fast"];
    assert_eq!(uses(&mut editor, "sets.def", "profile fa|st"), expected);
    assert_eq!(uses(&mut editor, "rt.def", "if fa|st"), expected);
}

#[test]
fn the_records_of_one_def_are_told_apart() {
    let mut editor = editor();
    assert_eq!(uses(&mut editor, "parts/gears.td", "Big|_a"), ["parts/gears.td:4:Big_a"]);
    assert_eq!(
        uses(&mut editor, "base.td", "def _|a"),
        ["parts/gears.td:4:Big_a", "parts/gears.td:4:Huge_a"]
    );
}

#[test]
fn an_include_is_a_link() {
    let mut editor = editor();
    let links = editor.ask("documentLink", "rt.def", "|", json!({})).unwrap();
    assert_eq!(links[0]["target"], editor.uri("sets.def"));
    assert_eq!(editor.slice("rt.def", &links[0]["range"]), "\"sets.def\"");
}

fn outline(editor: &mut Editor, name: &str) -> String {
    fn spell(symbols: &Value) -> String {
        let one = |symbol: &Value| match &symbol["children"] {
            Value::Null => symbol["name"].as_str().unwrap().to_owned(),
            children => format!("{}({})", symbol["name"].as_str().unwrap(), spell(children)),
        };
        symbols.as_array().unwrap().iter().map(one).collect::<Vec<_>>().join(" ")
    }
    spell(&editor.ask("documentSymbol", name, "|", json!({})).unwrap())
}

#[test]
fn the_outline_nests_and_keeps_a_broken_statement() {
    let mut editor = editor();
    assert_eq!(outline(&mut editor, "base.td"), "Pitch Part(Teeth Width) Pair(_a _b)");
    assert_eq!(outline(&mut editor, "rt.def"), "Span(start len) Rt(peek sum depth)");
    editor.replace("rt.def", "all: Span", "all: ,");
    assert_eq!(outline(&mut editor, "rt.def"), "Span(start len) Rt(peek sum depth)");
}

#[test]
fn the_search_finds_names_in_closed_files_and_computed_ones() {
    let mut editor = editor();
    editor.open("root.td");
    for (query, name, place) in
        [("PEE", "peek", "rt.def:4:peek"), ("huge_b", "Huge_b", "parts/gears.td:3:Pair")]
    {
        let found = editor.request("workspace/symbol", json!({ "query": query })).unwrap();
        assert_eq!(found.as_array().unwrap().len(), 1, "{found}");
        assert_eq!(
            (found[0]["name"].as_str().unwrap(), &*editor.spell(&found[0]["location"])),
            (name, place)
        );
    }
}
