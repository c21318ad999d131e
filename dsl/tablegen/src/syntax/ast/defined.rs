//! The names that a statement defines, as far as its text tells without evaluating it.

use super::literals::Word;
use super::spelling::ComputedKind;
use super::statements::{Statement, StatementKind};
use super::values::ExprKind;
use crate::source::Span;
use crate::syntax::tree::Node;

pub struct DefinedName<'a> {
    pub text: &'a str,
    /// The token that holds the text.
    pub span: Span,
    /// It is only the start of the names, which a paste or a multiclass completes.
    pub is_prefix: bool,
}

/// The words that are followed by the name which their statement defines.
const DEFINING_WORDS: &[&str] = &[
    "attribute",
    "attrs",
    "class",
    "def",
    "defm",
    "deftype",
    "defvar",
    "fn",
    "multiclass",
    "profile",
    "runtime",
    "static",
    "struct",
    "type",
    "union",
];

impl<'a> Statement<'a> {
    /// Those of the statements in its blocks are left out, unless it is broken.
    pub fn defined_names(self) -> Vec<DefinedName<'a>> {
        let (name, is_prefix) = match self.kind() {
            StatementKind::Def(def) => match def.name {
                Some(name) => {
                    let is_pasted =
                        matches!(name.kind(), ExprKind::Chain { rest, .. } if !rest.is_empty());
                    (name.node(), is_pasted)
                }
                None => return Vec::new(),
            },
            StatementKind::Defm(defm) => match defm.name {
                Some(name) => (name.node(), true),
                None => return Vec::new(),
            },
            StatementKind::Class(template) | StatementKind::Multiclass(template) => {
                (template.name.node(), false)
            }
            StatementKind::Defvar(defvar) => (defvar.name.node(), false),
            StatementKind::Defset { name, .. } | StatementKind::Deftype { name, .. } => {
                (name.node(), false)
            }
            StatementKind::Declaration(declaration) => match declaration.name() {
                Some(name) => (name.node(), matches!(name.kind(), ComputedKind::Pieces(_))),
                None => return Vec::new(),
            },
            StatementKind::Broken(tokens) => return among_tokens(&tokens.collect::<Vec<_>>()),
            _ => return Vec::new(),
        };
        starting_with(name, is_prefix).into_iter().collect()
    }
}

/// The name that starts with the first token of `node`, if that is a word or a string.
fn starting_with(node: Node<'_>, is_prefix: bool) -> Option<DefinedName<'_>> {
    let span = node.first_span();
    let text = node.comments().text()[span.range()].trim_matches('"');
    let is_word = text.starts_with(|first: char| first.is_alphanumeric() || first == '_');
    is_word.then_some(DefinedName { text, span, is_prefix })
}

/// A broken statement has no parts, so this goes by the keywords among its tokens.
fn among_tokens<'a>(tokens: &[Word<'a>]) -> Vec<DefinedName<'a>> {
    /// More tokens than any real type of a `defset` has.
    const LONGEST_TYPE: usize = 16;
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text());
    let name_after = |at: usize| match text(at) {
        "defset" => (at..at + LONGEST_TYPE).find(|&each| text(each + 1) == "="),
        keyword => DEFINING_WORDS.contains(&keyword).then_some(at + 1),
    };
    let defined = (0..tokens.len()).filter_map(|at| {
        let name = name_after(at)?;
        starting_with(tokens.get(name)?.node(), text(at) == "defm" || text(name + 1) == "#")
    });
    defined.collect()
}
