//! What `str` cannot yet do in `const`.

/// `==`
#[inline]
pub(crate) const fn equal(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    if one.len() != other.len() {
        return false;
    }
    while let ([a, more @ ..], [b, others @ ..]) = (one, other)
        && *a == *b
    {
        (one, other) = (more, others);
    }
    one.is_empty()
}
