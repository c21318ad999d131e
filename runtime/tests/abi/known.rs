//! A table of answers for each ABI. They need no LLVM, and `clang.rs` confirms them where there is
//! one.

use crate::{lower, signature, target};

/// Each triple, and its rows of a signature and a declaration.
pub fn tables() -> impl Iterator<Item = (&'static str, Vec<(&'static str, &'static str)>)> {
    include_str!("known.txt").split("== ").skip(1).map(|table| {
        let mut lines = table.lines().filter(|line| !line.is_empty());
        let triple = lines.next().unwrap();
        (triple, std::iter::from_fn(|| lines.next().zip(lines.next().map(str::trim))).collect())
    })
}

#[test]
fn each_abi_gives_its_known_answers() {
    assert_eq!(tables().count(), 13);
    for (triple, rows) in tables() {
        for (text, expected) in rows {
            let declaration = lower(&target(triple), &signature(text), &[]).unwrap().to_string();
            assert_eq!(declaration, format!("declare {expected}"), "{triple}: {text}");
        }
    }
}
