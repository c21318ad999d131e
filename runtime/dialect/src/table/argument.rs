//! An operation's operands, results, attributes, regions and successors, and what each must be.

use crate::{Attribute, Type};

/// One named group of an operation's operands, results, regions or successors, or one attribute.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    name: &'static str,
    count: Count,
    constraint: &'static Constraint,
}

/// How many values an [`Argument`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// Exactly one.
    One,
    /// None or one. An attribute with a default is optional.
    Optional,
    /// Any number.
    Many,
}

impl Argument {
    /// Its name in ODS, without the `$`. It is empty if it has none.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// How many values it has.
    pub const fn count(&self) -> Count {
        self.count
    }

    /// MLIR's text of the value of a `DefaultValuedAttr`, if that is a literal or a case of an
    /// enum.
    pub const fn default_text(&self) -> Option<&'static str> {
        self.constraint.default
    }

    /// What each of its values must be.
    pub const fn constraint(&self) -> &'static Constraint {
        self.constraint
    }
}

/// What each value of an [`Argument`] must be.
#[derive(Debug)]
pub struct Constraint {
    summary: &'static str,
    test: Test,
    is_exact: bool,
    default: Option<&'static str>,
}

#[derive(Debug)]
enum Test {
    None,
    Type(fn(&Type) -> bool),
    Attribute(fn(&Attribute) -> bool),
    /// The least and the most blocks of a region.
    Blocks(usize, usize),
}

/// For generated code.
#[doc(hidden)]
impl Constraint {
    pub const fn any(summary: &'static str) -> Self {
        Self { summary, test: Test::None, is_exact: true, default: None }
    }

    pub const fn of_type(summary: &'static str, test: fn(&Type) -> bool) -> Self {
        Self { test: Test::Type(test), ..Self::any(summary) }
    }

    pub const fn of_attribute(summary: &'static str, test: fn(&Attribute) -> bool) -> Self {
        Self { test: Test::Attribute(test), ..Self::any(summary) }
    }

    pub const fn of_blocks(summary: &'static str, least: usize, most: usize) -> Self {
        Self { test: Test::Blocks(least, most), ..Self::any(summary) }
    }

    #[must_use]
    pub const fn with_default(mut self, text: &'static str) -> Self {
        self.default = Some(text);
        self
    }

    #[must_use]
    pub const fn inexact(mut self) -> Self {
        self.is_exact = false;
        self
    }
}

impl Constraint {
    /// Its description in ODS, such as "32-bit signless integer".
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether the tests here are all of it. If not, only C++ can judge a value that they admit.
    pub const fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether it has nothing to test.
    pub const fn admits_all(&self) -> bool {
        matches!(self.test, Test::None)
    }

    /// Whether an operand or a result may have this type.
    pub fn admits_type(&self, ty: &Type) -> bool {
        if let Test::Type(test) = self.test { test(ty) } else { self.admits_all() }
    }

    /// Whether an attribute may have this value.
    pub fn admits_attribute(&self, attribute: &Attribute) -> bool {
        if let Test::Attribute(test) = self.test { test(attribute) } else { self.admits_all() }
    }

    /// Whether a region may have this many blocks.
    pub fn admits_blocks(&self, count: usize) -> bool {
        match self.test {
            Test::Blocks(least, most) => (least..=most).contains(&count),
            _ => self.admits_all(),
        }
    }
}

/// The lists that an operation's arguments are in.
#[derive(Clone, Copy)]
pub(super) enum List {
    Operands,
    Results,
    Attributes,
    Regions,
    Successors,
}

/// All arguments of one operation. They are packed because rustc reads two literals much faster
/// than it evaluates a struct for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arguments {
    /// With a space between each two.
    pub(super) names: &'static str,
    /// A word for each: its [`Count`] in the last decimal digit, its [`List`] in the one before,
    /// and the index of its constraint in the rest.
    pub(super) words: &'static [u32],
    /// Those of the whole dialect.
    pub(super) constraints: &'static [Constraint],
}

impl Arguments {
    pub(super) const NONE: Self = Self { names: "", words: &[], constraints: &[] };

    pub(super) fn of(self, list: List) -> impl Iterator<Item = Argument> {
        let all = self.names.split(' ').zip(self.words);
        all.filter(move |&(_, word)| word / 10 % 10 == list as u32).map(move |(name, &word)| {
            let count = [Count::One, Count::Optional, Count::Many][word as usize % 10];
            Argument { name, count, constraint: &self.constraints[word as usize / 100] }
        })
    }
}
