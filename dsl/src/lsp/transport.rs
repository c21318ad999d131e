//! Messages from the editor and to it.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};

use attrgen_tablegen::eval::Interrupt;
use gen_lsp_types::{CancelNotification, DidChangeTextDocumentNotification, Notification};
use lsp_server::{ErrorCode, Message, RequestId, Response};
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};

use super::failure::{Answer, Failure};
use super::pending::Pending;

/// Reads messages on a thread of their own, so that an edit or a cancellation is heard during an
/// evaluation. It raises `interrupt` for each edit.
pub(super) fn listen(
    mut input: impl BufRead + Send + 'static,
    interrupt: Interrupt,
    pending: Pending,
) -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            let message = read(&mut input);
            match &message {
                Ok(Message::Request(request)) => pending.add(request.id.clone()),
                Ok(edit) if is_edit(edit) => interrupt.raise(),
                Ok(other) => cancelled_by(other).iter().for_each(|id| pending.cancel(id)),
                Err(malformed) if malformed.kind() == ErrorKind::InvalidData => {}
                Err(_) => break,
            }
            if sender.send(message).is_err() {
                break;
            }
        }
    });
    receiver
}

/// The library's reader refuses text that is not valid Unicode, which an editor's buffer may hold.
/// If such an edit were dropped, each later one would land in the wrong place.
fn read(input: &mut impl BufRead) -> io::Result<Message> {
    let (length, mut body) = (content_length(input)?, Vec::new());
    if (input.take(length).read_to_end(&mut body)? as u64) < length {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    let body = String::from_utf8_lossy(&body);
    serde_json::from_str(&body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&body)))
        .map_err(|error| io::Error::new(ErrorKind::InvalidData, error))
}

/// Reads the headers of a message.
fn content_length(input: &mut impl BufRead) -> io::Result<u64> {
    let mut length = None;
    for line in input.lines() {
        match line?.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok();
            }
            Some(_) => {}
            None => {
                let missing = || io::Error::new(ErrorKind::InvalidData, "no Content-Length");
                return length.ok_or_else(missing);
            }
        }
    }
    Err(ErrorKind::UnexpectedEof.into())
}

/// Puts U+FFFD for each half of a surrogate pair that stands alone. That keeps the columns.
fn without_lone_surrogates(json: &str) -> String {
    // Pairs and other escapes are matched too, so that no match starts inside one of them.
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.").expect("it is valid")
    });
    let mend = |found: &Captures<'_>| found.get(1).map_or(&found[0], |_| "\u{fffd}").to_owned();
    ESCAPE.replace_all(json, mend).into_owned()
}

fn cancelled_by(message: &Message) -> Option<RequestId> {
    match message {
        Message::Notification(told) if told.method == CancelNotification::METHOD.as_str() => {
            RequestId::deserialize(&told.params["id"]).ok()
        }
        _ => None,
    }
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

    /// Answers a message that could not be read. The reply's id is `null`, which a [`Response`]
    /// cannot hold.
    pub(super) fn reject(&mut self, reason: &io::Error) -> io::Result<()> {
        let message = format!("{:.200}", reason.to_string());
        let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
        let reply = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
        write!(self.0, "Content-Length: {}\r\n\r\n{reply}", reply.len())?;
        self.0.flush()
    }
}
