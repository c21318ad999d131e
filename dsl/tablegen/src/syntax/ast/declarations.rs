//! attrgen's own statements, which describe runtimes. `docs/language.md` has their syntax.

use super::list::{Element, List, Siblings};
use super::literals::Word;
use super::spelling::{Computed, Token};
use crate::source::Span;
use crate::syntax::grammar::Rule;
use crate::syntax::tree::{Children, Node};

pub enum Declaration<'a> {
    /// `profile name;`
    Profile {
        name: Computed<'a>,
    },
    /// `attrs name { items }`
    Set {
        name: Computed<'a>,
        items: Items<'a>,
    },
    /// `private attribute name: value on places reaches symbols;`
    Attribute {
        is_private: bool,
        name: Computed<'a>,
        value: OwnValue<'a>,
        places: List<'a, Word<'a>>,
        reaches: List<'a, Computed<'a>>,
    },
    /// `trust symbols;`
    Trust(List<'a, Computed<'a>>),
    /// `conflict one, other;`
    Conflict([Item<'a>; 2]),
    /// `type name = type;`
    Alias {
        name: Computed<'a>,
        ty: ValueType<'a>,
    },
    Aggregate(Aggregate<'a>),
    /// `runtime name when condition { … }`. The statement has its [`body`](super::Statement::body).
    Runtime {
        name: Computed<'a>,
        when: Option<Condition<'a>>,
    },
    Function(Function<'a>),
    Variable(Variable<'a>),
    Extend(Extend<'a>),
}

impl<'a> Declaration<'a> {
    pub(super) fn starts(rule: Rule) -> bool {
        use Rule::*;
        matches!(rule, profile | attrs | attribute | conflict | alias | aggregate)
            || matches!(rule, runtime | function | variable | extend | trust)
    }

    pub(super) fn new(statement: Node<'a>) -> Self {
        let mut parts = statement.children();
        if statement.rule() == Rule::conflict {
            return Self::Conflict([Item(parts.required()), Item(parts.required())]);
        }
        if statement.rule() == Rule::trust {
            return Self::Trust(List::new(parts));
        }
        let is_extern = parts.optional(Rule::external).is_some();
        let is_private = parts.optional(Rule::private).is_some();
        let name = Computed(parts.required());
        match statement.rule() {
            Rule::profile => Self::Profile { name },
            Rule::attrs => Self::Set { name, items: items(&mut parts) },
            Rule::attribute => Self::Attribute {
                is_private,
                name,
                value: OwnValue::new(&mut parts),
                places: List::new(parts.inside(Rule::places)),
                reaches: List::new(parts.inside(Rule::reaches)),
            },
            Rule::alias => Self::Alias { name, ty: ValueType(parts.required()) },
            Rule::aggregate => Self::Aggregate(Aggregate {
                is_union: statement.text().starts_with("union"),
                name,
                with: items(&mut parts),
                fields: List::new(parts),
            }),
            Rule::runtime => Self::Runtime { name, when: when(&mut parts) },
            Rule::function => Self::Function(Function {
                is_extern,
                name,
                symbol: symbol(&mut parts),
                parameters: List::new(parts.run_of(|rule| rule == Rule::slot)),
                is_variadic: parts.optional(Rule::variadic).is_some(),
                result: parts.optional(Rule::result).map(Slot::new),
                with: items(&mut parts),
                when: when(&mut parts),
            }),
            Rule::variable => Self::Variable(Variable {
                name,
                symbol: symbol(&mut parts),
                ty: ValueType(parts.required()),
                with: items(&mut parts),
                when: when(&mut parts),
            }),
            _ => Self::Extend(Extend::new(name, parts)),
        }
    }

    /// The name that the declaration defines.
    pub fn name(&self) -> Option<Computed<'a>> {
        match *self {
            Self::Profile { name }
            | Self::Set { name, .. }
            | Self::Attribute { name, .. }
            | Self::Alias { name, .. }
            | Self::Aggregate(Aggregate { name, .. })
            | Self::Runtime { name, .. }
            | Self::Variable(Variable { name, .. })
            | Self::Function(Function { name, .. }) => Some(name),
            Self::Conflict(_) | Self::Extend(_) | Self::Trust(_) => None,
        }
    }
}

/// What an attribute of the project's own takes.
pub enum OwnValue<'a> {
    Flag,
    Int,
    String,
    /// One of these.
    Choice(List<'a, Computed<'a>>),
    /// Any number of these.
    Choices(List<'a, Computed<'a>>),
}

impl<'a> OwnValue<'a> {
    fn new(parts: &mut Children<'a>) -> Self {
        if parts.next_rule() == Some(Rule::places) {
            return Self::Flag;
        }
        let node = parts.required();
        match node.rule() {
            Rule::takes_int => Self::Int,
            Rule::takes_string => Self::String,
            Rule::one_choice => Self::Choice(List::new(node.children())),
            _ => Self::Choices(List::new(node.children())),
        }
    }
}

/// `struct name with items { fields }`, or a `union`.
pub struct Aggregate<'a> {
    pub is_union: bool,
    pub name: Computed<'a>,
    pub with: Items<'a>,
    pub fields: List<'a, AggregateField<'a>>,
}

/// `name: type`
pub struct AggregateField<'a> {
    pub name: Computed<'a>,
    pub ty: ValueType<'a>,
}

impl AggregateField<'_> {
    /// The `///` lines above the field.
    pub fn docs(&self) -> String {
        self.name.node().comments().docs_above(self.name.span().start)
    }
}

