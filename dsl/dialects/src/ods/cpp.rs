//! Takes apart the few shapes of C++ that ODS holds in strings.

use super::upstream::NAMESPACES;

pub(super) fn last_segment(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name).trim()
}

/// A name without the namespaces that MLIR's files spell in several ways.
pub(super) fn bare(name: &str) -> &str {
    let name = name.trim().trim_start_matches("::");
    NAMESPACES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
}

/// `const T &` gives `T`.
pub(super) fn unqualified(ty: &str) -> &str {
    let ty = ty.trim();
    ty.strip_prefix("const ").map_or(ty, |rest| rest.trim_end_matches('&').trim())
}

/// Splits at each `separator` that is in no brackets and no string.
pub(super) fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut in_string, mut previous) = (false, ' ');
    for (at, character) in text.char_indices() {
        match character {
            '"' if previous != '\\' => in_string = !in_string,
            _ if in_string => {}
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
            _ if character == separator && depth == 0 => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        previous = character;
    }
    if !text.trim().is_empty() {
        parts.push(text[start..].trim());
    }
    parts
}

/// Splits `head(a, b)` into `head` and its arguments. `open` and `close` choose the brackets.
pub(super) fn applied(text: &str, open: char, close: char) -> Option<(&str, Vec<&str>)> {
    let (head, rest) = text.trim().strip_suffix(close)?.split_once(open)?;
    // In `a(b).c(d)`, the first bracket is not the one that the last closes.
    let mut depth = 0_usize;
    for character in rest.chars() {
        if character == open {
            depth += 1;
        } else if character == close {
            depth = depth.checked_sub(1)?;
        }
    }
    Some((head.trim(), split(rest, ',')))
}

pub(super) fn call(text: &str) -> Option<(&str, Vec<&str>)> {
    applied(text, '(', ')')
}

/// Splits at each `operator` that is in no parentheses, square brackets or braces.
pub(super) fn operands<'t>(text: &'t str, operator: &str) -> Vec<&'t str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= start && text[at..].starts_with(operator) => {
                parts.push(&text[start..at]);
                start = at + operator.len();
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

/// Splits `receiver.name(a, b)` into those three.
pub(super) fn method(text: &str) -> Option<(&str, &str, Vec<&str>)> {
    let last = operands(text, ".").pop()?;
    let (name, arguments) = call(last)?;
    Some((text.strip_suffix(last)?.strip_suffix('.')?, name, arguments))
}

pub(super) fn template(text: &str) -> Option<(&str, Vec<&str>)> {
    applied(text, '<', '>')
}

/// An expression without the parentheses around it.
pub(super) fn unwrapped(mut text: &str) -> &str {
    // Each step reads all of the text, so an unbounded loop would take quadratic time.
    const MOST_PARENTHESES: usize = 8;
    for _ in 0..MOST_PARENTHESES {
        match (call(text), text.trim()) {
            (Some(("", _)), whole) => text = &whole[1..whole.len() - 1],
            _ => break,
        }
    }
    text.trim()
}

pub(super) fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest.trim()));
    let digits =
        digits.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "").to_ascii_lowercase();
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, &digits[..]),
        _ => (10, &digits[..]),
    };
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}

pub(super) fn float(text: &str) -> Option<f64> {
    let value = text.trim_end_matches(['f', 'F']).parse::<f64>().ok()?;
    value.is_finite().then_some(value)
}

/// The value of a string literal that has only the commonest escapes.
pub(super) fn string(text: &str) -> Option<String> {
    let mut characters = text.strip_prefix('"')?.strip_suffix('"')?.chars();
    let mut value = String::new();
    while let Some(character) = characters.next() {
        value.push(match character {
            '"' => return None,
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                escaped @ ('"' | '\'' | '\\') => escaped,
                _ => return None,
            },
            _ => character,
        });
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::{call, integer, string, template, unwrapped};

    #[test]
    fn brackets_are_paired() {
        assert_eq!(call("f(g(1, 2), \",\")"), Some(("f", vec!["g(1, 2)", "\",\""])));
        assert_eq!(call("a(b).c(d)"), None);
        assert_eq!(template("Vec<Pair<a, b>, 4>"), Some(("Vec", vec!["Pair<a, b>", "4"])));
        assert_eq!(unwrapped("((x))"), "x");
        assert_eq!(unwrapped("(a) || (b)"), "(a) || (b)");
    }

    #[test]
    fn literals_have_the_values_of_cpp() {
        assert_eq!(["0", "010", "0x1Fu", "-1'000LL"].map(integer), [0, 8, 31, -1000].map(Some));
        assert_eq!(integer("1.5"), None);
        assert_eq!(string(r#""a\"b""#).as_deref(), Some("a\"b"));
        assert_eq!(string(r#""a" "b""#), None);
    }
}
