//! What `str` cannot yet do in `const`.

/// `==`
pub(super) const fn equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && after(one, other).is_some()
}

/// `strip_prefix`
pub(super) const fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (mut rest, mut wanted) = (text.as_bytes(), start.as_bytes());
    while let ([a, more @ ..], [b, more_wanted @ ..]) = (rest, wanted)
        && *a == *b
    {
        (rest, wanted) = (more, more_wanted);
    }
    if wanted.is_empty() { Some(text.split_at(start.len()).1) } else { None }
}

/// `contains`, on a list.
pub(super) const fn is_among(word: &str, mut words: &[&str]) -> bool {
    while let [first, rest @ ..] = words
        && !equal(word, first)
    {
        words = rest;
    }
    !words.is_empty()
}
