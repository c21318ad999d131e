//! The six statements after evaluation: loops are unrolled and values computed, but no name is
//! resolved and no attribute or type is understood yet. `lower` turns them into the model.
//!
//! Each `statement` span starts at the statement's keyword, so that its comments can be found.

use crate::source::{FileId, Span, Spanned};

pub(crate) type Name = Spanned<String>;

#[derive(Debug, Default)]
pub(crate) struct Declared {
    pub(crate) profiles: Vec<Profile>,
    pub(crate) sets: Vec<Set>,
    pub(crate) attributes: Vec<OwnAttribute>,
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) runtimes: Vec<Runtime>,
    pub(crate) extends: Vec<Extend>,
    /// Included files of X-macros, which the grammar does not read, each once.
    pub(crate) foreign: Vec<FileId>,
    /// The names of statements that had a syntax or evaluation error, as far as they are known.
    /// Their uses are not reported as well.
    pub(crate) broken: Vec<String>,
}

/// `profile NAME;`
#[derive(Debug)]
pub(crate) struct Profile {
    pub(crate) statement: Span,
    pub(crate) name: Name,
}

/// `attrs NAME { ITEMS }`
#[derive(Debug)]
pub(crate) struct Set {
    pub(crate) statement: Span,
    pub(crate) name: Name,
    pub(crate) items: Vec<Item>,
}

/// `attribute NAME (: int | : { CHOICES })? on PLACES;`
#[derive(Debug)]
pub(crate) struct OwnAttribute {
    pub(crate) statement: Span,
    pub(crate) name: Name,
    pub(crate) value: OwnValue,
    /// Any words; `lower` knows `fn`, `param` and `ret`.
    pub(crate) places: Vec<Name>,
}

#[derive(Debug)]
pub(crate) enum OwnValue {
    Flag,
    Int,
    Choice(Vec<Name>),
}

/// `conflict ITEM, ITEM;`
#[derive(Debug)]
pub(crate) struct Conflict {
    pub(crate) statement: Span,
    pub(crate) sides: [Item; 2],
}

/// `runtime NAME { FUNCTIONS }`
#[derive(Debug)]
pub(crate) struct Runtime {
    pub(crate) statement: Span,
    pub(crate) name: Name,
    pub(crate) functions: Vec<Function>,
}

/// `fn NAME (= SYMBOL)? (PARAMETERS, ...?) (-> TYPE [ITEMS]?)? (with ITEMS)?;`
#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) statement: Span,
    /// The `foreach` and `if` statements around it, whose comments count for it too.
    pub(crate) enclosing: Vec<Span>,
    pub(crate) name: Name,
    pub(crate) symbol: Option<Name>,
    pub(crate) parameters: Vec<Slot>,
    pub(crate) is_variadic: bool,
    pub(crate) result: Option<Slot>,
    pub(crate) with: Vec<Item>,
}

/// `(NAME :)? TYPE [ITEMS]?`. A result has no name.
#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) name: Option<Name>,
    pub(crate) ty: Spanned<Type>,
    pub(crate) items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) enum Type {
    /// `i32`, `u#n`, or a variable or field that holds such a string.
    Named(String),
    /// What stands in `llvm(…)`.
    Llvm(Vec<Token>),
}

/// `extend (RUNTIME .)? NAME (PARAMETER: [ITEMS], …) (-> [ITEMS])? (with ITEMS)?;`
#[derive(Debug)]
pub(crate) struct Extend {
    pub(crate) statement: Span,
    pub(crate) runtime: Option<Name>,
    pub(crate) function: Name,
    /// A parameter's name, or its index in digits.
    pub(crate) parameters: Vec<(Name, Vec<Item>)>,
    /// The span is that of `-> [ITEMS]`.
    pub(crate) result: Option<Spanned<Vec<Item>>>,
    pub(crate) with: Vec<Item>,
}

/// One entry of an attribute list. Lists may be empty and may end in a comma.
#[derive(Debug)]
pub(crate) enum Item {
    /// An attribute or a set: `nounwind`, `Getter`, `memory(read)`, `align 8`, `cc 11`.
    Word { span: Span, name: Name, arguments: Option<Vec<Token>> },
    /// `"key"` or `"key"="value"`.
    Text { span: Span, key: String, value: Option<String> },
    /// `if CONDITION { ITEMS } (else { ITEMS } | else if …)?`
    If { condition: Condition, then: Vec<Item>, otherwise: Vec<Item> },
}

/// Profiles under `!`, `&&`, `||` and parentheses.
#[derive(Debug)]
pub(crate) enum Condition {
    Profile(Name),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// A piece of an attribute's arguments, without the outer parentheses, or of an LLVM type.
/// Only the parentheses among them must be balanced.
#[derive(Debug)]
pub(crate) enum Token {
    /// A bare identifier, and its value as text if it names an integer or string variable.
    Word { text: String, value: Option<String> },
    /// A number of any length as written (`-4`, `0x10`), one of `( ) [ ] { } < > , : * %`, or the
    /// integer or string that a paste, field, subscript or `!operator` gave.
    Text(String),
    /// A string literal, or a paste that starts with one, with its escapes resolved.
    Quoted(String),
}
