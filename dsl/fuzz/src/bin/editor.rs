//! A document, an edit of it, and each request at a cursor. The first bytes give the positions.

#![no_main]

use serde_json::{Value, json};

const METHODS: [&str; 9] = [
    "codeAction",
    "completion",
    "definition",
    "documentLink",
    "documentSymbol",
    "hover",
    "prepareRename",
    "references",
    "rename",
];

fn framed(message: &Value) -> Vec<u8> {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[line, column, length], text)) = bytes.split_first_chunk() else { return };
    let (uri, text) = ("untitled:1", String::from_utf8_lossy(text));
    let at = |column: u8| json!({ "line": line % 32, "character": column % 64 });
    let range = json!({ "start": at(column), "end": at(column.wrapping_add(length % 4)) });
    let tree = json!({ "hierarchicalDocumentSymbolSupport": length < 128 });
    let capabilities = json!({ "textDocument": { "documentSymbol": tree } });
    let document = json!({ "uri": uri, "languageId": "tablegen", "version": 1, "text": text });
    // Each method takes the fields that it knows.
    let params = json!({
        "capabilities": capabilities,
        "textDocument": document,
        "contentChanges": [{ "range": range, "text": "" }],
        "context": { "includeDeclaration": true, "triggerKind": 1, "diagnostics": [] },
        "position": at(column),
        "range": range,
        "newName": "Fresh",
        "query": "a",
    });
    let mut messages = vec![json!({ "id": 0, "method": "initialize", "params": params })];
    let told = ["textDocument/didOpen", "textDocument/didChange"];
    messages.extend(told.map(|method| json!({ "method": method, "params": params })));
    let asked = METHODS.iter().map(|method| format!("textDocument/{method}"));
    let asked = asked.chain(["workspace/symbol".to_owned()]);
    messages.extend(asked.map(|method| json!({ "id": 1, "method": method, "params": params })));
    let replies = attrgen::__private::fuzzing::serve(messages.iter().flat_map(framed).collect());
    let replies = String::from_utf8(replies.unwrap()).unwrap();
    assert_eq!(replies.matches(r#"{"jsonrpc":"2.0","id":1,"#).count(), METHODS.len() + 1);
});
