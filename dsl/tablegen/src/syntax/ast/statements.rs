//! Statements, and the parts of TableGen's own.

use super::declarations::Declaration;
use super::list::{Element, List, Siblings};
use super::literals::{Literal, Word};
use super::values::{Expr, Parent, Range, TypeName};
use crate::source::Span;
use crate::syntax::grammar::Rule;
use crate::syntax::tree::{Children, Node, Tree};

impl Tree {
    /// The statements at the top level.
    pub fn statements(&self) -> List<'_, Statement<'_>> {
        List::new(self.roots())
    }
}

node_type! {
    /// A statement of a file or a block, or an item in the body of a record.
    Statement
}

pub enum StatementKind<'a> {
    Def(Record<'a>),
    Defm(Record<'a>),
    Class(Template<'a>),
    Multiclass(Template<'a>),
    Defvar(Defvar<'a>),
    /// `defset type name = { body }`
    Defset {
        ty: TypeName<'a>,
        name: Word<'a>,
        body: Block<'a>,
    },
    /// `deftype name = type;`
    Deftype {
        name: Word<'a>,
        ty: TypeName<'a>,
    },
    /// `let bindings in body`
    Let {
        bindings: List<'a, Binding<'a>>,
        body: Block<'a>,
    },
    Foreach(Foreach<'a>),
    If(If<'a>),
    Check(Check<'a>),
    /// A new field, in the body of a record.
    Field(Field<'a>),
    /// A `let` in the body of a record.
    SetField(Binding<'a>),
    Declaration(Declaration<'a>),
    /// The `include` of a file that has a tree of its own.
    Include(Literal<'a>),
    /// A statement with a syntax error, and its tokens.
    Broken(List<'a, Word<'a>>),
}

impl<'a> Statement<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        use Rule::*;
        let is_tablegen = matches!(node.rule(), def | defm | class | multiclass)
            || matches!(node.rule(), defvar | defset | deftype | let_in | foreach | if_then)
            || matches!(node.rule(), assert | dump | field | set_field | include | broken);
        (is_tablegen || Declaration::starts(node.rule())).then_some(Self(node))
    }

    pub fn kind(self) -> StatementKind<'a> {
        use StatementKind as Kind;
        let mut parts = self.0.children();
        match self.0.rule() {
            Rule::def => Kind::Def(Record::new(parts)),
            Rule::defm => Kind::Defm(Record::new(parts)),
            Rule::class => Kind::Class(Template::new(parts)),
            Rule::multiclass => Kind::Multiclass(Template::new(parts)),
            Rule::defvar => {
                Kind::Defvar(Defvar { name: Word(parts.required()), value: Expr(parts.required()) })
            }
            Rule::defset => Kind::Defset {
                ty: TypeName(parts.required()),
                name: Word(parts.required()),
                body: Block(parts.required()),
            },
            Rule::deftype => {
                Kind::Deftype { name: Word(parts.required()), ty: TypeName(parts.required()) }
            }
            Rule::let_in => Kind::Let {
                bindings: List::new(parts.run_of(|rule| rule == Rule::binding)),
                body: Block(parts.required()),
            },
            Rule::foreach => Kind::Foreach(Foreach {
                variable: Word(parts.required()),
                over: LoopRange(parts.required()),
                body: Block(parts.required()),
            }),
            Rule::if_then => Kind::If(If {
                condition: Expr(parts.required()),
                then: Block(parts.required()),
                otherwise: parts.any().map(Block),
            }),
            Rule::assert | Rule::dump => Kind::Check(Check {
                condition: (self.0.rule() == Rule::assert).then(|| Expr(parts.required())),
                message: Expr(parts.required()),
            }),
            Rule::field => Kind::Field(Field::take(&mut Siblings(parts))),
            Rule::set_field => Kind::SetField(Binding::new(parts)),
            Rule::include => Kind::Include(Literal(self.0)),
            Rule::broken => Kind::Broken(List::new(parts)),
            _ => Kind::Declaration(Declaration::new(self.0)),
        }
    }

    /// The first block of the statement, if it has one.
    pub fn body(self) -> Option<Block<'a>> {
        let mut parts = self.0.children();
        parts.run_of(|rule| rule != Rule::block);
        parts.any().map(Block)
    }

    /// The first word, such as `def`.
    pub fn keyword(self) -> &'a str {
        &self.0.comments().text()[self.0.first_span().range()]
    }

    /// The `///` lines above the statement.
    pub fn docs(self) -> String {
        self.0.comments().docs_above(self.span().start)
    }

    /// This statement, and then those in its blocks at any depth.
    pub fn with_nested(self) -> impl Iterator<Item = Self> {
        self.0.descendants().filter_map(Self::cast)
    }

    #[inline]
    pub fn is_include(self) -> bool {
        self.0.rule() == Rule::include
    }

    #[inline]
    pub fn is_declaration(self) -> bool {
        Declaration::starts(self.0.rule())
    }
}

node_type! {
    /// Statements in braces, or the single one after `in`, `then` or `else`.
    Block
}

impl<'a> Block<'a> {
    #[inline]
    pub fn statements(self) -> List<'a, Statement<'a>> {
        List::new(self.0.children())
    }

    pub fn has_braces(self) -> bool {
        self.0.first_token() == b'{'
    }
}

/// `def name : parents { body }`, or a `defm`, which has no body.
pub struct Record<'a> {
    pub name: Option<Expr<'a>>,
    pub parents: List<'a, Parent<'a>>,
    pub body: Option<Block<'a>>,
}

impl<'a> Record<'a> {
    fn new(mut parts: Children<'a>) -> Self {
        Self {
            name: parts.optional(Rule::record_name).map(Expr),
            parents: List::new(parts.inside(Rule::parents)),
            body: parts.any().map(Block),
        }
    }
}

/// `class name<parameters> : parents { body }`, or a `multiclass`.
pub struct Template<'a> {
    pub name: Word<'a>,
    pub parameters: List<'a, Field<'a>>,
    pub parents: List<'a, Parent<'a>>,
    pub body: Option<Block<'a>>,
}

impl<'a> Template<'a> {
    fn new(mut parts: Children<'a>) -> Self {
        Self {
            name: Word(parts.required()),
            parameters: List::new(parts.inside(Rule::parameters)),
            parents: List::new(parts.inside(Rule::parents)),
            body: parts.any().map(Block),
        }
    }
}

/// `type name = value`: a field of a record, or a parameter of a template.
pub struct Field<'a> {
    /// It has the keyword `field`, so its value need not be resolved.
    pub may_stay_open: bool,
    pub ty: TypeName<'a>,
    pub name: Word<'a>,
    pub value: Option<Expr<'a>>,
}

impl<'a> Element<'a> for Field<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        let mut parts = from.0.required().children();
        Self {
            may_stay_open: parts.optional(Rule::open).is_some(),
            ty: TypeName(parts.required()),
            name: Word(parts.required()),
            value: parts.any().map(Expr),
        }
    }
}

/// What a `let` does with the value that the field has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Replace,
    Append,
    Prepend,
}

