//! What `str` cannot yet do in `const`.

/// `==` for use in `const`.
pub(super) const fn equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && starts_with(one, other)
}

pub(super) const fn starts_with(text: &str, start: &str) -> bool {
    let (mut text, mut start) = (text.as_bytes(), start.as_bytes());
    while let ([a, text_rest @ ..], [b, start_rest @ ..]) = (text, start)
        && *a == *b
    {
        (text, start) = (text_rest, start_rest);
    }
    start.is_empty()
}
