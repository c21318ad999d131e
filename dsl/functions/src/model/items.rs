//! What stands in a list of attributes.

use attrgen_runtime_function::Attribute;
use attrgen_tablegen::source::{Span, Spanned};

use super::conditions::Condition;

/// An index into the tables' `sets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(pub usize);

#[derive(Clone, Debug)]
pub enum Item {
    Leaf(Spanned<Leaf>),
    Set(Spanned<SetId>),
    If(Condition, Vec<Item>, Vec<Item>),
    /// Takes attributes away from the items before it on a slot.
    Without {
        /// How many of those items the row itself has. The others come from `extend`s.
        own: usize,
        /// Indices into the tables' `withouts`.
        words: Vec<usize>,
    },
}

impl Item {
    pub fn attribute(attribute: Attribute, span: Span) -> Self {
        Self::Leaf(Spanned { value: Leaf::Llvm(attribute), span })
    }

    /// The attribute, if it is one of LLVM's that stands by itself.
    pub fn as_llvm(&self) -> Option<&Attribute> {
        match self {
            Self::Leaf(Spanned { value: Leaf::Llvm(attribute), .. }) => Some(attribute),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Leaf {
    Llvm(Attribute),
    /// An index into the tables' `own`, and the attribute that stands for this value.
    Own(usize, Attribute),
    /// `allocsize` with words for arguments, which only a function can resolve. Each is a
    /// parameter's name or else the index that goes with it.
    AllocSize(Vec<(String, Option<String>)>),
}

/// What is written for one slot.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The slot's type, or the row's name.
    pub span: Span,
    pub items: Vec<Item>,
}

impl Listed {
    pub fn empty(span: Span) -> Self {
        Self { span, items: Vec::new() }
    }
}
