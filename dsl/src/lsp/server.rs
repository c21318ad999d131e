//! The life of a connection, and which function answers which request.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use attrgen_tablegen::eval::Interrupt;
use gen_lsp_types::{
    self as lsp, LspNotificationMethod, LspRequestMethod, MessageType, Request,
    ShowMessageNotification, ShowMessageParams,
};
use lsp_server::{ErrorCode, Message};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Client;
use super::diagnostics::{self, Publisher};
use super::failure::{Answer, Failure, contained};
use super::pending::Pending;
use super::settings::Settings;
use super::transport::{self, Outbox};
use super::workspace::Workspace;
use super::{completion, hover, navigation, rename, symbols};

/// How often an idle server checks that the editor still runs.
const PULSE: Duration = Duration::from_secs(1);

/// Serves one editor, and tells whether it asked for a shutdown before it left. Call it on the
/// large stack.
pub(crate) fn serve(
    settings: Settings,
    input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<bool> {
    let interrupt = Interrupt::default();
    let pending = Pending::new(interrupt.clone());
    let inbox = transport::listen(input, interrupt.clone(), pending.clone());
    let mut server = Server {
        workspace: Workspace::new(settings, interrupt.clone()),
        publisher: Publisher::default(),
        outbox: Outbox(output),
        stage: Stage::Starting,
    };
    while let Some(received) = server.next(&inbox)? {
        let message = match received {
            Ok(message) => message,
            Err(malformed) => {
                server.outbox.reject(&malformed)?;
                continue;
            }
        };
        if transport::is_edit(&message) {
            interrupt.lower();
        }
        match message {
            Message::Request(request) => {
                let answer = match pending.is_first_cancelled() {
                    true => Err(Failure::cancelled()),
                    false => contained(|| server.answer(&request.method, request.params)),
                };
                let was_cancelled = pending.finish_first();
                let answer =
                    answer.map_err(|it| if was_cancelled { Failure::cancelled() } else { it });
                server.outbox.reply(request.id, answer)?;
            }
            Message::Notification(told) if told.method == "exit" => break,
            Message::Notification(told) => server.hear(&told.method, told.params)?,
            Message::Response(_) => {}
        }
    }
    Ok(server.stage == Stage::ShutDown)
}

#[derive(PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

struct Server<'a> {
    workspace: Workspace,
    publisher: Publisher,
    outbox: Outbox<'a>,
    stage: Stage,
}

