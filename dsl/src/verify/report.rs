//! What a run has found, as data and as JSON.

use std::fmt;
use std::path::PathBuf;

use attrgen_runtime::function::Slot;
use attrgen_tablegen::diagnostic::Diagnostic;
use attrgen_tablegen::source::Span;
use serde::{Serialize, Serializer};

/// The number of the JSON's format. Adding a field does not change it.
const FORMAT: u32 = 1;

/// The verdicts of one run. `Display` gives the summary that the command prints.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Each promise of each row that has a body, in the order of the table.
    pub promises: Vec<Promise>,
    /// The symbols of the rows that have no body, and are not `extern`.
    pub missing: Vec<String>,
    /// Proved promises that the table lacks, if they were asked for.
    pub suggestions: Vec<Suggestion>,
    /// The functions whose calls counted as having no effect.
    pub trusted: Vec<String>,
    /// The errors and the warnings.
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
    /// How many rows have a body.
    #[serde(skip)]
    pub(super) bodies: usize,
    /// Whether suggestions were asked for, so that the text is meant to go into the table.
    #[serde(skip)]
    pub(super) is_for_table: bool,
}

/// How far a promise holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It holds on every path.
    Proved,
    /// It holds on every path that returns or unwinds. One that aborts may break it.
    ProvedOnReturn,
    /// The witness breaks it.
    Broken,
    /// Something blocks the proof, and the witness leads to that.
    Unknown,
}

/// One attribute of one row, and its verdict.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Promise {
    /// The row's symbol.
    pub symbol: String,
    /// The slot in the table, before lowering.
    #[serde(serialize_with = "slot")]
    pub slot: Slot,
    /// As LLVM IR spells it. The promise of a row that lacks `may_gc` is `!may_gc`.
    pub attribute: String,
    /// How far it holds.
    pub verdict: Verdict,
    /// Whether every call that returns breaks it.
    #[serde(rename = "always")]
    pub is_always: bool,
    /// What stands against it, such as "calls through a pointer", unless it is proved.
    pub reason: Option<String>,
    /// The calls from the row's function on, and then the instruction that the reason is about.
    pub witness: Vec<Step>,
}

/// One place on the way to an instruction. A call that was inlined is a step too.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The function that it is in, demangled.
    pub function: String,
    /// The source file, as the compiler was given it, if the module has debug information.
    pub file: Option<String>,
    /// The line there, from 1.
    pub line: Option<u64>,
    /// The column there, from 1.
    pub column: Option<u64>,
    /// The instruction in LLVM IR.
    pub instruction: String,
    /// Where the compiler ran.
    #[serde(skip)]
    pub(super) directory: PathBuf,
    /// The instruction in its module.
    #[serde(skip)]
    pub(super) span: Span,
}

/// A proved promise that a row lacks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The row's symbol.
    pub symbol: String,
    /// The slot in the table, before lowering.
    #[serde(serialize_with = "slot")]
    pub slot: Slot,
    /// As LLVM IR spells it.
    pub attribute: String,
    /// What an `extend` calls the row.
    #[serde(skip)]
    pub(super) row: String,
    /// What an `extend` calls the slot, if it is a parameter.
    #[serde(skip)]
    pub(super) parameter: String,
}

impl Report {
    /// The promise that a row makes with an attribute on a slot.
    pub fn promise(&self, symbol: &str, slot: Slot, attribute: &str) -> Option<&Promise> {
        let is_it =
            |it: &&Promise| (&*it.symbol, it.slot, &*it.attribute) == (symbol, slot, attribute);
        self.promises.iter().find(is_it)
    }

    /// How many promises have a verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.promises.iter().filter(|promise| promise.verdict == verdict).count()
    }

    /// What `--emit json` prints.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Document<'a> {
            format: u32,
            #[serde(flatten)]
            report: &'a Report,
        }
        let document = Document { format: FORMAT, report: self };
        serde_json::to_string_pretty(&document).expect("each key is a string") + "\n"
    }
}

fn slot<S: Serializer>(slot: &Slot, serializer: S) -> Result<S::Ok, S::Error> {
    match slot {
        Slot::Function => "function".serialize(serializer),
        Slot::Result => "result".serialize(serializer),
        Slot::Parameter(index) => index.serialize(serializer),
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "proved",
            Self::ProvedOnReturn => "proved-on-return",
            Self::Broken => "broken",
            Self::Unknown => "unknown",
        })
    }
}

/// The function, and its place in the source if that is known: `` `note` at text.c:12 ``.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.function)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, " at {file}:{line}"),
            (Some(file), None) => write!(f, " in {file}"),
            (None, _) => Ok(()),
        }
    }
}
