//! The preprocessor's `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use super::lexer::{Cursor, GiveUp, Lexer};
use crate::diagnostic::catalog::language;
use crate::source::{FileId, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Directive {
    Define,
    IfDefined,
    IfNotDefined,
    Else,
    End,
}

struct Open {
    span: Span,
    is_met: bool,
    has_else: bool,
}

/// Whether one `#ifndef` encloses the whole file, so that a later include need not read it.
#[derive(Default)]
enum Guard {
    #[default]
    Possible,
    Macro(String),
    None,
}

/// The conditionals of one file that are open.
#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Open>,
    /// How many of them are not met.
    unmet: usize,
    guard: Guard,
}

impl Conditions {
    #[inline]
    pub(super) fn saw_text(&mut self) {
        if self.open.is_empty() {
            self.guard = Guard::None;
        }
    }
}

/// The directive at the cursor, which then stands after it.
fn keyword(cursor: &mut Cursor<'_>) -> Option<Directive> {
    let mut after = Cursor { at: cursor.at + 1, ..*cursor };
    after.skip_word();
    let directive = match &cursor.text[cursor.at..after.at] {
        "#define" => Directive::Define,
        "#ifdef" => Directive::IfDefined,
        "#ifndef" => Directive::IfNotDefined,
        "#else" => Directive::Else,
        "#endif" => Directive::End,
        _ => return None,
    };
    matches!(after.peek(0), b' ' | b'\t' | b'\r' | b'\n' | b'/' | 0).then(|| {
        cursor.at = after.at;
        directive
    })
}

impl Lexer<'_> {
    /// Obeys the directive at a `#` that starts a line, and skips what it disables. Without one,
    /// the `#` is a paste.
    pub(super) fn directive(
        &mut self,
        cursor: &mut Cursor<'_>,
        conditions: &mut Conditions,
    ) -> Result<bool, GiveUp> {
        let found = self.one_directive(cursor, conditions)?;
        while conditions.unmet > 0 && cursor.at < cursor.text.len() {
            cursor.skip_line();
            self.skip_blanks(cursor, true)?;
            if cursor.peek(0) == b'#' {
                self.one_directive(cursor, conditions)?;
            }
        }
        Ok(found)
    }

    fn skip_blanks(&mut self, cursor: &mut Cursor<'_>, across_lines: bool) -> Result<(), GiveUp> {
        loop {
            match cursor.peek(0) {
                b' ' | b'\t' | b'\r' => cursor.at += 1,
                b'\n' if across_lines => cursor.at += 1,
                b'/' if cursor.peek(1) == b'*' => self.block_comment(cursor)?,
                _ => return Ok(()),
            }
        }
    }

    fn one_directive(
        &mut self,
        cursor: &mut Cursor<'_>,
        conditions: &mut Conditions,
    ) -> Result<bool, GiveUp> {
        let start = cursor.at;
        let Some(directive) = keyword(cursor) else {
            return Ok(false);
        };
        let span = cursor.span_from(start);
        match directive {
            Directive::Define if conditions.unmet > 0 => return Ok(true),
            Directive::Define => {
                let name = self.macro_name(cursor, span)?;
                self.macros.insert(name.to_owned());
                conditions.saw_text();
            }
            Directive::IfDefined | Directive::IfNotDefined => {
                let name = self.macro_name(cursor, span)?;
                match (&conditions.guard, directive) {
                    (Guard::Possible, Directive::IfNotDefined) => {
                        conditions.guard = Guard::Macro(name.to_owned());
                    }
                    _ => conditions.saw_text(),
                }
                let is_met = self.macros.contains(name) == (directive == Directive::IfDefined);
                conditions.unmet += usize::from(!is_met);
                conditions.open.push(Open { span, is_met, has_else: false });
            }
            Directive::Else | Directive::End => self.leave_branch(directive, span, conditions)?,
        }
        self.skip_blanks(cursor, false)?;
        let is_at_end = cursor.at == cursor.text.len() || cursor.peek(0) == b'\n';
        if !is_at_end && !cursor.text[cursor.at..].starts_with("//") {
            let rest = cursor.at;
            cursor.skip_line();
            let message = "only a comment may follow a directive on its line";
            self.error(language::PREPROCESSOR, cursor.span_from(rest), message);
        }
        Ok(true)
    }

    fn leave_branch(
        &mut self,
        directive: Directive,
        span: Span,
        conditions: &mut Conditions,
    ) -> Result<(), GiveUp> {
        let Some(left) = conditions.open.pop() else {
            let message = format!("`{}` has no `#ifdef` or `#ifndef`", self.sources.slice(span));
            return Err(self.give_up(language::PREPROCESSOR, span, &message));
        };
        conditions.unmet -= usize::from(!left.is_met);
        if directive == Directive::Else {
            if left.has_else {
                self.error(language::PREPROCESSOR, span, "a second `#else` for one condition")
                    .label(left.span, "the condition");
                return Err(GiveUp);
            }
            conditions.saw_text();
            conditions.unmet += usize::from(left.is_met);
            conditions.open.push(Open { is_met: !left.is_met, has_else: true, ..left });
        }
        Ok(())
    }

    fn macro_name<'a>(&mut self, cursor: &mut Cursor<'a>, after: Span) -> Result<&'a str, GiveUp> {
        self.skip_blanks(cursor, false)?;
        let start = cursor.at;
        if !cursor.peek(0).is_ascii_alphabetic() && cursor.peek(0) != b'_' {
            let message = format!("expected a macro's name after `{}`", self.sources.slice(after));
            return Err(self.give_up(language::PREPROCESSOR, after, &message));
        }
        cursor.skip_word();
        Ok(&cursor.text[start..cursor.at])
    }

    pub(super) fn end_of_file(
        &mut self,
        file: FileId,
        conditions: Conditions,
    ) -> Result<(), GiveUp> {
        if let Some(open) = conditions.open.last() {
            let message = "this condition has no `#endif` in its file";
            return Err(self.give_up(language::PREPROCESSOR, open.span, message));
        }
        if let Guard::Macro(name) = conditions.guard {
            self.includes.guards.insert(file, name);
        }
        Ok(())
    }
}