impl Server<'_> {
    /// The next message, unless the editor has gone. Before it waits, it publishes the diagnostics.
    fn next<T>(&mut self, inbox: &Receiver<T>) -> io::Result<Option<T>> {
        if let Ok(waiting) = inbox.try_recv() {
            return Ok(Some(waiting));
        }
        self.catch_up()?;
        loop {
            match inbox.recv_timeout(PULSE) {
                Err(RecvTimeoutError::Timeout) if !self.workspace.client.has_ended() => {}
                received => return Ok(received.ok()),
            }
        }
    }

    fn catch_up(&mut self) -> io::Result<()> {
        if self.stage != Stage::Running {
            return Ok(());
        }
        self.publisher.publish(&mut self.workspace, &mut self.outbox)?;
        self.workspace.take_complaints().into_iter().try_for_each(|message| {
            let params = ShowMessageParams { kind: MessageType::Warning, message };
            self.outbox.notify::<ShowMessageNotification>(params)
        })
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        use LspRequestMethod::*;

        let asked = Asked { workspace: &mut self.workspace, params };
        match (&self.stage, LspRequestMethod::from(method)) {
            (Stage::Starting, Initialize) => {
                let params = asked.params;
                Ok(self.initialize(params))
            }
            (Stage::Starting, _) => {
                Err(Failure::new(ErrorCode::ServerNotInitialized, "`initialize` must come first"))
            }
            (Stage::ShutDown, _) | (_, Initialize) => Err(Failure::new(
                ErrorCode::InvalidRequest,
                format!("it is too late for `{method}`"),
            )),
            (_, Shutdown) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, TextDocumentCodeAction) => asked.by::<lsp::CodeActionRequest>(diagnostics::fixes),
            (_, TextDocumentCompletion) => asked.by::<lsp::CompletionRequest>(completion::complete),
            (_, TextDocumentDefinition) => {
                asked.by::<lsp::DefinitionRequest>(navigation::definition)
            }
            (_, TextDocumentDocumentLink) => {
                asked.by::<lsp::DocumentLinkRequest>(navigation::links)
            }
            (_, TextDocumentDocumentSymbol) => {
                asked.by::<lsp::DocumentSymbolRequest>(symbols::outline)
            }
            (_, TextDocumentHover) => asked.by::<lsp::HoverRequest>(hover::hover),
            (_, TextDocumentPrepareRename) => {
                asked.by::<lsp::PrepareRenameRequest>(rename::prepare)
            }
            (_, TextDocumentReferences) => {
                asked.by::<lsp::ReferencesRequest>(navigation::references)
            }
            (_, TextDocumentRename) => asked.by::<lsp::RenameRequest>(rename::rename),
            (_, WorkspaceSymbol) => asked.by::<lsp::WorkspaceSymbolRequest>(symbols::search),
            _ => Err(Failure::new(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
        }
    }

    fn initialize(&mut self, params: Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        for uri in folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]) {
            if let Ok(uri) = parse(uri.clone()) {
                self.workspace.add_folder(&uri);
            }
        }
        self.workspace.configure(params["initializationOptions"].clone());
        (self.stage, self.workspace.client) = (Stage::Running, Client::new(params));
        let client = &self.workspace.client;
        let rename = if client.prepares_renames() {
            json!({ "prepareProvider": true })
        } else {
            json!(true)
        };
        json!({
            "serverInfo": { "name": "attrgen", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp::TextDocumentSyncKind::Incremental,
                    "save": true,
                },
                "codeActionProvider": client.takes_quick_fixes(),
                "completionProvider": { "triggerCharacters": ["!", ".", "[", ":"] },
                "definitionProvider": true,
                "documentLinkProvider": {},
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": rename,
                "workspaceSymbolProvider": true,
                "workspace": {
                    "workspaceFolders": { "supported": true, "changeNotifications": true },
                },
            },
        })
    }

    fn hear(&mut self, method: &str, params: Value) -> io::Result<()> {
        match LspNotificationMethod::from(method) {
            _ if self.stage != Stage::Running => Ok(()),
            LspNotificationMethod::Initialized => self.watch_files(),
            known => contained(|| self.apply(known, params)).or_else(|failure| {
                let message = format!("attrgen ignores a `{method}`: {}", failure.message);
                let params = ShowMessageParams { kind: MessageType::Error, message };
                self.outbox.notify::<ShowMessageNotification>(params)
            }),
        }
    }

    fn apply(&mut self, method: LspNotificationMethod<'_>, params: Value) -> Answer<()> {
        use LspNotificationMethod::*;
        let workspace = &mut self.workspace;
        match method {
            TextDocumentDidOpen => {
                let lsp::DidOpenTextDocumentParams { text_document } = parse(params)?;
                self.publisher.forget(&text_document.uri);
                workspace.open(text_document);
            }
            TextDocumentDidChange => workspace.edit(parse(params)?)?,
            TextDocumentDidClose => workspace.close(&parse(params)?),
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => workspace.expect_new_files(),
            WorkspaceDidChangeWorkspaceFolders => {
                let lsp::DidChangeWorkspaceFoldersParams { event } = parse(params)?;
                event.removed.iter().for_each(|folder| workspace.remove_folder(&folder.uri));
                event.added.iter().for_each(|folder| workspace.add_folder(&folder.uri));
            }
            _ => {}
        }
        Ok(())
    }

    /// Without this, a change on disk shows only after the editor's next message.
    fn watch_files(&mut self) -> io::Result<()> {
        if !self.workspace.client.watches_files() {
            return Ok(());
        }
        let patterns = ["**/*.td", "**/*.def", "**/tablegen_compile_commands.yml"];
        let params = json!({ "registrations": [{
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": patterns.map(|it| json!({ "globPattern": it })) },
        }]});
        self.outbox.send(lsp_server::Request::new(
            0.into(),
            "client/registerCapability".into(),
            params,
        ))
    }
}

struct Asked<'a> {
    workspace: &'a mut Workspace,
    params: Value,
}

impl Asked<'_> {
    fn by<R: Request>(
        self,
        handler: fn(&mut Workspace, R::Params) -> Answer<R::Result>,
    ) -> Answer<Value> {
        Ok(json!(handler(self.workspace, parse(self.params)?)?))
    }
}

fn parse<T: DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|error| Failure::new(ErrorCode::InvalidParams, error))
}
