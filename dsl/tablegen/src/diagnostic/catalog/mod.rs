//! Every error code and lint, as tables. Both are stable: a row is never renamed or reused.

/// A kind of error.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub id: &'static str,
    pub explanation: &'static str,
}

/// Something that is accepted though it cannot be meant.
#[derive(Debug, PartialEq, Eq)]
pub struct Lint {
    pub name: &'static str,
    pub default: Level,
    pub explanation: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

/// Declares `NAME = "E0000": "explanation";` rows, and `CODES`.
macro_rules! codes {
    ($($name:ident = $id:literal: $explanation:literal;)*) => {
        $(pub const $name: &super::Code =
            &super::Code { id: $id, explanation: $explanation };)*
        pub(super) const CODES: &[&super::Code] = &[$($name),*];
    };
}

/// Declares `NAME = "name", Level: "explanation";` rows, and `LINTS`.
macro_rules! lints {
    ($($name:ident = $id:literal, $default:ident: $explanation:literal;)*) => {
        $(pub const $name: &super::Lint = &super::Lint {
            name: $id,
            default: super::Level::$default,
            explanation: $explanation,
        };)*
        pub(super) const LINTS: &[&super::Lint] = &[$($name),*];
    };
}

pub mod dialect;
pub mod function;
pub mod language;
pub mod types;
pub mod verify;

pub fn codes() -> impl Iterator<Item = &'static Code> {
    [language::CODES, function::CODES, types::CODES, dialect::CODES, verify::CODES]
        .into_iter()
        .flatten()
        .copied()
}

pub fn lints() -> impl Iterator<Item = &'static Lint> {
    [language::LINTS, function::LINTS, types::LINTS, dialect::LINTS, verify::LINTS]
        .into_iter()
        .flatten()
        .copied()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn names_are_unique() {
        let mut seen = HashSet::new();
        for name in super::codes().map(|code| code.id).chain(super::lints().map(|lint| lint.name)) {
            assert!(seen.insert(name), "{name} stands twice");
        }
    }
}
