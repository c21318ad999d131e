//! Finds where the text of a format may be read as another value than the one that printed it.
//!
//! The parser decides on one token, so each of its decisions is held against every token that may
//! come next. The answer errs on the side of doubt: for a format without findings, generated code
//! prints what MLIR does, and for any other it tries whether each value's text reads back.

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
    /// The same before the next key of a `struct`. Only MLIR's parser goes on there.
    TakesKey(&'a Parameter),
    /// An attribute reads the `: type` that follows it.
    TakesType(&'a Parameter),
    /// Where a parameter is absent, what follows it is read in its place.
    Mistaken(&'a Parameter),
    /// A parameter is left out when it has its default, and its parser demands a value.
    AlwaysWanted(&'a Parameter),
    /// A parameter is printed only along with the second, the anchor of its group.
    Rides(&'a Parameter, &'a Parameter),
    /// A directive of this name, which has optional parameters, stands before a comma.
    OpenEnded(&'static str),
    /// A `struct` that may be empty stands before a word.
    EmptyStruct,
    /// What stands in the place of a group may start with this, the group's first literal.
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
