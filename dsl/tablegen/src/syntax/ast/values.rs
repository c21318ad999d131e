//! TableGen's values and types.

use super::list::{Element, List, Siblings};
use super::literals::{Literal, Word};
use crate::source::Span;
use crate::syntax::grammar::Rule;
use crate::syntax::token;
use crate::syntax::tree::Node;

node_type! {
    /// A value.
    Expr
}

pub enum ExprKind<'a> {
    Name(Word<'a>),
    /// In decimal, hexadecimal or binary.
    Integer(Word<'a>),
    /// `- 1`, as a derive writes it. The word is the number without its sign.
    Negative(Word<'a>),
    Boolean(bool),
    /// `?`
    Unset,
    Literal(Literal<'a>),
    /// Strings that stand side by side.
    Strings(List<'a, Literal<'a>>),
    /// A value with suffixes and pastes: `a.b[0] # c`.
    Chain {
        first: Expr<'a>,
        rest: List<'a, Suffix<'a>>,
    },
    /// `Class<…>`
    Instance(Parent<'a>),
    /// `[a, b]<type>`
    List {
        elements: List<'a, Expr<'a>>,
        element_type: Option<TypeName<'a>>,
    },
    /// `{a, b}`
    Bits(List<'a, Expr<'a>>),
    /// `(operator a:$x, $y)`. The first part is the operator.
    Dag(List<'a, DagPart<'a>>),
    Operation(Operation<'a>),
    /// `!cond(condition: value, …)`
    Cond(List<'a, Case<'a>>),
    /// `!switch(key, case: value, …, default)`
    Switch {
        key: Expr<'a>,
        cases: List<'a, Case<'a>>,
        default: Expr<'a>,
    },
}

impl<'a> Expr<'a> {
    #[inline]
    pub fn kind(self) -> ExprKind<'a> {
        let node = self.0;
        let mut parts = node.children();
        match node.rule() {
            Rule::chain | Rule::record_name => {
                ExprKind::Chain { first: Self(parts.required()), rest: List::new(parts) }
            }
            Rule::instance => ExprKind::Instance(Parent(node)),
            Rule::list => ExprKind::List {
                elements: List::new(parts.run_of(|rule| rule != Rule::given_type)),
                element_type: parts.any().map(|given| TypeName(given.first_child())),
            },
            Rule::bits => ExprKind::Bits(List::new(parts)),
            Rule::dag => ExprKind::Dag(List::new(parts)),
            Rule::operation => ExprKind::Operation(Operation {
                name: Word(parts.required()),
                given_type: parts.optional(Rule::given_type).map(|it| TypeName(it.first_child())),
                operands: List::new(parts),
            }),
            Rule::cond => ExprKind::Cond(List::new(parts)),
            Rule::switch => ExprKind::Switch {
                key: Self(parts.required()),
                cases: List::new(parts.all_but_last()),
                default: Self(parts.required()),
            },
            Rule::negative => ExprKind::Negative(Word(node.first_child())),
            Rule::text => ExprKind::Strings(List::new(parts)),
            _ => match node.first_token() {
                token::STRING | token::CODE_BLOCK => ExprKind::Literal(Literal(node)),
                token::INTEGER => ExprKind::Integer(Word(node)),
                token::BOOLEAN => ExprKind::Boolean(node.text() == "true"),
                b'?' => ExprKind::Unset,
                _ => ExprKind::Name(Word(node)),
            },
        }
    }

    /// The value without the suffixes and pastes that follow it.
    pub fn head(self) -> Self {
        if let ExprKind::Chain { first, .. } = self.kind() { first } else { self }
    }
}

/// `!name<type>(operands)`
pub struct Operation<'a> {
    pub name: Word<'a>,
    pub given_type: Option<TypeName<'a>>,
    pub operands: List<'a, Expr<'a>>,
}

/// One `condition: value` of a `!cond`. In a `!switch`, the condition is a value of the key.
pub struct Case<'a> {
    pub condition: Expr<'a>,
    pub value: Expr<'a>,
}

impl<'a> Element<'a> for Case<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        Self { condition: Expr::take(from), value: Expr::take(from) }
    }
}