/// `name = value`, `name{bits} = value` or `append name = value`, in a `let`.
pub struct Binding<'a> {
    pub mode: Mode,
    pub name: Word<'a>,
    /// Empty for the whole field.
    pub bits: List<'a, Range<'a>>,
    pub value: Expr<'a>,
}

impl<'a> Binding<'a> {
    fn new(mut parts: Children<'a>) -> Self {
        let mode = match parts.optional(Rule::mode).map(Node::text) {
            None => Mode::Replace,
            Some("append") => Mode::Append,
            Some(_) => Mode::Prepend,
        };
        let name = Word(parts.required());
        let in_braces = parts.inside(Rule::bit_ranges);
        let bits = if in_braces.is_empty() { parts.inside(Rule::angle_ranges) } else { in_braces };
        Self { mode, name, bits: List::new(bits), value: Expr(parts.required()) }
    }
}

impl<'a> Element<'a> for Binding<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        Self::new(from.0.required().children())
    }
}

/// `defvar name = value;`
pub struct Defvar<'a> {
    pub name: Word<'a>,
    pub value: Expr<'a>,
}

/// `foreach variable = over in body`
pub struct Foreach<'a> {
    pub variable: Word<'a>,
    pub over: LoopRange<'a>,
    pub body: Block<'a>,
}

node_type! {
    /// What a `foreach` goes over.
    LoopRange
}

pub enum LoopRangeKind<'a> {
    /// A list, a number or a range of numbers.
    Single(Range<'a>),
    /// `{0, 2-3}`
    Braced(List<'a, Range<'a>>),
}

impl<'a> LoopRange<'a> {
    pub fn kind(self) -> LoopRangeKind<'a> {
        match self.0.rule() {
            Rule::range => LoopRangeKind::Single(Range(self.0)),
            _ => LoopRangeKind::Braced(List::new(self.0.children())),
        }
    }
}

/// `if condition then … else …`
pub struct If<'a> {
    pub condition: Expr<'a>,
    pub then: Block<'a>,
    pub otherwise: Option<Block<'a>>,
}

/// `assert condition, message;` or `dump message;`
pub struct Check<'a> {
    pub condition: Option<Expr<'a>>,
    pub message: Expr<'a>,
}
