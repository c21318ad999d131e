//! An operation's operands, results, attributes, regions and successors, and the rules that relate
//! them.

use attrgen_tablegen::source::Span;

use super::condition::Condition;

/// A group of operands, results, regions or successors, or one attribute.
#[derive(Debug)]
pub struct Variable {
    pub list: List,
    /// Empty if it has none.
    pub name: String,
    pub span: Span,
    pub count: Count,
    /// Its index in [`Dialect::requirements`](super::Dialect::requirements).
    pub requirement: usize,
}

/// The runtime decodes the table by the order of these variants, and of those of [`Count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Operands,
    Results,
    Attributes,
    Regions,
    Successors,
}

impl List {
    pub const ALL: [Self; 5] =
        [Self::Operands, Self::Results, Self::Attributes, Self::Regions, Self::Successors];

    pub fn plural(self) -> &'static str {
        ["operands", "results", "attributes", "regions", "successors"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        self.plural().trim_end_matches('s')
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Many,
}

impl Count {
    pub fn word(self) -> &'static str {
        ["one", "optional", "many"][self as usize]
    }
}

/// The constraint of a [`Variable`].
#[derive(Debug, PartialEq)]
pub struct Requirement {
    pub summary: String,
    /// Every valid value passes it.
    pub test: Test,
    /// Whether only valid values pass it.
    pub is_exact: bool,
    /// MLIR's text of the value that an attribute has if it is not written.
    pub default: Option<String>,
}

#[derive(Debug, PartialEq)]
pub enum Test {
    None,
    Type(Condition),
    Attribute(Condition),
    /// The least and the most blocks of a region.
    Blocks(u32, Option<u32>),
}

/// As the runtime's `Rule`.
#[derive(Debug)]
pub enum Rule {
    Same(Aspect, Vec<String>),
    ElementOf { element: String, container: String },
    Segments { operand: String, sizes: String },
    Parent(Vec<String>),
    RegionsEndIn(String),
    Trait { written: String, native: String },
    Untested(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Aspect {
    Type,
    ElementType,
    Shape,
    Rank,
    ElementCount,
}

impl Rule {
    /// The names of the variables that it speaks of.
    pub fn variables(&self) -> Vec<&str> {
        match self {
            Self::Same(_, names) => names.iter().map(String::as_str).collect(),
            Self::ElementOf { element: first, container: second }
            | Self::Segments { operand: first, sizes: second } => vec![first, second],
            _ => Vec::new(),
        }
    }
}
