//! From an edit to its diagnostics, beside LLVM's language server.

use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Result;
use crate::measure::{ATTRGEN, Cost, in_turn, llvm_folder};

pub fn edits() -> Result<()> {
    let (headers, tools) = (llvm_folder("includedir")?, llvm_folder("bindir")?);
    for file in ["mlir/Dialect/LLVMIR/LLVMOps.td", "llvm/IR/Intrinsics.td"] {
        let (path, folder) =
            (format!("{headers}/{file}"), format!("--tablegen-extra-dir={headers}"));
        let mut servers = [
            Server::open(Command::new(ATTRGEN).args(["lsp", &folder]), &path)?,
            Server::open(Command::new(format!("{tools}/tblgen-lsp-server")).arg(&folder), &path)?,
        ];
        let [ours, theirs] = in_turn(15, |server| servers[server].edit())?;
        let show = |cost: Cost| format!("{:.0} ms, {:.0} MB", cost.wall * 1e3, cost.megabytes);
        println!(
            "| {file} | {} | {} | {:.1}× |",
            show(ours),
            show(theirs),
            theirs.wall / ours.wall
        );
    }
    Ok(())
}

/// A server with one open document.
struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: String,
    /// The number of lines in the document, which is also its version.
    lines: usize,
}

impl Server {
    fn open(command: &mut Command, path: &str) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut process, text) = (command.spawn()?, fs::read_to_string(path)?);
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("no pipes")?;
        let (uri, lines) = (format!("file://{path}"), text.lines().count());
        let document =
            json!({ "uri": uri, "languageId": "tablegen", "version": lines, "text": text });
        let mut server = Self { process, input, output: BufReader::new(output), uri, lines };
        let hello = Request::new(0.into(), "initialize".into(), json!({ "capabilities": {} }));
        Message::from(hello).write(&mut server.input)?;
        server.notify("initialized", json!({}))?;
        server.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        server.wait_for_diagnostics()?;
        Ok(server)
    }

    /// Types one more definition at the end.
    fn edit(&mut self) -> Result<Cost> {
        let end = json!({ "line": self.lines, "character": 0 });
        let text = format!("def Typed{};\n", self.lines);
        self.lines += 1;
        let change = json!({
            "textDocument": { "uri": self.uri, "version": self.lines },
            "contentChanges": [{ "range": { "start": end, "end": end }, "text": text }],
        });
        let start = Instant::now();
        self.notify("textDocument/didChange", change)?;
        self.wait_for_diagnostics()?;
        let wall = start.elapsed().as_secs_f64();
        Ok(Cost { wall, processor: f64::NAN, megabytes: self.peak_kilobytes()? / 1024.0 })
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    fn wait_for_diagnostics(&mut self) -> Result<()> {
        loop {
            if let Message::Notification(said) =
                Message::read(&mut self.output)?.ok_or("it ended")?
                && said.params["uri"] == self.uri
                && said.params["version"] == self.lines
            {
                return Ok(());
            }
        }
    }

    fn peak_kilobytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let figure = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        Ok(figure.ok_or("the kernel gives no peak")?.parse()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
