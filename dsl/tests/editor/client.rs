//! Plays the editor. A place is given as some text of the document, with `|` for the cursor.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use gen_lsp_types::Uri;
use serde_json::{Value, json};

pub struct Editor {
    folder: tempfile::TempDir,
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The version and the text of each open document.
    open: HashMap<String, (u64, String)>,
    /// What was last published for each URI.
    published: HashMap<String, Value>,
    pub messages: Vec<String>,
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, &[], Value::Null)
    }

    pub fn with(files: &[(&str, &str)], flags: &[&str], options: Value) -> Self {
        let mut editor = Self::uninitialized(files, flags);
        let capabilities = json!({ "textDocument": {
            "codeAction": { "codeActionLiteralSupport": {} },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [] } },
            "hover": { "contentFormat": ["markdown"] },
            "publishDiagnostics": { "relatedInformation": true },
        }});
        editor.initialize(json!({ "rootUri": editor.uri(""), "capabilities": capabilities, "initializationOptions": options }));
        editor
    }

    /// Gives the server's capabilities.
    pub fn initialize(&mut self, params: Value) -> Value {
        let mut result = self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
        result["capabilities"].take()
    }

    pub fn uninitialized(files: &[(&str, &str)], flags: &[&str]) -> Self {
        let folder = tempfile::Builder::new().prefix("a folder é").tempdir().unwrap();
        let mut server = Command::new(env!("CARGO_BIN_EXE_attrgen"))
            .args(["lsp", "--target", "x86_64-unknown-linux-gnu"])
            .args(flags)
            .current_dir(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (input, output) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (open, published, messages) = Default::default();
        let editor = Self { folder, server, input, output, open, published, messages };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        editor
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        Uri::from_file_path(self.path(name)).unwrap().into()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        self.open
            .get(name)
            .map_or_else(|| fs::read_to_string(self.path(name)).unwrap(), |it| it.1.clone())
    }

    pub fn send(&mut self, body: &str) {
        write!(self.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body =
            vec![0; header.trim().trim_start_matches("Content-Length: ").parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        let params = &message["params"];
        match message["method"].as_str() {
            Some("textDocument/publishDiagnostics") => {
                self.published.insert(params["uri"].as_str().unwrap().to_owned(), params.clone());
            }
            Some("window/showMessage") => {
                self.messages.push(params["message"].as_str().unwrap().to_owned())
            }
            _ => {}
        }
        message
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The result, or else the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.send(
            &json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string(),
        );
        loop {
            let mut message = self.receive();
            if message["id"] == 1 {
                return if message["error"].is_null() {
                    Ok(message["result"].take())
                } else {
                    Err(message["error"].take())
                };
            }
        }
    }

    /// Opens a document, unless it is open, and gives its diagnostics.
    pub fn open(&mut self, name: &str) -> Vec<Value> {
        if !self.open.contains_key(name) {
            let (uri, text) = (self.uri(name), self.text(name));
            let document =
                json!({ "uri": uri, "languageId": "tablegen", "version": 1, "text": text });
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
            self.open.insert(name.to_owned(), (1, text));
            self.published.remove(&uri);
        }
        self.diagnostics(name, |_| true)
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Waits for diagnostics of the document's current version that are as wanted.
    pub fn diagnostics(&mut self, name: &str, is_wanted: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let (uri, version) = (self.uri(name), self.open.get(name).map(|it| it.0));
        loop {
            let current = self.published.get(&uri).filter(|it| it["version"].as_u64() == version);
            match current.and_then(|it| it["diagnostics"].as_array()) {
                Some(found) if is_wanted(found) => return found.clone(),
                _ => _ = self.receive(),
            }
        }
    }

    /// Replaces some bytes of an open document, and does not wait.
    pub fn edit(&mut self, name: &str, range: std::ops::Range<usize>, new: &str) {
        let uri = self.uri(name);
        let (version, text) = self.open.get_mut(name).unwrap();
        let ends =
            json!({ "start": position(text, range.start), "end": position(text, range.end) });
        text.replace_range(range, new);
        *version += 1;
        let params = json!({
            "textDocument": { "uri": uri, "version": version },
            "contentChanges": [{ "range": ends, "text": new }],
        });
        self.notify("textDocument/didChange", params);
    }

    pub fn replace(&mut self, name: &str, old: &str, new: &str) -> Vec<Value> {
        self.open(name);
        let start = self.text(name).find(old).unwrap_or_else(|| panic!("no {old:?} in {name}"));
        self.edit(name, start..start + old.len(), new);
        self.open(name)
    }

    /// Sends `textDocument/METHOD` for a place.
    pub fn ask(
        &mut self,
        method: &str,
        name: &str,
        place: &str,
        mut params: Value,
    ) -> Result<Value, Value> {
        self.open(name);
        let text = self.text(name);
        let start =
            text.find(&place.replace('|', "")).unwrap_or_else(|| panic!("no {place:?} in {name}"));
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = position(&text, start + place.find('|').unwrap());
        self.request(&format!("textDocument/{method}"), params)
    }

    fn name(&self, uri: &str) -> String {
        uri.strip_prefix(&self.uri("")).unwrap().trim_start_matches('/').to_owned()
    }

    /// The text in a range of a document.
    pub fn slice(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    /// `file:line:text`
    pub fn spell(&self, location: &Value) -> String {
        let (name, range) = (self.name(location["uri"].as_str().unwrap()), &location["range"]);
        format!(
            "{name}:{}:{}",
            range["start"]["line"].as_u64().unwrap() + 1,
            self.slice(&name, range)
        )
    }

    /// The files that a `WorkspaceEdit` changes, with their new texts, in the order of their names.
    pub fn edited(&self, edit: &Value) -> Vec<(String, String)> {
        let apply = |(uri, edits): (&String, &Value)| {
            let name = self.name(uri);
            let (old, mut new) = (self.text(&name), self.text(&name));
            for each in edits.as_array().unwrap().iter().rev() {
                let [start, end] = ["start", "end"].map(|end| offset(&old, &each["range"][end]));
                new.replace_range(start..end, each["newText"].as_str().unwrap());
            }
            (name, new)
        };
        edit["changes"].as_object().unwrap().iter().map(apply).collect()
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.status()
    }

    pub fn status(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn position(text: &str, offset: usize) -> Value {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, wanted: &Value) -> usize {
    let mut offsets = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
    offsets.find(|&at| position(text, at) == *wanted).unwrap()
}
