//! Why a request has no answer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::ErrorCode;

pub(super) type Answer<T> = Result<T, Failure>;

#[derive(Debug)]
pub(super) struct Failure {
    pub(super) code: ErrorCode,
    pub(super) message: String,
}

impl Failure {
    pub(super) fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    /// The request makes sense, and cannot be met. The editor shows the reason.
    pub(super) fn refusal(reason: impl ToString) -> Self {
        Self::new(ErrorCode::RequestFailed, reason)
    }

    pub(super) fn outdated() -> Self {
        Self::new(ErrorCode::ContentModified, "the text has changed since")
    }

    pub(super) fn cancelled() -> Self {
        Self::new(ErrorCode::RequestCanceled, "the editor has cancelled it")
    }

    pub(super) fn is_outdated(&self) -> bool {
        matches!(self.code, ErrorCode::ContentModified)
    }
}

/// Keeps a bug that one text brings out from ending the server. The panic is on standard error.
pub(super) fn contained<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    let message = "attrgen has a bug; the server's log says where";
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::new(ErrorCode::InternalError, message)))
}
