//! What each of LLVM's attributes means, in a sentence. LLVM's language reference has the details.

use attrgen_runtime::function::__compiler::{fits, words_and_kinds};
use attrgen_runtime::function::{Kind, Slot};

use crate::emit::markdown::escape::block;

/// Each line is a word, a colon and its meaning.
const MEANINGS: &str = include_str!("meanings.txt");

fn kind_of(word: &str) -> Option<Kind> {
    words_and_kinds().find(|&(each, _)| each == word).map(|(_, kind)| kind)
}

pub(super) fn of(word: &str) -> Option<&'static str> {
    let listed = MEANINGS.lines().find_map(|line| line.strip_prefix(word)?.strip_prefix(": "));
    let convention = "A calling convention. Each call must have the same one as the function.";
    listed.or_else(|| (kind_of(word)? == Kind::Convention).then_some(convention))
}

/// The meaning of a word and where it may stand, in Markdown.
pub(super) fn explain(word: &str) -> Option<String> {
    let page = block("llvm", word) + of(word)?;
    let slots = [
        (Slot::Function, "a function"),
        (Slot::Parameter(0), "a parameter"),
        (Slot::Result, "a result"),
    ];
    let is_taken = |slot: Slot| {
        kind_of(word).is_some_and(|kind| {
            !matches!(kind, Kind::Constant | Kind::ThreadLocal) && fits(kind, slot, None)
        })
    };
    let places: Vec<&str> = slots.iter().filter(|it| is_taken(it.0)).map(|it| it.1).collect();
    Some(if places.is_empty() {
        page
    } else {
        format!("{page}\n\nIt may stand on {}.", places.join(" or "))
    })
}

#[cfg(test)]
mod tests {
    use attrgen_runtime::function::__compiler::words;

    #[test]
    fn each_word_has_a_meaning() {
        let unexplained: Vec<_> = words().filter(|word| super::of(word).is_none()).collect();
        assert_eq!(unexplained, [""; 0]);
    }
}