impl<'a> Element<'a> for AggregateField<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        let mut parts = from.0.required().children();
        Self { name: Computed(parts.required()), ty: ValueType(parts.required()) }
    }
}

/// `extern fn name = symbol(parameters, ...) -> result with items when condition;`
pub struct Function<'a> {
    pub is_extern: bool,
    pub name: Computed<'a>,
    pub symbol: Option<Computed<'a>>,
    pub parameters: List<'a, Slot<'a>>,
    pub is_variadic: bool,
    pub result: Option<Slot<'a>>,
    pub with: Items<'a>,
    pub when: Option<Condition<'a>>,
}

/// `static name = symbol: type with items when condition;`
pub struct Variable<'a> {
    pub name: Computed<'a>,
    pub symbol: Option<Computed<'a>>,
    pub ty: ValueType<'a>,
    pub with: Items<'a>,
    pub when: Option<Condition<'a>>,
}

fn symbol<'a>(parts: &mut Children<'a>) -> Option<Computed<'a>> {
    parts.inside(Rule::symbol).any().map(Computed)
}

fn when<'a>(parts: &mut Children<'a>) -> Option<Condition<'a>> {
    parts.inside(Rule::when).any().map(Condition)
}

/// A parameter or a result: `name: type [items]`.
pub struct Slot<'a> {
    /// The grammar cannot tell a name from a type before it sees the `:`.
    pub name: Option<ValueType<'a>>,
    pub ty: ValueType<'a>,
    pub items: Items<'a>,
}

impl<'a> Slot<'a> {
    fn new(node: Node<'a>) -> Self {
        let mut parts = node.children();
        let first = ValueType(parts.required());
        let (name, ty) = match parts.next_rule() {
            None | Some(Rule::items) => (None, first),
            Some(_) => (Some(first), ValueType(parts.required())),
        };
        Self { name, ty, items: items(&mut parts) }
    }
}

impl<'a> Element<'a> for Slot<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        Self::new(from.0.required())
    }
}

node_type! {
    /// The type of a parameter, a result or a struct's field.
    ValueType
}

pub enum ValueTypeKind<'a> {
    Named(Computed<'a>),
    /// `llvm(tokens)`
    Llvm(List<'a, Token<'a>>),
    /// `complex(part)`
    Complex(ValueType<'a>),
    /// `fn(parameters, ...) -> result`
    Callback {
        parameters: List<'a, Slot<'a>>,
        is_variadic: bool,
        result: Option<ValueType<'a>>,
    },
    /// `[element; length]`
    Array {
        element: ValueType<'a>,
        length: List<'a, Token<'a>>,
    },
}

impl<'a> ValueType<'a> {
    pub fn kind(self) -> ValueTypeKind<'a> {
        let mut parts = self.0.children();
        match self.0.rule() {
            Rule::llvm_type => ValueTypeKind::Llvm(List::new(parts.inside(Rule::group))),
            Rule::complex_type => ValueTypeKind::Complex(Self(parts.required())),
            Rule::callback => ValueTypeKind::Callback {
                parameters: List::new(parts.run_of(|rule| rule == Rule::passed)),
                is_variadic: parts.optional(Rule::variadic).is_some(),
                result: parts.inside(Rule::returned).any().map(Self),
            },
            Rule::array => {
                ValueTypeKind::Array { element: Self(parts.required()), length: List::new(parts) }
            }
            _ => ValueTypeKind::Named(Computed(self.0)),
        }
    }
}

