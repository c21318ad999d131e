//! What the editor says of itself in `initialize`: what it can show, and which process it is.

use serde_json::Value;

/// The protocol's first version had the kinds of symbol and of completion up to this number.
const LAST_BASIC_KIND: u32 = 18;

/// The fields are not typed, so that one odd field costs nothing.
#[derive(Clone, Default)]
pub(super) struct Client(Value);

impl Client {
    pub(super) fn new(initialize_params: Value) -> Self {
        Self(initialize_params)
    }

    fn capability(&self, pointer: &str) -> &Value {
        self.0["capabilities"].pointer(pointer).unwrap_or(&Value::Null)
    }

    pub(super) fn nests_symbols(&self) -> bool {
        self.capability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true
    }

    pub(super) fn shows_related_places(&self) -> bool {
        self.capability("/textDocument/publishDiagnostics/relatedInformation") == true
    }

    pub(super) fn prepares_renames(&self) -> bool {
        self.capability("/textDocument/rename/prepareSupport") == true
    }

    pub(super) fn watches_files(&self) -> bool {
        self.capability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true
    }

    /// Whether a code action may carry an edit. Otherwise it could only name a command.
    pub(super) fn takes_quick_fixes(&self) -> bool {
        self.capability("/textDocument/codeAction/codeActionLiteralSupport").is_object()
    }

    pub(super) fn prefers_markdown(&self) -> bool {
        self.capability("/textDocument/hover/contentFormat/0") == "markdown"
    }

    pub(super) fn completion_kinds(&self) -> Kinds {
        Kinds::new(self.capability("/textDocument/completion/completionItemKind"))
    }

    pub(super) fn outline_kinds(&self) -> Kinds {
        Kinds::new(self.capability("/textDocument/documentSymbol/symbolKind"))
    }

    pub(super) fn search_kinds(&self) -> Kinds {
        Kinds::new(self.capability("/workspace/symbol/symbolKind"))
    }

    /// Whether the editor's process has ended. Its end of the pipe may outlive it in a child.
    #[cfg(unix)]
    pub(super) fn has_ended(&self) -> bool {
        use rustix::process::{Pid, test_kill_process};

        let id = self.0["processId"].as_u64().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        id.is_some_and(|id| test_kill_process(id) == Err(rustix::io::Errno::SRCH))
    }

    #[cfg(not(unix))]
    pub(super) fn has_ended(&self) -> bool {
        false
    }
}

/// The kinds of symbol, or of completion, that an editor can be sent.
#[derive(Clone, Copy)]
pub(super) enum Kinds {
    Basic,
    /// An editor that lists its kinds must also cope with any other.
    Any,
}

impl Kinds {
    fn new(capability: &Value) -> Self {
        if capability["valueSet"].is_array() { Self::Any } else { Self::Basic }
    }

    /// The kind that is wanted, or else a basic one.
    pub(super) fn choose<K: Copy + Into<u32>>(self, wanted: K, basic: K) -> K {
        if matches!(self, Self::Any) || wanted.into() <= LAST_BASIC_KIND { wanted } else { basic }
    }
}
