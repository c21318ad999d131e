//! Finds the types and attributes in a file. attrgen parses no operation, so this goes word by
//! word.

use std::ops::Range;

use attrgen_runtime::dialect::builtin::TypeAttr;
use attrgen_runtime::dialect::{Context, Part};

/// A value, and where it stands.
pub struct Found {
    pub range: Range<usize>,
    pub value: Part,
    /// Why it may not be rewritten on its own, if there is a reason.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// It may be a word of an operation's own syntax, as in `fastmath<none>`.
    Keyword,
    /// It is the type of a value that follows, as in `: tensor<2xf32> = dense<"0x…">`.
    Initialized,
}

/// The error has the offset of what cannot be read.
pub fn scan(context: &Context, file: &str) -> Result<Vec<Found>, (usize, String)> {
    let (mut found, mut at) = (Vec::new(), 0);
    // A word such as `none` is surely a type only in a list that starts with `:`, `->` or `=`.
    let mut expects_type = false;
    while at < file.len() {
        let (rest, follows_colon) = (&file[at..], file[..at].trim_end().ends_with(':'));
        let word = first_token(rest);
        let is_defined = is_assigned(&rest[word.len()..]) && !follows_colon;
        let value =
            if is_defined { None } else { value_at(context, rest).map_err(|it| (at, it))? };
        let Some((value, length)) = value else {
            let continues = ["(", ")", ",", "to", "into"].contains(&word) || word.starts_with("//");
            expects_type = [":", "->", "="].contains(&word)
                || expects_type && (continues || word.trim().is_empty());
            at += word.len();
            continue;
        };
        let is_word = length == word.len() && word.starts_with(char::is_alphabetic);
        let doubt = if is_word && !expects_type {
            Some(Doubt::Keyword)
        } else {
            is_assigned(&rest[length..]).then_some(Doubt::Initialized)
        };
        found.push(Found { range: at..at + length, value, doubt });
        at += length;
    }
    Ok(found)
}

fn is_assigned(after: &str) -> bool {
    after.trim_start().starts_with('=')
}

/// The value that the text starts with, and its length.
fn value_at(context: &Context, text: &str) -> Result<Option<(Part, usize)>, String> {
    let has_sigil = text.starts_with(['#', '!']) && text[1..].starts_with(is_in_word);
    if !has_sigil && !text.starts_with(|first: char| first.is_alphanumeric() || first == '-') {
        return Ok(None);
    }
    let (attribute, length) = match context.parse_attribute_prefix(text) {
        Ok(read) => read,
        Err(error) if has_sigil => return Err(error.message().to_owned()),
        // Any other word may be a keyword of some operation.
        Err(_) => return Ok(None),
    };
    if let Some(ty) = attribute.downcast_ref::<TypeAttr>() {
        return Ok(Some((Part::Type(ty.value().clone()), length)));
    }
    // The type of `5` or `true` is not written, and such a word may be an operation's own syntax.
    let is_bare = !has_sigil && !text[..length].contains([':', '<', '(']);
    Ok((!is_bare).then_some((Part::Attribute(attribute), length)))
}

/// A comment, a string, a name with its sigil, an arrow, or one character.
fn first_token(text: &str) -> &str {
    let first = text.chars().next().unwrap_or_default();
    let after = &text[first.len_utf8()..];
    let length = match first {
        '/' if after.starts_with('/') => text.find(['\n', '\r']).unwrap_or(text.len()),
        '-' if after.starts_with('>') => 2,
        '"' => string_length(text),
        // The name of a result may have its number after it, as in `%pair#1`.
        '%' => text.len() - after.trim_start_matches(|it| is_in_word(it) || it == '#').len(),
        _ if "!#@^".contains(first) || is_in_word(first) => {
            text.len() - after.trim_start_matches(is_in_word).len()
        }
        _ => first.len_utf8(),
    };
    &text[..length]
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|character| {
        let is_end = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}
