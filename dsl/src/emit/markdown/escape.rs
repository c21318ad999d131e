//! Puts names and docs on a page so that they cannot break its markup.

use attrgen_rust::fences::Fences;

/// A name as text that no renderer takes for markup, in a table too.
pub(crate) fn text(name: &str) -> String {
    let mut escaped = String::new();
    for character in name.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '!' | '$' => {
                escaped.extend(['\\', character]);
            }
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A name as a code span, or as text where a span could not hold it.
pub(crate) fn code(name: &str) -> String {
    let is_awkward = |each: char| matches!(each, '`' | '|' | '\\') || each.is_control();
    if name.is_empty() || name.contains(is_awkward) { text(name) } else { format!("`{name}`") }
}

/// A fenced block, whose fence is longer than any run of backticks in it.
pub(crate) fn block(language: &str, content: &str) -> String {
    let longest = content.split(|each| each != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{content}\n{fence}\n\n")
}

/// An author's Markdown as paragraphs, with any fence closed that it leaves open.
pub(crate) fn docs(docs: &str) -> String {
    let docs = docs.trim().replace('\r', " ");
    if docs.is_empty() {
        return docs;
    }
    let mut fences = Fences::default();
    docs.lines().for_each(|line| _ = fences.read(line));
    match fences.open() {
        Some(fence) => format!("{docs}\n{fence}\n\n"),
        None => docs + "\n\n",
    }
}
