//! Messages from the editor and to it.

use std::io::{self, BufRead, ErrorKind, Write};
use std::sync::mpsc::{self, Receiver};

use attrgen_tablegen::eval::Interrupt;
use gen_lsp_types::{DidChangeTextDocumentNotification, Notification};
use lsp_server::{ErrorCode, Message, RequestId, Response};
use serde_json::{Value, json};

use super::failure::{Answer, Failure};

/// Reads messages on a thread of their own, and raises `interrupt` for each edit.
///
/// The library's own thread for this ends at the first message that is not well-formed.
pub(super) fn listen(
    mut input: impl BufRead + Send + 'static,
    interrupt: Interrupt,
) -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(message) = Message::read(&mut input).transpose() {
            if message.as_ref().is_ok_and(is_edit) {
                interrupt.raise();
            }
            let is_cut_off = message.as_ref().is_err_and(|it| it.kind() != ErrorKind::InvalidData);
            if is_cut_off || sender.send(message).is_err() {
                break;
            }
        }
    });
    receiver
}

pub(super) fn is_edit(message: &Message) -> bool {
    let edit = DidChangeTextDocumentNotification::METHOD.as_str();
    matches!(message, Message::Notification(notification) if notification.method == edit)
}

pub(super) struct Outbox<'a>(pub(super) &'a mut dyn Write);

impl Outbox<'_> {
    pub(super) fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.0)
    }

    pub(super) fn notify<N: Notification>(&mut self, params: N::Params) -> io::Result<()> {
        self.send(lsp_server::Notification::new(N::METHOD.to_string(), params))
    }

    pub(super) fn reply(&mut self, id: RequestId, answer: Answer<Value>) -> io::Result<()> {
        self.send(match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(Failure { code, message }) => Response::new_err(id, code as i32, message),
        })
    }

    /// The reply to what is no message has `null` for its id, which a [`Response`] cannot hold.
    pub(super) fn reject(&mut self, reason: &io::Error) -> io::Result<()> {
        let message = format!("{:.200}", reason.to_string());
        let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
        let reply = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
        write!(self.0, "Content-Length: {}\r\n\r\n{reply}", reply.len())?;
        self.0.flush()
    }
}
