//! The tokens that the lexer gives and the parser takes.

use super::{MAX_NESTING, token};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::{Comments, Span};

/// The number of parts must fit the `u16` in a [`Place`].
const MAX_PARTS: usize = 65_000;

/// An error was reported that makes it pointless to read on.
pub(crate) struct GiveUp;

impl GiveUp {
    #[cold]
    pub(crate) fn at_limit(diagnostics: &mut Diagnostics, span: Span, message: &str) -> Self {
        diagnostics.error(language::LIMIT, span, message);
        Self
    }
}

/// What the lexers of one run have met so far. The limits count all of its files together.
#[derive(Default)]
pub(crate) struct Tally {
    pub(super) tokens: usize,
    pub(super) strays: usize,
    /// The parser has passed a limit.
    pub(super) has_stopped: bool,
    /// Text was skipped after an error, so a name may be undefined for that reason alone.
    pub(crate) has_gaps: bool,
}

/// Where a token stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// An index into [`Tokens::parts`].
    pub(super) part: u16,
    pub(super) start: u32,
    pub(super) end: u32,
}

/// The tokens of a file, without comments and without the regions that `#ifdef` turns off.
#[derive(Default)]
pub(crate) struct Tokens {
    /// One ASCII character for each token.
    pub(super) kinds: String,
    pub(super) places: Vec<Place>,
    /// The file, and then each fragment that it includes in the middle of a statement.
    pub(super) parts: Vec<Comments>,
    /// The nesting is bounded here, before the grammar recurses into it.
    open_brackets: Vec<u8>,
    open_braces: usize,
}

impl Tokens {
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn span(&self, index: usize) -> Span {
        let Place { part, start, end } = self.places[index];
        Span { file: self.parts[usize::from(part)].file(), start, end }
    }

    /// Empty past the last token.
    pub(super) fn text(&self, index: usize) -> &str {
        self.places.get(index).map_or("", |place| {
            &self.parts[usize::from(place.part)].text()[place.start as usize..place.end as usize]
        })
    }

    /// Whether no statement is under way after the last token.
    pub(crate) fn is_between_statements(&self) -> bool {
        let last = self.kinds.as_bytes().last();
        self.open_brackets.is_empty() && matches!(last, None | Some(b';' | b'}' | &token::INCLUDED))
    }

    /// Whether the tokens are whole statements, so that they can be parsed on their own.
    pub(crate) fn are_whole_statements(&self) -> bool {
        let first = self.kinds.bytes().next();
        self.is_between_statements() && !first.is_some_and(token::continues_statement)
    }

    /// Whether `count` more parts can be told apart by a [`Place`].
    pub(crate) fn has_room_for(&self, count: usize) -> bool {
        self.parts.len() + count <= MAX_PARTS
    }

    pub(crate) fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Takes in the tokens of a fragment that was included between two statements.
    pub(crate) fn append(&mut self, fragment: Self) {
        let first_part = self.parts.len() as u16;
        let moved = |place: &Place| Place { part: first_part + place.part, ..*place };
        self.places.extend(fragment.places.iter().map(moved));
        self.kinds += &fragment.kinds;
        self.parts.extend(fragment.parts);
        (self.open_brackets, self.open_braces) = (fragment.open_brackets, fragment.open_braces);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, kind: u8, place: Place) {
        self.kinds.push(char::from(kind & 0x7F));
        self.places.push(place);
    }

    pub(super) fn pop(&mut self) {
        self.kinds.pop();
        self.places.pop();
    }

    /// Notes an opening bracket, and tells whether the nesting is still within its limit.
    pub(super) fn open(&mut self, bracket: u8) -> bool {
        self.open_brackets.push(bracket);
        self.open_braces += usize::from(bracket == b'{');
        self.open_braces.max(self.open_brackets.len() - self.open_braces) <= MAX_NESTING
    }

    /// Notes a closing bracket, or a `;`, which closes all but braces. A bracket that matches
    /// nothing is left for the grammar to report.
    pub(super) fn close(&mut self, closer: u8) {
        while let Some(&top) = self.open_brackets.last() {
            let is_pair =
                matches!((top, closer), (b'(', b')') | (b'[', b']') | (b'<', b'>') | (b'{', b'}'));
            let is_abandoned = closer == b';' && top != b'{';
            if !is_pair && !is_abandoned {
                return;
            }
            self.open_brackets.pop();
            self.open_braces -= usize::from(top == b'{');
            if is_pair {
                return;
            }
        }
    }
}
