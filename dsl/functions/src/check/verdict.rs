//! Which error or lint of the catalogue each of the runtime's rules is.

use attrgen_runtime_function::__compiler::{self as runtime, Rule};
use attrgen_tablegen::diagnostic::catalog::{Code, Lint, function as code, types};
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::Span;

/// What a broken rule is reported as.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Error(&'static Code),
    Lint(&'static Lint),
}

impl Verdict {
    pub fn report(self, span: Span, message: String, diagnostics: &mut Diagnostics) -> &mut Report {
        match self {
            Self::Error(code) => diagnostics.error(code, span, message),
            Self::Lint(lint) => diagnostics.lint(lint, span, message),
        }
    }
}

impl From<Rule> for Verdict {
    fn from(rule: Rule) -> Self {
        Self::Error(match rule {
            Rule::Pair => code::CONFLICT,
            Rule::Twice => code::TWO_VALUES,
            Rule::Place => code::MISPLACED,
            Rule::Operand => code::WRONG_OPERAND,
            Rule::Value => code::INVALID_VALUE,
            Rule::Context => code::UNMET_NEED,
            Rule::Type => code::INVALID_TYPE,
            Rule::Version => code::UNSUPPORTED,
            Rule::Lowering => types::NO_RULE,
            Rule::Lint(lint) => return Self::Lint(in_catalogue(lint)),
        })
    }
}

fn in_catalogue(lint: runtime::Lint) -> &'static Lint {
    use runtime::Lint::*;
    match lint {
        Allocator => code::ALLOCATOR,
        ForbiddenAccess => code::FORBIDDEN_ACCESS,
        ImpossibleValue => code::IMPOSSIBLE_VALUE,
        LlvmAggregate => types::LLVM_AGGREGATE,
        LossyUnion => types::LOSSY_UNION,
        MissingExtension => code::MISSING_EXTENSION,
        MissingReturnsTwice => code::MISSING_RETURNS_TWICE,
        NeverReturns => code::NEVER_RETURNS,
        NoEffect => code::NO_EFFECT,
        OppositeHints => code::OPPOSITE_HINTS,
        ReturnedPointer => code::RETURNED_POINTER,
        UnreadPointer => code::UNREAD_POINTER,
    }
}
