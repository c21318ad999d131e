//! Blanks out the comments of a file of X-macros, and what its preprocessor's directives turn off.

use attrgen_tablegen::source::{Comments, LINE_ENDS};
use rustc_hash::FxHashSet;

const MOST_NESTING: usize = 256;

const UNKNOWN_CONDITION: &str = "attrgen cannot work this condition out; it knows a number, `defined(NAME)`, and `!` before those";

/// The text with spaces for directives and what they turn off, so that offsets hold.
/// Only the macros that the text itself defines count as defined.
pub(super) fn active_code(text: &str) -> Result<String, (usize, &'static str)> {
    let mut code = String::with_capacity(text.len());
    // For each open `#if`: where it is, whether it is on, and whether a branch has been.
    let mut conditions: Vec<(usize, bool, bool)> = Vec::new();
    let mut defined = FxHashSet::default();
    let (mut is_continued, mut depth) = (false, 0_usize);
    for line in text.split_inclusive('\n') {
        let at = code.len() + line.len() - line.trim_start().len();
        let directive = line.trim().strip_prefix('#').filter(|_| !is_continued);
        let words = directive.unwrap_or_default().trim_start();
        let (keyword, rest) = words.split_at(first_word(words).len());
        let (rest, is_on) = (rest.trim(), conditions.iter().all(|condition| condition.1));
        let holds = || match keyword {
            "ifdef" | "elifdef" => Ok(defined.contains(first_word(rest))),
            "ifndef" | "elifndef" => Ok(!defined.contains(first_word(rest))),
            "else" => Ok(true),
            _ => holds(rest, &defined).ok_or((at, UNKNOWN_CONDITION)),
        };
        match (keyword, conditions.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => {
                // Inside a part that is off, no branch is ever taken.
                let holds = is_on && holds()?;
                conditions.push((at, holds, holds || !is_on));
            }
            ("else" | "elif" | "elifdef" | "elifndef", Some((_, is_on, was_on))) => {
                *is_on = !*was_on && holds()?;
                *was_on |= *is_on;
            }
            ("define", _) if is_on => _ = defined.insert(first_word(rest)),
            ("undef", _) if is_on => _ = defined.remove(first_word(rest)),

            ("endif", Some(_)) => _ = conditions.pop(),
            ("else" | "elif" | "endif", None) => return Err((at, "this has no `#if`")),
            _ => {}
        }
        let is_directive = is_continued || directive.is_some();
        is_continued = is_directive && line.trim_end().ends_with('\\');
        let is_code = !is_directive && conditions.iter().all(|condition| condition.1);
        for byte in line.bytes().filter(|_| is_code) {
            depth = (depth + usize::from(b"({".contains(&byte)))
                .saturating_sub(b")}".contains(&byte).into());
            if depth > MOST_NESTING {
                return Err((at, "brackets are nested more than 256 deep"));
            }
        }
        if conditions.len() > MOST_NESTING {
            return Err((at, "`#if` is nested more than 256 deep"));
        }
        if is_code { code += line } else { blank(&mut code, line) }
    }
    conditions.last().map_or(Ok(code), |open| Err((open.0, "this has no `#endif`")))
}

/// The text with spaces for comments, and with `\n` at the end of each line.
pub(super) fn without_comments(
    text: &str,
    comments: &mut Comments,
) -> Result<String, (usize, &'static str)> {
    let text = text.replace("\r\n", " \n").replace(LINE_ENDS, "\n");
    let mut code = String::with_capacity(text.len());
    while let Some(found) = text[code.len()..].find(['/', '"']) {
        code += &text[code.len()..code.len() + found];
        let (start, rest) = (code.len(), &text[code.len()..]);
        if rest.starts_with("//") {
            blank(&mut code, rest.split('\n').next().unwrap_or(rest));
            comments.push(start..code.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let end = comment.find("*/").ok_or((code.len(), "this comment has no `*/`"))?;
            blank(&mut code, &rest[..end + 4]);
            comments.push(start..code.len());
        } else {
            let string = rest.strip_prefix('"').and_then(|inner| inner.find(['"', '\n']));
            code += &rest[..string.map_or(1, |length| length + 2)];
        }
    }
    code += &text[code.len()..];
    Ok(code)
}

fn blank(code: &mut String, text: &str) {
    code.extend(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
}

/// The value of what follows `#if`, unless that takes more than knowing which macros are defined.
fn holds(condition: &str, defined: &FxHashSet<&str>) -> Option<bool> {
    let operand = condition.trim_start_matches(['!', ' ', '\t']);
    let is_negated = condition[..condition.len() - operand.len()].matches('!').count() % 2 == 1;
    let value =
        match operand.strip_prefix("defined").filter(|rest| rest.starts_with(['(', ' ', '\t'])) {
            Some(rest) => {
                let name = rest.trim_matches(['(', ')', ' ', '\t']);
                (first_word(name) == name).then(|| defined.contains(name))?
            }
            None => operand.parse::<u64>().ok()? != 0,
        };
    Some(value != is_negated)
}

fn first_word(text: &str) -> &str {
    text.split(|each: char| !each.is_ascii_alphanumeric() && each != '_').next().unwrap_or_default()
}
