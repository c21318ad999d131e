//! Finds where the text of a format may be read as another value than the one that printed it.
//!
//! The parser looks one token ahead, so each of its decisions is compared with every token that may
//! come next. A doubtful case counts as a finding. For a format without findings, generated code
//! prints what MLIR does. For any other, it parses each value's text again to be sure.

mod decisions;
mod joins;
mod tokens;

use attrgen_tablegen::source::Span;

use crate::model::{Case, Definition, Dialects, Parameter, Syntax};

/// Why a text may not read back.
#[derive(Clone, Copy)]
pub(crate) enum Cause<'a> {
    /// A list, or flags with commas between them, goes on after the comma that follows it.
    TakesComma(&'a Parameter),
    /// A list takes the comma before the next key of a `struct`. Only MLIR's parser does that.
    TakesKey(&'a Parameter),
    /// An attribute reads the `: type` that follows it.
    TakesType(&'a Parameter),
    /// Where a parameter is absent, what follows it is read in its place.
    Mistaken(&'a Parameter),
    /// A parameter is left out when it has its default, and its parser demands a value.
    AlwaysWanted(&'a Parameter),
    /// The first parameter is printed only when the second is, which is the anchor of its group.
    Rides(&'a Parameter, &'a Parameter),
    /// A directive of this name, which has optional parameters, stands before a comma.
    OpenEnded(&'static str),
    /// A `struct` that may be empty stands before a word.
    EmptyStruct,
    /// The text after an absent group may start with this literal, which also starts the group.
    LikeLead(&'a str),
    JoinedWords,
    /// MLIR prints this case without the quotes that it needs.
    Unquoted(&'a Case),
    /// A shape that is too rare to have a proof or a message of its own.
    Unproved,
    /// It depends on a hook, or on a type that brings its own parser.
    Foreign,
}

pub(crate) struct Finding<'a> {
    pub(crate) cause: Cause<'a>,
    pub(crate) span: Span,
    /// The part of the format that is misread.
    pub(crate) other: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// The usual text of each value reads back.
    Sure,
    /// It does unless the user's own code reads too much.
    Unknown,
    /// Some values need another text, and some may have none.
    Ambiguous,
}

impl Cause<'_> {
    fn verdict(self) -> Verdict {
        match self {
            Self::TakesKey(_) | Self::Unquoted(_) => Verdict::Sure,
            Self::Foreign => Verdict::Unknown,
            _ => Verdict::Ambiguous,
        }
    }
}

pub(crate) fn findings<'a>(model: &'a Dialects, definition: &'a Definition) -> Vec<Finding<'a>> {
    let mut findings = decisions::check(model, definition);
    if let Syntax::Format(format) = &definition.syntax {
        findings.extend(joins::check(model, definition, format));
    }
    findings
}

pub(crate) fn verdict(model: &Dialects, definition: &Definition) -> Verdict {
    let verdicts = findings(model, definition).into_iter().map(|each| each.cause.verdict());
    verdicts.max().unwrap_or(Verdict::Sure)
}
