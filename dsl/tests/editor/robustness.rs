use serde_json::{Value, json};

use crate::client::{Editor, position};
use crate::{BASE, GEARS, OVEN, RUNTIME, editor};

#[test]
fn every_request_is_answered_on_half_written_text() {
    let mut editor = editor();
    let methods = ["hover", "completion", "definition", "references", "documentSymbol", "rename"];
    for (name, whole) in [RUNTIME, BASE, GEARS, OVEN] {
        editor.open(name);
        for (round, (cut, _)) in whole.char_indices().step_by(7).enumerate() {
            // By turns, the text ends at the cursor or has lost the character after it.
            let rest = whole[cut..].chars().skip(if round % 2 == 0 { usize::MAX } else { 1 });
            let text = whole[..cut].chars().chain(rest).collect::<String>();
            editor.edit(name, 0..editor.text(name).len(), &text);
            let params = json!({
                "textDocument": { "uri": editor.uri(name) },
                "position": position(&text, cut),
                "context": { "includeDeclaration": true, "triggerKind": 1 },
                "newName": "Fresh",
            });
            for method in methods {
                let answer = editor.request(&format!("textDocument/{method}"), params.clone());
                let is_refusal = |error: &Value| method == "rename" && error["code"] == -32803;
                assert!(
                    answer.as_ref().map_or_else(is_refusal, |_| true),
                    "{method} on {text}: {answer:?}"
                );
            }
        }
        assert!(editor.replace(name, &editor.text(name), whole).is_empty());
    }
}

#[test]
fn a_runaway_recursion_gets_a_diagnostic() {
    let text = "class L<int n> { int v = L<!add(n, 1)>.v; } def : L<0>;";
    let found = Editor::new(&[("a.td", text)]).open("a.td");
    assert!(found[0]["message"].as_str().unwrap().contains("limit"), "{found:?}");
}

#[test]
fn a_newer_edit_ends_the_work_on_an_older_one() {
    let mut editor = Editor::new(&[("a.td", "")]);
    editor.open("a.td");
    let endless =
        "defvar all = !range(100000); foreach a = all in foreach b = all in assert 1, \"\";";
    editor.edit("a.td", 0..0, endless);
    let params = json!({ "textDocument": { "uri": editor.uri("a.td") } });
    editor.send(
        &json!({ "id": 7, "method": "textDocument/documentSymbol", "params": params }).to_string(),
    );
    editor.edit("a.td", 0..endless.len(), "def A;");
    assert_eq!(editor.receive()["error"]["code"], -32801);
    assert_eq!(
        editor.receive()["params"],
        json!({ "uri": editor.uri("a.td"), "version": 3, "diagnostics": [] })
    );
}

#[test]
fn a_deleted_include_is_reported_until_it_is_back() {
    let mut editor = editor();
    editor.open("rt.def");
    let text = editor.text("sets.def");
    std::fs::remove_file(editor.path("sets.def")).unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    let found = editor.diagnostics("rt.def", |all| !all.is_empty());
    assert!(found[0]["message"].as_str().unwrap().contains("cannot find the file `sets.def`"));
    editor.write("sets.def", &text);
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    editor.diagnostics("rt.def", <[_]>::is_empty);
}

#[test]
fn a_document_outlives_its_file_and_its_root() {
    let mut editor = editor();
    editor.open("parts/gears.td");
    std::fs::remove_dir_all(editor.path("parts")).unwrap();
    assert!(editor.replace("parts/gears.td", "= 9", "= 8").is_empty());
    std::fs::remove_file(editor.path("root.td")).unwrap();
    assert!(!editor.replace("parts/gears.td", "= 8", "= 7").is_empty());
}

#[test]
#[cfg(unix)]
fn the_editors_messages_cannot_be_included() {
    let found = Editor::new(&[("a.td", "include \"/dev/stdin\"")]).open("a.td");
    assert!(found[0]["message"].as_str().unwrap().contains("no plain file"), "{found:?}");
}

#[test]
fn a_document_needs_no_file() {
    let mut editor = Editor::new(&[]);
    let document =
        json!({ "uri": "untitled:1", "languageId": "tablegen", "version": 4, "text": "def : A;" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let published = &editor.receive()["params"];
    assert_eq!((&published["uri"], &published["version"]), (&json!("untitled:1"), &json!(4)));
    assert_eq!(published["diagnostics"].as_array().unwrap().len(), 1);
}

#[test]
fn a_malformed_message_gets_an_error_and_the_next_an_answer() {
    let mut editor = editor();
    for body in ["{", "[]", "{\"id\": 1}"] {
        editor.send(body);
        assert_eq!(editor.receive()["error"]["code"], -32700, "{body}");
    }
    let code = |answer: Result<Value, Value>| answer.unwrap_err()["code"].as_i64().unwrap();
    assert_eq!(code(editor.request("textDocument/nonsense", json!({}))), -32601);
    assert_eq!(code(editor.request("textDocument/hover", json!({ "position": 3 }))), -32602);
    assert_eq!(code(editor.request("initialize", json!({}))), -32600);
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    let [absent, present] = ["absent.td", "rt.def"]
        .map(|it| json!({ "textDocument": { "uri": editor.uri(it) }, "position": far }));
    assert_eq!(code(editor.request("textDocument/hover", absent)), -32803);
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    assert_eq!(editor.request("textDocument/hover", present), Ok(Value::Null));
    assert_eq!(editor.messages.len(), 1);
}

#[test]
fn the_exit_status_tells_whether_a_shutdown_came_first() {
    assert_eq!(Editor::new(&[]).exit(), Some(1));
    let mut editor = Editor::new(&[]);
    editor.request("shutdown", Value::Null).unwrap();
    assert_eq!(editor.exit(), Some(0));
}
