//! What `str` cannot yet do in `const`.

/// `==`
#[inline]
pub(super) const fn equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && bytes_after(one.as_bytes(), other.as_bytes()).is_some()
}

/// `<`
pub(super) const fn precedes(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    loop {
        match (one, other) {
            ([a, more @ ..], [b, others @ ..]) if *a == *b => (one, other) = (more, others),
            ([a, ..], [b, ..]) => return *a < *b,
            _ => return !other.is_empty(),
        }
    }
}

/// `strip_prefix`
#[inline]
pub(super) const fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    match bytes_after(text.as_bytes(), start.as_bytes()) {
        Some(_) => Some(text.split_at(start.len()).1),
        None => None,
    }
}

/// `strip_prefix`, on bytes. A query is mostly this, so it compares eight at a time.
#[inline]
pub(super) const fn bytes_after<'a>(text: &'a [u8], start: &[u8]) -> Option<&'a [u8]> {
    let Some((mut one, rest)) = text.split_at_checked(start.len()) else { return None };
    let mut other = start;
    while let (Some((a, more)), Some((b, others))) =
        (one.split_first_chunk(), other.split_first_chunk())
    {
        if u64::from_ne_bytes(*a) != u64::from_ne_bytes(*b) {
            return None;
        }
        (one, other) = (more, others);
    }
    while let ([a, more @ ..], [b, others @ ..]) = (one, other) {
        if *a != *b {
            return None;
        }
        (one, other) = (more, others);
    }
    Some(rest)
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

#[cfg(test)]
mod tests {
    use super::{after, equal, precedes};

    #[test]
    fn comparisons_agree_with_the_operators() {
        let long = "abcdefghijklmnopqrstuvwxy";
        let mut words = alloc::vec::Vec::new();
        for length in 0..long.len() {
            words.push(alloc::string::String::from(&long[..length]));
            words.extend((0..length).map(|at| [&long[..at], &long[at + 1..length]].join("_")));
        }
        for (one, other) in words.iter().flat_map(|one| words.iter().map(move |it| (one, it))) {
            assert_eq!((equal(one, other), precedes(one, other)), (one == other, one < other));
            assert_eq!(after(one, other), one.strip_prefix(other));
        }
    }
}
