//! Cuts a module of LLVM IR into its entities. Line ends mean nothing to LLVM, so each entity runs
//! to the tokens that start the next.

use std::ops::Range;

use attrgen_runtime_function::__compiler::{Reader, SyntaxError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Head {
    Declaration,
    Definition,
    /// `attributes #N =`
    Group,
    /// `%name = type`
    NamedType,
    /// `target triple =`
    Triple,
    /// `target datalayout =`
    DataLayout,
    /// `@name =`, which starts a variable, an alias or an ifunc.
    Global,
    /// `module asm`
    Assembly,
    /// `!7 =` or `!name =`
    Metadata,
    /// A comdat or anything else that attrgen passes over.
    Other,
}

pub(super) struct Entity<'a> {
    pub(super) head: Head,
    /// The token that names it, with its sigil. It is empty if there is none.
    pub(super) name: &'a str,
    pub(super) range: Range<usize>,
    /// Where the first token after the head starts.
    pub(super) content: usize,
    /// Where its last outermost `{` is, which in a definition opens the body.
    pub(super) last_brace: usize,
    open_braces: usize,
    /// The first token since its braces were last closed, or since its head.
    tail: Option<usize>,
}

/// Visits each entity, up to the first text that is part of none.
pub(super) fn each<'a>(
    text: &'a str,
    visit: &mut dyn FnMut(&Entity<'a>),
) -> Result<(), SyntaxError> {
    let mut reader = Reader::new(text, 0, &|_| None);
    let mut current: Option<Entity<'a>> = None;
    while let Some((start, token)) = reader.token() {
        let is_nested = current.as_ref().is_some_and(|entity| entity.open_braces > 0);
        if let Some((head, name)) = head(token, is_nested, &mut reader) {
            let (range, content) = (start..start + token.len(), reader.start());
            let next = Entity {
                head,
                name,
                range,
                content,
                last_brace: content,
                open_braces: 0,
                tail: None,
            };
            current.replace(next).map_or(Ok(()), |entity| entity.finish(text, visit))?;
            continue;
        }
        let entity = current.as_mut().ok_or_else(|| stray(text, start))?;
        if token.starts_with('@') && !is_nested && reader.rest().starts_with('(') {
            // Outside a body, only a function's header has a name before a parenthesis.
            if !entity.is_function() || !entity.name.is_empty() {
                let error = stray(text, start);
                entity.range.end = error.range.start.clamp(entity.range.start, entity.range.end);
                visit(entity);
                return Err(error);
            }
            entity.name = token;
        }
        entity.take(start, token);
    }
    current.map_or(Ok(()), |entity| entity.finish(text, visit))
}

/// Reads the rest of a head, if the token starts one.
fn head<'a>(token: &'a str, is_nested: bool, reader: &mut Reader<'a>) -> Option<(Head, &'a str)> {
    let head = match token {
        _ if token.starts_with('@') && reader.eat("=") => return Some((Head::Global, token)),
        _ if token.starts_with('!') && reader.eat("=") => return Some((Head::Metadata, token)),
        _ if token.starts_with(['$', '^']) && reader.eat("=") => Head::Other,
        _ if token.starts_with('%') && reader.eat("=") && reader.eat_word("type") => {
            return Some((Head::NamedType, token));
        }
        "attributes" if reader.rest().starts_with('#') => {
            let (_, number) = reader.token()?;
            return reader.eat("=").then_some((Head::Group, number));
        }
        "target" if reader.eat_word("triple") && reader.eat("=") => Head::Triple,
        "target" if reader.eat_word("datalayout") && reader.eat("=") => Head::DataLayout,
        "module" if reader.eat_word("asm") => Head::Assembly,
        // Before a colon, each of these words is a label.
        "declare" if !reader.rest().starts_with(':') => Head::Declaration,
        "define" if !reader.rest().starts_with(':') => Head::Definition,
        "source_filename" | "uselistorder" | "uselistorder_bb" if !is_nested => Head::Other,
        _ => return None,
    };
    Some((head, ""))
}

impl<'a> Entity<'a> {
    pub(super) fn is_function(&self) -> bool {
        matches!(self.head, Head::Declaration | Head::Definition)
    }

    fn take(&mut self, start: usize, token: &str) {
        self.range.end = start + token.len();
        match token {
            "{" if self.open_braces == 0 => (self.last_brace, self.open_braces) = (start, 1),
            "{" => self.open_braces += 1,
            "}" => self.open_braces = self.open_braces.saturating_sub(1),
            _ => {}
        }
        let is_closed = token == "}" || (self.head == Head::Triple && start == self.content);
        self.tail = if is_closed { None } else { self.tail.or(Some(start)) };
    }

    /// A declaration's own reader finds what is wrong with it, and the next is still read.
    fn finish(self, text: &str, visit: &mut dyn FnMut(&Self)) -> Result<(), SyntaxError> {
        visit(&self);
        match (self.head, self.tail) {
            (Head::Declaration, _) => Ok(()),
            _ if self.open_braces > 0 => {
                let message = "this has a `{` that is never closed".into();
                Err(SyntaxError::new(message, self.range))
            }
            (Head::Definition | Head::Group | Head::Triple, Some(at)) => Err(stray(text, at)),
            _ => Ok(()),
        }
    }
}

/// The error for the line that holds a position.
fn stray(text: &str, at: usize) -> SyntaxError {
    let start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let end = text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
    let message = "expected a declaration, a definition or another entity of LLVM IR".into();
    SyntaxError::new(message, start..end)
}