/// `extend name(parameter: [items]) -> [items] without items with items;`
pub struct Extend<'a> {
    /// `function` or `Runtime.function`.
    pub name: Computed<'a>,
    pub parameters: List<'a, ExtendedParameter<'a>>,
    /// The span is that of `-> [items]`.
    pub result: Option<(Span, Items<'a>)>,
    pub without: Items<'a>,
    pub with: Items<'a>,
}

impl<'a> Extend<'a> {
    fn new(name: Computed<'a>, mut parts: Children<'a>) -> Self {
        let parameters = List::new(parts.run_of(|rule| rule == Rule::extended_parameter));
        let result = parts.optional(Rule::extended_result);
        let result = result.map(|result| (result.span(), items(&mut result.children())));
        // The two clauses may stand in either order.
        let (early, with) = (parts.inside(Rule::without), items(&mut parts));
        let mut without = if early.is_empty() { parts.inside(Rule::without) } else { early };
        Self { name, parameters, result, without: items(&mut without), with }
    }
}

/// `name: [items]`, where the name may be an index.
pub struct ExtendedParameter<'a> {
    pub name: Computed<'a>,
    pub items: Items<'a>,
}

impl<'a> Element<'a> for ExtendedParameter<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        let mut parts = from.0.required().children();
        Self { name: Computed(parts.required()), items: items(&mut parts) }
    }
}

/// A list of attributes. One that is left out is empty.
pub type Items<'a> = List<'a, Item<'a>>;

fn items<'a>(parts: &mut Children<'a>) -> Items<'a> {
    List::new(parts.inside(Rule::items))
}

node_type! {
    /// One entry in a list of attributes.
    Item
}

pub enum ItemKind<'a> {
    /// An attribute or a set: `nounwind`, `Getter`, `memory(read)`, `align 8`.
    Word { name: Computed<'a>, arguments: Option<List<'a, Token<'a>>> },
    /// `"key"` or `"key"="value"`.
    Text { key: Computed<'a>, value: Option<Computed<'a>> },
    /// `if a { … } else if b { … } else { … }`
    If { first: Branch<'a>, rest: List<'a, Branch<'a>>, otherwise: Items<'a> },
}

impl<'a> Item<'a> {
    pub fn kind(self) -> ItemKind<'a> {
        let mut parts = self.0.children();
        match self.0.rule() {
            Rule::word_item => {
                let name = Computed(parts.required());
                let arguments = match parts.next_rule() {
                    None => None,
                    Some(Rule::group) => Some(List::new(parts.inside(Rule::group))),
                    Some(_) => Some(List::new(parts)),
                };
                ItemKind::Word { name, arguments }
            }
            Rule::text_item => {
                ItemKind::Text { key: Computed(parts.required()), value: parts.any().map(Computed) }
            }
            _ => ItemKind::If {
                first: Branch::new(parts.required()),
                rest: List::new(parts.run_of(|rule| rule == Rule::branch)),
                otherwise: items(&mut parts),
            },
        }
    }
}

/// `if condition { items }`
pub struct Branch<'a> {
    pub condition: Condition<'a>,
    pub items: Items<'a>,
}

impl<'a> Branch<'a> {
    fn new(node: Node<'a>) -> Self {
        let mut parts = node.children();
        Self { condition: Condition(parts.required()), items: items(&mut parts) }
    }
}

impl<'a> Element<'a> for Branch<'a> {
    fn take(from: &mut Siblings<'a>) -> Self {
        Self::new(from.0.required())
    }
}

node_type! {
    /// Profiles and facts of the target, under `!`, `&&`, `||` and parentheses.
    Condition
}

pub enum ConditionKind<'a> {
    Profile(Computed<'a>),
    /// `target_os = "linux"`
    Target {
        key: Word<'a>,
        value: Computed<'a>,
    },
    Not(Condition<'a>),
    All(List<'a, Condition<'a>>),
    Any(List<'a, Condition<'a>>),
}

impl<'a> Condition<'a> {
    pub fn kind(self) -> ConditionKind<'a> {
        let mut parts = self.0.children();
        match self.0.rule() {
            Rule::any => ConditionKind::Any(List::new(parts)),
            Rule::all => ConditionKind::All(List::new(parts)),
            Rule::comparison => ConditionKind::Target {
                key: Word(parts.required()),
                value: Computed(parts.required()),
            },
            Rule::operand => {
                let negations = std::iter::from_fn(|| parts.optional(Rule::not)).count();
                let inner = Self(parts.required());
                if negations % 2 == 1 { ConditionKind::Not(inner) } else { inner.kind() }
            }
            _ => ConditionKind::Profile(Computed(self.0)),
        }
    }
}
