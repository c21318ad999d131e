//! Edits, cancellations, and editors that can show little.

use serde_json::{Value, json};

use crate::client::Editor;

/// Replaces the columns of a line. The text is written as in JSON, so it can hold lone surrogates.
fn change(line: usize, [start, end]: [usize; 2], escaped: &str) -> String {
    let [start, end] = [start, end].map(|column| json!({ "line": line, "character": column }));
    format!(r#"{{ "range": {{ "start": {start}, "end": {end} }}, "text": "{escaped}" }}"#)
}

/// The names in the outline after one message with these changes.
fn names_after(text: &str, changes: &[String]) -> Vec<String> {
    let mut editor = Editor::new(&[("a.td", text)]);
    editor.open("a.td");
    let (document, changes) =
        (json!({ "uri": editor.uri("a.td"), "version": 2 }), changes.join(","));
    let params = format!(r#"{{ "textDocument": {document}, "contentChanges": [{changes}] }}"#);
    editor.send(&format!(r#"{{ "method": "textDocument/didChange", "params": {params} }}"#));
    let outline =
        editor.request("textDocument/documentSymbol", json!({ "textDocument": document }));
    let name = |symbol: &Value| symbol["name"].as_str().unwrap().to_owned();
    outline.unwrap().as_array().unwrap().iter().map(name).collect()
}

#[test]
fn a_lone_surrogate_is_one_column() {
    for (inserted, columns) in
        [(r"\ud83e", 1), (r"\uDD80\uD83E", 2), (r"\ud83e\ud83e\udd80\\ud83e", 9)]
    {
        let changes = [change(0, [2, 2], inserted), change(0, [8 + columns, 9 + columns], "B")];
        assert_eq!(names_after("/**/def A;", &changes), ["B"], "{inserted}");
    }
}

#[test]
fn an_edit_may_cut_a_surrogate_pair() {
    for half in [[2, 3], [3, 4]] {
        assert_eq!(
            names_after("/*🦀*/def A;", &[change(0, half, ""), change(0, [9, 10], "B")]),
            ["B"]
        );
    }
}

#[test]
fn a_column_past_the_end_stops_before_any_line_end() {
    let changes = [0, 1, 2, 9].map(|line| change(line, [5, 99], &format!("{line};")));
    assert_eq!(names_after("def A\r\ndef B\rdef C\ndef D", &changes), ["A0", "B1", "C2", "D9"]);
}

#[test]
fn a_cancelled_request_ends_and_spares_the_others() {
    let endless =
        "defvar all = !range(100000); foreach a = all in foreach b = all in assert 1, \"\";";
    let mut editor = Editor::new(&[("endless.td", endless), ("a.td", "def A;")]);
    for (id, name) in [(7, "endless.td"), (8, "endless.td"), (9, "a.td")] {
        let params = json!({ "textDocument": { "uri": editor.uri(name) } });
        editor.send(
            &json!({ "id": id, "method": "textDocument/documentSymbol", "params": params })
                .to_string(),
        );
    }
    for id in [8, 6, 7] {
        editor.notify("$/cancelRequest", json!({ "id": id }));
    }
    let [first, second, third] = [(); 3].map(|()| editor.receive());
    assert_eq!([&first["error"]["code"], &second["error"]["code"]], [-32800, -32800]);
    assert_eq!(third["result"][0]["name"], "A");
}

#[test]
#[cfg(unix)]
fn the_server_ends_with_the_editors_process() {
    let mut process = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let mut editor = Editor::uninitialized(&[], &[]);
    editor.initialize(json!({ "processId": process.id() }));
    process.kill().unwrap();
    process.wait().unwrap();
    assert_eq!(editor.status(), Some(1));
}

#[test]
fn an_editor_gets_only_what_it_can_show() {
    let text = "attrs Hot { noinline }\nstruct Span { a: u8 }\nruntime Rt { fn f() with Hot, alwaysinline; }";
    let mut editor = Editor::uninitialized(&[("a.def", text)], &[]);
    let offered = editor.initialize(json!({ "capabilities": {} }));
    assert_eq!([&offered["codeActionProvider"], &offered["renameProvider"]], [false, true]);

    let conflict = &editor.open("a.def")[0];
    assert!(conflict["relatedInformation"].is_null());
    assert!(conflict["message"].as_str().unwrap().contains("\na.def:1: "), "{conflict}");

    let hover = editor.ask("hover", "a.def", "with H|ot", json!({})).unwrap();
    let plain = json!({ "kind": "plaintext", "value": "attrs Hot\n\nIt expands to noinline." });
    assert_eq!(hover["contents"], plain);

    let outline = editor.ask("documentSymbol", "a.def", "|attrs", json!({})).unwrap();
    let offers = editor.ask("completion", "a.def", "a: |u8", json!({})).unwrap();
    for listed in [&outline, &offers["items"]] {
        let kinds = listed.as_array().unwrap().iter().map(|it| it["kind"].as_u64().unwrap());
        assert!(kinds.max().unwrap() <= 18, "{listed}");
    }
}
