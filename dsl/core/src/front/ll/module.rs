//! Finds the declarations of a module of LLVM IR, and what they refer to.

use std::ops::Range;

use attrgen_runtime::function::__compiler::{
    Reader, SyntaxError, Written, WrittenDeclaration, words,
};
use pest::Parser as _;
use pest::iterators::Pair;
use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::{function as code, language};
use crate::source::{FileId, Span};

struct Parser;

include!("module.pest.rs");

/// A module's entities, found but not yet read: most of them are of no interest.
pub struct Module<'a> {
    text: &'a str,
    file: FileId,
    pub triple: Option<String>,
    pub declarations: Vec<Range<usize>>,
    /// Where the braces of each attribute group stand. LLVM unites those with one number.
    groups: FxHashMap<u32, Vec<Range<usize>>>,
    /// Where the body of each named type starts.
    named_types: FxHashMap<String, usize>,
}

/// A declaration, and the attributes of each of its groups.
pub struct Declared {
    pub written: WrittenDeclaration,
    pub grouped: Vec<Vec<Written>>,
}

impl Declared {
    pub fn attributes(&self) -> impl Iterator<Item = &Written> {
        self.written.attributes.iter().chain(self.grouped.iter().flatten())
    }
}

impl<'a> Module<'a> {
    pub fn new(text: &'a str, file: FileId, diagnostics: &mut Diagnostics) -> Self {
        let (groups, named_types) = Default::default();
        let mut module =
            Self { text, file, triple: None, declarations: Vec::new(), groups, named_types };
        let (mut depth, mut opened_at) = (0_usize, 0);
        // The entity that a line without a head would go on with.
        let mut unfinished = None;
        for line in Parser::parse(Rule::module, text).into_iter().flatten() {
            let (start, end) = (line.as_span().start(), line.as_span().end());
            if line.as_rule() != Rule::line {
                continue;
            }
            let parts = line.into_inner();
            let head = parts
                .peek()
                .filter(|first| !matches!(first.as_rule(), Rule::open | Rule::close | Rule::EOI));
            match (depth, head, unfinished) {
                (0, Some(head), _) => {
                    (unfinished, opened_at) = (Some(head.as_rule()), start);
                    module.entity(head, end);
                }
                (_, _, Some(Rule::declare)) => {
                    module.declarations.last_mut().into_iter().for_each(|last| last.end = end)
                }
                (1.., _, _) | (_, _, Some(Rule::define | Rule::named_type | Rule::other)) => {}
                _ => {
                    let message =
                        "expected a declaration, a definition or another entity of LLVM IR";
                    diagnostics.error(language::SYNTAX, Span::new(file, start..end), message);
                    return module;
                }
            }
            let was_open = depth > 0;
            for part in parts {
                match part.as_rule() {
                    Rule::open => depth += 1,
                    Rule::close => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
            // A declaration's own reader finds its brackets wanting, and the next is still read.
            if unfinished == Some(Rule::declare) {
                depth = 0;
            } else if depth == 0
                && (was_open
                    || !text[start..end].trim_end().ends_with([',', '[', '('])
                        && unfinished != Some(Rule::define))
            {
                unfinished = None;
            }
        }
        if depth > 0 {
            diagnostics.error(
                language::SYNTAX,
                Span::new(file, opened_at..text.len()),
                "this has a `{` that is never closed",
            );
        }
        module
    }

    fn entity(&mut self, head: Pair<'_, Rule>, line_end: usize) {
        let (rule, start, end) = (head.as_rule(), head.as_span().start(), head.as_span().end());
        let inner = head.into_inner().next().map_or("", |inner| inner.as_str());
        let name = || Reader::new(inner, 0, &|_| None).name();
        match rule {
            Rule::declare => self.declarations.push(start..line_end),
            Rule::group => inner
                .parse()
                .into_iter()
                .for_each(|number| self.groups.entry(number).or_default().push(end..line_end)),
            Rule::triple => self.triple = name().ok(),
            Rule::named_type => self.named_types.extend(name().ok().map(|name| (name, end))),
            _ => {}
        }
    }

    /// A declaration's symbol, even if the rest of it could not be read.
    pub fn symbol(&self, declaration: &Range<usize>) -> Option<String> {
        let text = &self.text[declaration.clone()];
        let mut is_quoted = false;
        let at = text.find(|character: char| {
            is_quoted ^= character == '"';
            character == '@' && !is_quoted
        })?;
        Reader::new(text, at + 1, &|_| None).name().ok()
    }

    pub fn read(
        &self,
        declaration: &Range<usize>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Declared> {
        let named_types = |name: &str| Some(&self.text[*self.named_types.get(name)?..]);
        let read = || {
            let written =
                Reader::new(&self.text[..declaration.end], declaration.start, &named_types)
                    .declaration()?;
            let mut grouped = Vec::new();
            for (number, range) in &written.groups {
                let message = format!("there is no attribute group #{number}");
                let parts =
                    self.groups.get(number).ok_or(SyntaxError { message, range: range.clone() })?;
                let group =
                    |part: &Range<usize>| Reader::new(self.text, part.start, &named_types).group();
                grouped.push(parts.iter().map(group).collect::<Result<Vec<_>, _>>()?.concat());
            }
            Ok(Declared { written, grouped })
        };
        read().map_err(|error| self.report(error, diagnostics)).ok()
    }

    fn report(&self, error: SyntaxError, diagnostics: &mut Diagnostics) {
        let (span, text) = (Span::new(self.file, error.range.clone()), &self.text[error.range]);
        if error.message.starts_with("unknown attribute") {
            diagnostics
                .error(code::UNKNOWN_NAME, span, error.message)
                .suggest(text, words().map(|word| -> &str { word }));
        } else if error.message.starts_with("invalid `") {
            diagnostics.error(code::INVALID_VALUE, span, error.message);
        } else {
            diagnostics.error(language::SYNTAX, span, error.message);
        }
    }
}
