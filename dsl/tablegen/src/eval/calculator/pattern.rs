//! `!match` and `!instances`, whose patterns are POSIX extended regular expressions.

use std::cmp::Ordering;

use regex_lite::RegexBuilder;

use super::{Calculator, Context, Folded};
use crate::eval::budget::cost;
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Type};

/// Real files use a handful, and a compiled pattern may be large.
const MOST_CACHED_PATTERNS: usize = 64;

impl Calculator {
    /// Whether the pattern occurs in the text. Both are strings.
    pub(crate) fn matches(&mut self, pattern: Id, text: Id) -> Outcome<bool> {
        let length = self.store.values.text(text).len() + 1;
        self.spend(states(self.store.values.text(pattern)).saturating_mul(length))?;
        let (source, text) = (self.store.values.text(pattern), self.store.values.text(text));
        if let Some(known) = self.patterns.get(&pattern) {
            return Ok(known.is_match(text));
        }
        let build = |it: String| RegexBuilder::new(&it).dot_matches_new_line(true).build().ok();
        let Some(regex) = translate(source).and_then(build) else {
            return Err(Fault::undefined(format!(
                "`{source:.80}` is not a valid regular expression"
            )));
        };
        let is_match = regex.is_match(text);
        if self.patterns.len() >= MOST_CACHED_PATTERNS {
            self.patterns.clear();
        }
        self.patterns.insert(pattern, regex);
        self.spend(cost::COMPILED_PATTERN)?;
        Ok(is_match)
    }

    /// Within a record, the list waits until the record is complete.
    pub(crate) fn instances(&mut self, pattern: Id, ty: Type, context: Context) -> Folded {
        if context.record.is_some() && !context.is_final || !self.store.values.is_text(pattern) {
            return Ok(None);
        }
        let empty = self.store.values.string("");
        self.matches(pattern, empty)?;
        self.spend(self.store.defs.len())?;
        let (store, mut found) = (&self.store, Vec::new());
        let (mut defs, prefix) = (store.defs.clone(), prefix(store.values.text(pattern)));
        defs.retain(|&def| {
            store.name(def).starts_with(prefix)
                && store.types.is_record(ty)
                && store.is_a(store.type_of_record(def), ty)
        });
        for def in defs {
            if self.matches(pattern, self.store.record(def).name)? {
                found.push(def);
            }
        }
        found.sort_by(|&left, &right| natural_order(self.store.name(left), self.store.name(right)));
        let base = self.operands.len();
        for def in found {
            let value = self.def_value(def);
            self.operands.push(value);
        }
        self.gathered_list(ty, base).map(Some)
    }
}

/// Text that every match starts with. It rules most names out, and far faster than the pattern.
fn prefix(pattern: &str) -> &str {
    let Some(rest) = pattern.strip_prefix('^').filter(|rest| !rest.contains('|')) else {
        return "";
    };
    let end = rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '_').unwrap_or(rest.len());
    let may_lack_last = rest[end..].starts_with(['*', '?', '{']);
    &rest[..end.saturating_sub(usize::from(may_lack_last))]
}

/// A bound on the states of a pattern that are tried at each character. Counted repeats are
/// unrolled.
fn states(pattern: &str) -> usize {
    let count = |braces: &str| -> Option<usize> {
        braces.split_once('}')?.0.split(',').filter_map(|bound| bound.parse().ok()).max()
    };
    let counts = pattern.split('{').skip(1).filter_map(count).filter(|&count| count > 0);
    // regex-lite refuses a larger one.
    counts.fold(pattern.len() + 1, usize::saturating_mul).min(pattern.len() + 400_000)
}

/// Byte order, except that a longer run of digits comes after a shorter one.
fn natural_order(left: &str, right: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let chunks = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        chunks.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    runs(left).cmp(runs(right))
}

/// The pattern in regex-lite's syntax. In POSIX a backslash makes any character literal, and is
/// itself literal in brackets. Back references have no translation.
fn translate(pattern: &str) -> Option<String> {
    let mut out = String::new();
    let mut rest = pattern;
    // The character that began the last piece. LLVM allows no empty branch and no second repeat.
    let mut previous = '|';
    while let Some(character) = next(&mut rest) {
        let is_counted = character == '{' && rest.starts_with(|it: char| it.is_ascii_digit());
        let piece = if is_counted || matches!(character, '+' | '?') { '*' } else { character };
        if matches!((previous, piece), ('|' | '(' | '^' | '*', '*') | ('|' | '(', '|') | ('|', ')'))
        {
            return None;
        }
        previous = piece;
        match character {
            '\\' => literal(&mut out, next(&mut rest).filter(|it| !matches!(it, '1'..='9'))?),
            '[' if rest.starts_with("[:<:]]") || rest.starts_with("[:>:]]") => {
                out.push_str(if rest.starts_with("[:<") { r"\b{start}" } else { r"\b{end}" });
                rest = &rest["[:<:]]".len()..];
            }
            '[' => brackets(&mut out, &mut rest)?,
            '{' if is_counted => {
                let (bounds, after) = rest.split_once('}')?;
                if bounds.split(',').any(|it| !it.is_empty() && it.parse::<u8>().is_err()) {
                    return None;
                }
                out.extend(["{", bounds, "}"]);
                rest = after;
            }
            '{' | '}' | ']' => literal(&mut out, character),
            _ => out.push(character),
        }
    }
    (previous != '|').then_some(out)
}

fn next(rest: &mut &str) -> Option<char> {
    let character = rest.chars().next()?;
    *rest = &rest[character.len_utf8()..];
    Some(character)
}

fn literal(out: &mut String, character: char) {
    out.push_str(&format!("\\x{{{:x}}}", u32::from(character)));
}

/// Translates what follows a `[`, up to its `]`.
fn brackets(out: &mut String, rest: &mut &str) -> Option<()> {
    out.push('[');
    if let Some(after) = rest.strip_prefix('^') {
        out.push('^');
        *rest = after;
    }
    let first = out.len();
    loop {
        match next(rest)? {
            ']' if out.len() > first => break,
            '[' if rest.starts_with(':') => {
                let (class, after) = rest.split_once(":]")?;
                out.extend(["[", class, ":]"]);
                *rest = after;
            }
            '[' if rest.starts_with(['.', '=']) => {
                let closer = if next(rest)? == '.' { ".]" } else { "=]" };
                literal(out, next(rest)?);
                *rest = rest.strip_prefix(closer)?;
            }
            '-' if out.len() > first && !rest.starts_with(']') => out.push('-'),
            other => literal(out, other),
        }
    }
    out.push(']');
    Some(())
}