/// `value`, `value:$label` or `$label`.
pub struct DagPart<'a> {
    pub value: Option<Expr<'a>>,
    /// With its `$`.
    pub label: Option<Word<'a>>,
}

impl<'a> Element<'a> for DagPart<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        match from.0.optional(Rule::lone_label) {
            Some(label) => Self { value: None, label: Some(Word(label)) },
            None => Self {
                value: Some(Expr::take(from)),
                label: from.0.optional(Rule::label).map(Word),
            },
        }
    }
}

node_type! {
    /// What follows a value and works on it.
    Suffix
}

pub enum SuffixKind<'a> {
    /// `.field`
    Member(Word<'a>),
    /// `[0, 2...3]`. A comma at the end makes a list of a single index.
    Slice { ranges: List<'a, Range<'a>>, has_last_comma: bool },
    /// `{0, 2-3}`
    Bits(List<'a, Range<'a>>),
    /// `# value`. The value may be left out at the end of a record's name.
    Paste(Option<Expr<'a>>),
}

impl<'a> Suffix<'a> {
    #[inline]
    pub fn kind(self) -> SuffixKind<'a> {
        let mut parts = self.0.children();
        match self.0.rule() {
            Rule::member => SuffixKind::Member(Word(parts.required())),
            Rule::paste => SuffixKind::Paste(parts.any().map(Expr)),
            Rule::slice => SuffixKind::Slice {
                ranges: List::new(parts.run_of(|rule| rule == Rule::range)),
                has_last_comma: !parts.is_empty(),
            },
            _ => SuffixKind::Bits(List::new(parts)),
        }
    }
}

node_type! {
    /// `first`, `first...last` or `first-last`.
    Range
}

pub enum RangeEnd<'a> {
    Value(Expr<'a>),
    /// In `0-3`, the lexer gives the dash to the second number.
    Negated(Word<'a>),
}

impl<'a> Range<'a> {
    pub fn ends(self) -> (Expr<'a>, Option<RangeEnd<'a>>) {
        let mut parts = self.0.children();
        let first = Expr(parts.required());
        let last = parts.any().map(|end| match end.rule() {
            Rule::negated_end => RangeEnd::Negated(Word(end)),
            _ => RangeEnd::Value(Expr(end)),
        });
        (first, last)
    }
}

node_type! {
    /// A class or a multiclass with its arguments: `Name<1, width = 8>`.
    Parent
}

impl<'a> Parent<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        matches!(node.rule(), Rule::parent | Rule::instance).then_some(Self(node))
    }

    #[inline]
    pub fn name(self) -> Word<'a> {
        Word(self.0.first_child())
    }

    #[inline]
    pub fn arguments(self) -> List<'a, Argument<'a>> {
        let mut parts = self.0.children();
        parts.required();
        List::new(parts)
    }
}

/// `value` or `name = value`.
pub struct Argument<'a> {
    /// A name or a string.
    pub name: Option<Expr<'a>>,
    pub value: Expr<'a>,
}

impl<'a> Element<'a> for Argument<'a> {
    #[inline]
    fn take(from: &mut Siblings<'a>) -> Self {
        match from.0.optional(Rule::named).map(Node::children) {
            Some(mut parts) => {
                Self { name: Some(Expr(parts.required())), value: Expr(parts.required()) }
            }
            None => Self { name: None, value: Expr::take(from) },
        }
    }
}

node_type! {
    /// A TableGen type.
    TypeName
}

pub enum TypeKind<'a> {
    /// `int`, `string` and the like, a class, or a `deftype`.
    Word(Word<'a>),
    /// `list<element>`
    List(TypeName<'a>),
    /// `bits<width>`
    Bits(Word<'a>),
}

impl<'a> TypeName<'a> {
    pub fn kind(self) -> TypeKind<'a> {
        match self.0.rule() {
            Rule::list_type => TypeKind::List(Self(self.0.first_child())),
            Rule::bits_type => TypeKind::Bits(Word(self.0.first_child())),
            _ => TypeKind::Word(Word(self.0)),
        }
    }
}
