//! Finds the name that a misspelt one was meant to be.

/// The candidate nearest to `name`, if one is near enough. Ties go to the first in the alphabet.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once.
fn nearest<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes quadratic time, and no one misspells a longer name.
    const LONGEST: usize = 100;
    if name.len() > LONGEST {
        return None;
    }
    // One edit is allowed for every three characters.
    let most = name.len().max(3) / 3;
    let lower = name.to_lowercase();
    candidates
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= most)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= most && distance < name.len())
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::suggest;

    #[test]
    fn only_a_near_miss_is_offered() {
        let names = ["height", "width", "y"];
        assert_eq!(suggest("hieght", names), Some("height"));
        assert_eq!(suggest("WIDTH", names), Some("width"));
        assert_eq!(suggest("depth", names), None);
        assert_eq!(suggest("x", names), None);
    }
}
