//! The requests that have arrived and have no answer yet, which the editor may still cancel.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use attrgen_tablegen::eval::Interrupt;
use lsp_server::RequestId;

struct Request {
    id: RequestId,
    is_cancelled: bool,
}

/// Both threads share it. Requests are answered in order, so the first is the one at hand, and the
/// interrupt is raised for as long as that one is cancelled.
#[derive(Clone)]
pub(super) struct Pending {
    requests: Arc<Mutex<VecDeque<Request>>>,
    interrupt: Interrupt,
}

impl Pending {
    pub(super) fn new(interrupt: Interrupt) -> Self {
        Self { requests: Arc::default(), interrupt }
    }

    fn requests(&self) -> MutexGuard<'_, VecDeque<Request>> {
        self.requests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, id: RequestId) {
        self.requests().push_back(Request { id, is_cancelled: false });
    }

    /// Does nothing if the request has been answered.
    pub(super) fn cancel(&self, id: &RequestId) {
        let mut requests = self.requests();
        if let Some(position) = requests.iter().position(|it| it.id == *id && !it.is_cancelled) {
            requests[position].is_cancelled = true;
            if position == 0 {
                self.interrupt.raise();
            }
        }
    }

    pub(super) fn is_first_cancelled(&self) -> bool {
        self.requests().front().is_some_and(|first| first.is_cancelled)
    }

    /// Takes the first request off the queue, and tells whether it was cancelled.
    pub(super) fn finish_first(&self) -> bool {
        let mut requests = self.requests();
        let was_cancelled = requests.pop_front().is_some_and(|first| first.is_cancelled);
        if was_cancelled {
            self.interrupt.lower();
        }
        if requests.front().is_some_and(|next| next.is_cancelled) {
            self.interrupt.raise();
        }
        was_cancelled
    }
}
