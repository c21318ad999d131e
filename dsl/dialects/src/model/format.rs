//! A declarative `assemblyFormat`. Parameters are indices into the definition's.

use attrgen_tablegen::source::{Span, Spanned};

#[derive(Debug)]
pub struct Format {
    pub text: Spanned<String>,
    pub elements: Vec<Element>,
}

pub type Element = Spanned<Piece>;

#[derive(Debug)]
pub enum Piece {
    /// A keyword or a punctuation mark.
    Literal(String),
    /// `` ` ` ``
    Space,
    /// ``` `` ```
    NoSpace,
    /// `` `\n` ``
    Newline,
    Parameter(Member),
    /// Values with commas between them.
    Params(Vec<Member>),
    /// `key = value` pairs, read in any order.
    Struct(Vec<Member>),
    Custom(Custom),
    Group(Group),
}

/// One parameter's place in the format.
#[derive(Debug)]
pub struct Member {
    pub parameter: usize,
    pub span: Span,
    /// Whether it is printed with its dialect and mnemonic.
    pub qualified: bool,
    /// In a `struct`, the directive whose only argument it is.
    pub custom: Option<Custom>,
}

/// `custom<Name>(…)`
#[derive(Debug)]
pub struct Custom {
    pub name: String,
    pub span: Span,
    pub arguments: Vec<Spanned<Argument>>,
    /// How many overloads of this directive, with other argument types, come earlier in the format.
    pub earlier_overloads: usize,
    /// Whether an earlier directive has the same name and types, and so the same hooks.
    pub is_repeat: bool,
}

#[derive(Debug)]
pub enum Argument {
    /// A parameter that the directive parses.
    Bound(usize),
    /// `ref($name)`: one that was parsed before.
    Ref(usize),
    /// A C++ expression in quotes. The hook gets its text, or its value if it is a string literal.
    Text(String),
}

/// `(then) : (otherwise)?`
#[derive(Debug)]
pub struct Group {
    pub then: Vec<Element>,
    pub otherwise: Vec<Element>,
    /// The parameters of the element with the `^`. Its branch is printed if any is present.
    pub anchor: Vec<usize>,
    /// Whether the anchor stands in `otherwise`.
    pub inverted: bool,
}

impl Piece {
    pub fn is_spacing(&self) -> bool {
        matches!(self, Self::Space | Self::NoSpace | Self::Newline)
    }

    /// The parameters that this piece parses, not counting those inside a group.
    pub fn bound(&self) -> Vec<(usize, Span)> {
        let place = |member: &Member| (member.parameter, member.span);
        match self {
            Self::Parameter(member) => vec![place(member)],
            Self::Params(members) | Self::Struct(members) => members.iter().map(place).collect(),
            Self::Custom(custom) => custom.bound().collect(),
            _ => Vec::new(),
        }
    }
}

impl Custom {
    pub fn bound(&self) -> impl Iterator<Item = (usize, Span)> {
        self.arguments.iter().filter_map(|argument| match argument.value {
            Argument::Bound(parameter) => Some((parameter, argument.span)),
            _ => None,
        })
    }
}

impl Group {
    /// The element that tells the parser which branch to take, and what comes after it.
    pub fn lead(&self) -> Option<(&Element, &[Element])> {
        let at = self.then.iter().position(|element| !element.value.is_spacing())?;
        Some((&self.then[at], &self.then[at + 1..]))
    }
}

impl Format {
    pub fn walk(&self) -> Vec<&Element> {
        walk(&self.elements)
    }

    /// Every `custom` directive, those in a `struct` too.
    pub fn customs(&self) -> Vec<&Custom> {
        let mut customs = Vec::new();
        for element in self.walk() {
            match &element.value {
                Piece::Custom(custom) => customs.push(custom),
                Piece::Struct(members) => {
                    customs.extend(members.iter().flat_map(|each| &each.custom))
                }
                _ => {}
            }
        }
        customs
    }
}

/// Every element, those in groups too, in the order of the text.
pub fn walk(elements: &[Element]) -> Vec<&Element> {
    let mut all = Vec::new();
    for element in elements {
        all.push(element);
        if let Piece::Group(group) = &element.value {
            all.extend(walk(&group.then).into_iter().chain(walk(&group.otherwise)));
        }
    }
    all
}

/// Whether MLIR reads the text as one bare word.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|each| each.is_ascii_alphanumeric() || "_$.".contains(each))
}
