//! Declarations after evaluation: loops are unrolled and values computed, but no name is resolved
//! and no attribute or type is understood yet. `front::defs` turns them into the model.
//!
//! Each `statement` span starts at the statement's keyword, where an `// attrgen: allow(…)`
//! applies.

use crate::source::{FileId, Span, Spanned};

pub type Name = Spanned<String>;

#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub profiles: Vec<Profile>,
    pub sets: Vec<Set>,
    pub attributes: Vec<OwnAttribute>,
    pub conflicts: Vec<Conflict>,
    pub aliases: Vec<Alias>,
    pub aggregates: Vec<Aggregate>,
    pub runtimes: Vec<Runtime>,
    pub extends: Vec<Extend>,
    /// The symbols of all `trust` statements.
    pub trusted: Vec<Name>,
    /// Each file that includes another, and that other.
    pub includes: Vec<(FileId, FileId)>,
    /// Included files of X-macros, which the grammar does not read, each once.
    pub foreign: Vec<FileId>,
    /// The names of statements that had an error. Their uses are not reported as well.
    pub broken: Vec<String>,
}

/// `profile NAME;`
#[derive(Clone, Debug)]
pub struct Profile {
    pub docs: String,
    pub name: Name,
}

/// `attrs NAME { ITEMS }`
#[derive(Clone, Debug)]
pub struct Set {
    pub statement: Span,
    pub name: Name,
    pub items: Vec<Item>,
}

/// `private? attribute NAME (: int | : string | : { CHOICES } | : [CHOICES])? on PLACES (reaches SYMBOLS)?;`
#[derive(Clone, Debug)]
pub struct OwnAttribute {
    pub statement: Span,
    pub docs: String,
    pub name: Name,
    pub is_private: bool,
    pub value: OwnValue,
    /// Any words; `front::defs` knows `fn`, `param` and `ret`.
    pub places: Vec<Name>,
    pub reaches: Vec<Name>,
}

#[derive(Clone, Debug)]
pub enum OwnValue {
    Flag,
    Int,
    String,
    /// One of these.
    Choice(Vec<Name>),
    /// Any number of these.
    Choices(Vec<Name>),
}

/// `conflict ITEM, ITEM;`
#[derive(Clone, Debug)]
pub struct Conflict {
    pub statement: Span,
    pub sides: [Item; 2],
}

/// `type NAME = TYPE;`
#[derive(Clone, Debug)]
pub struct Alias {
    pub statement: Span,
    pub docs: String,
    pub name: Name,
    pub ty: Spanned<Type>,
}

/// `struct NAME (with ITEMS)? { FIELDS }`, or the same with `union`. It may have no field.
#[derive(Clone, Debug)]
pub struct Aggregate {
    pub statement: Span,
    pub docs: String,
    pub is_union: bool,
    pub name: Name,
    /// Any items; `front::defs` knows `packed` and `align`.
    pub with: Vec<Item>,
    pub fields: Vec<AggregateField>,
}

/// `NAME: TYPE`
#[derive(Clone, Debug)]
pub struct AggregateField {
    pub docs: String,
    pub name: Name,
    pub ty: Spanned<FieldType>,
}

#[derive(Clone, Debug)]
pub enum FieldType {
    Plain(Type),
    /// `[ELEMENT; LENGTH]`. The length is one token, or a word and a group, as `size_of(Span)` is.
    Array {
        element: Box<Spanned<FieldType>>,
        length: Vec<Token>,
    },
}

/// `runtime NAME (when CONDITION)? { FUNCTIONS AND VARIABLES }`
#[derive(Clone, Debug)]
pub struct Runtime {
    pub statement: Span,
    pub docs: String,
    pub name: Name,
    pub when: Option<Spanned<Condition>>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
}

/// `extern? fn NAME (= SYMBOL)? (PARAMETERS, ...?) (-> TYPE [ITEMS]?)? (with ITEMS)? (when CONDITION)?;`
#[derive(Clone, Debug)]
pub struct Function {
    pub statement: Span,
    pub docs: String,
    /// The `foreach` and `if` statements around it, whose comments count for it too.
    pub enclosing: Vec<Span>,
    pub name: Name,
    pub symbol: Option<Name>,
    pub is_extern: bool,
    pub parameters: Vec<Slot>,
    pub is_variadic: bool,
    pub result: Option<Slot>,
    pub with: Vec<Item>,
    pub when: Option<Spanned<Condition>>,
}

/// `static NAME (= SYMBOL)?: TYPE (with ITEMS)? (when CONDITION)?;`
#[derive(Clone, Debug)]
pub struct Variable {
    pub statement: Span,
    pub docs: String,
    /// As for a function.
    pub enclosing: Vec<Span>,
    pub name: Name,
    pub symbol: Option<Name>,
    pub ty: Spanned<Type>,
    pub with: Vec<Item>,
    pub when: Option<Spanned<Condition>>,
}

/// `(NAME :)? TYPE [ITEMS]?`. A result has no name.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: Option<Name>,
    pub ty: Spanned<Type>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Type {
    /// `i32`, `u#n`, or a variable or field that holds such a string.
    Named(String),
    /// What stands in `llvm(…)`.
    Llvm(Vec<Token>),
    /// `complex(PART)`
    Complex(Box<Spanned<Type>>),
    /// `fn(PARAMETERS, ...?) (-> RESULT)?`. The names of its parameters are only for its reader.
    Callback {
        parameters: Vec<Spanned<Type>>,
        is_variadic: bool,
        result: Option<Box<Spanned<Type>>>,
    },
}

/// `extend (RUNTIME .)? NAME (PARAMETER: [ITEMS], …) (-> [ITEMS])? (without ITEMS)? (with ITEMS)?;`
#[derive(Clone, Debug)]
pub struct Extend {
    pub statement: Span,
    pub runtime: Option<Name>,
    pub function: Name,
    /// A parameter's name, or its index in digits.
    pub parameters: Vec<(Name, Vec<Item>)>,
    /// The span is that of `-> [ITEMS]`.
    pub result: Option<Spanned<Vec<Item>>>,
    pub without: Vec<Item>,
    pub with: Vec<Item>,
}

/// One entry of an attribute list. Lists may be empty and may end in a comma.
#[derive(Clone, Debug)]
pub enum Item {
    /// An attribute or a set: `nounwind`, `Getter`, `memory(read)`, `align 8`, `cc 11`.
    Word { span: Span, name: Name, arguments: Option<Vec<Token>> },
    /// `"key"` or `"key"="value"`.
    Text { span: Span, key: String, value: Option<String> },
    /// `if CONDITION { ITEMS } (else { ITEMS } | else if …)?`
    If { condition: Condition, then: Vec<Item>, otherwise: Vec<Item> },
}

/// Profiles and facts of the target, under `!`, `&&`, `||` and parentheses.
#[derive(Clone, Debug)]
pub enum Condition {
    Profile(Name),
    /// `KEY = "VALUE"`
    Target {
        key: Name,
        value: Name,
    },
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// A piece of an attribute's arguments, without the outer parentheses, or of an LLVM type.
/// Only the parentheses among them must be balanced.
#[derive(Clone, Debug)]
pub enum Token {
    /// A bare identifier, and its value as text if it names an integer or string variable.
    Word { span: Span, text: String, value: Option<String> },
    /// A number of any length as written (`-4`, `0x10`), one of `( ) [ ] { } < > , : * %`, or the
    /// integer or string that a paste, field, subscript or `!operator` gave.
    Text(String),
    /// A string literal, or a paste that starts with one, with its escapes resolved.
    Quoted(String),
}
