//! What may stand at the cursor, judged by the tokens before it.
//!
//! The statement that is being typed rarely parses, so the tree cannot tell. This follows only the
//! brackets that are open and the words that led to each.

use attrgen_tablegen::source::{Sources, Span};
use attrgen_tablegen::syntax::scan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place<'a> {
    /// The start of a statement.
    Statement(Block),
    Attributes(Holder<'a>),
    /// An argument of the attribute with this name.
    Argument(&'a str),
    /// A profile, or a fact of the target.
    Condition,
    /// The type of a parameter, a result, a variable or a struct's field.
    SlotType,
    /// What an `extend` extends.
    Row,
    Class,
    /// A parent of a `defm` or of a multiclass. After the first, a `defm` takes classes too.
    Multiclass {
        or_class: bool,
    },
    /// The field that a `let` sets.
    Field(Block),
    /// A field of the value with this name.
    Member(&'a str),
    Operator,
    /// One of TableGen's types.
    Type,
    Value,
    OneOf(&'static [&'static str]),
    /// A comment, a string, or a new name.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    File,
    Runtime,
    Record,
}

/// What a list of attributes is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder<'a> {
    /// A set or a `conflict`.
    Any,
    Function,
    Variable,
    /// The function or the variable of this name.
    Extended(&'a str),
    /// A parameter, with the last token of its type. `Result` holds the same.
    Parameter(&'a str),
    Result(&'a str),
}

pub(super) struct Surroundings<'a> {
    pub(super) place: Place<'a>,
    /// The word that the cursor is in or at the end of. Without one, it is the cursor.
    pub(super) word: Span,
    /// The parents of the class or the definition around the cursor.
    pub(super) parents: Vec<&'a str>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn of(sources: &'a Sources, cursor: Span) -> Self {
        let scan = scan(cursor.file, sources.decoded(cursor.file));
        let is_under = |&&token: &&Span| {
            let (text, is_inside) =
                (sources.slice(token), token.start < cursor.start && cursor.end < token.end);
            let is_open_string = text.starts_with('"') && (text.len() == 1 || !text.ends_with('"'));
            is_inside || token.contains(cursor) && (is_word(text) || is_open_string)
        };
        let word = scan.tokens.iter().chain(&scan.includes).find(is_under).map_or(cursor, |&it| it);
        let mut nesting =
            Nesting(vec![Level { inside: Inside::Statements(Block::File), words: Vec::new() }]);
        for &token in scan.tokens.iter().take_while(|token| token.end <= word.start) {
            nesting.read(sources.slice(token));
        }
        let is_in_text =
            scan.comments.hold(cursor.start) || word != cursor && !is_word(sources.slice(word));
        let place = if is_in_text { Place::Nowhere } else { nesting.innermost().place() };
        Self { place, word, parents: nesting.parents() }
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
}

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Inside<'a> {
    Statements(Block),
    /// The braces of an `attrs` statement, which end it.
    Set,
    /// The braces of a struct, which end it.
    Fields,
    /// `[element; length]`
    Array,
    /// The parameters of a function, or of an `extend`.
    Parameters {
        has_types: bool,
    },
    Attributes(Holder<'a>),
    TemplateParameters,
    Values,
    /// Brackets in which every position is this place.
    Only(Place<'a>),
}

struct Level<'a> {
    inside: Inside<'a>,
    /// The tokens since the bracket or the start of the statement. Of an inner pair of brackets,
    /// only those two count.
    words: Vec<&'a str>,
}

/// The file, and then each bracket that is open.
struct Nesting<'a>(Vec<Level<'a>>);

impl<'a> Nesting<'a> {
    fn innermost(&mut self) -> &mut Level<'a> {
        self.0.last_mut().expect("the file's level is never left")
    }

    fn read(&mut self, token: &'a str) {
        let level = self.innermost();
        match token {
            "(" | "[" | "<" | "{" => {
                let inside = level.opened_by(token);
                level.words.push(token);
                self.0.push(Level { inside, words: Vec::new() });
            }
            ")" | "]" | ">" | "}" => self.close(token),
            ";" if !matches!(level.inside, Inside::Array | Inside::Fields) => {
                let block =
                    self.0.iter().rposition(|it| matches!(it.inside, Inside::Statements(_)));
                self.0.truncate(block.unwrap_or(0) + 1);
                self.innermost().words.clear();
            }
            // What follows is a statement of its own, or a block of them.
            "in" | "then" | "else"
                if level.is_in_statements()
                    && matches!(level.keyword(), "" | "let" | "foreach" | "if") =>
            {
                level.words.clear();
            }
            _ => level.words.push(token),
        }
    }

    fn close(&mut self, closer: &'a str) {
        let opener = match closer {
            ")" => "(",
            "]" => "[",
            ">" => "<",
            _ => "{",
        };
        let outer = self.0[..self.0.len() - 1].iter().rposition(|level| level.last() == opener);
        // A `}` also closes the brackets that were left open inside its block. Other closers do
        // not.
        let Some(outer) = outer.filter(|&it| closer == "}" || it + 2 == self.0.len()) else {
            return;
        };
        let ends_statement = matches!(
            self.0[outer + 1].inside,
            Inside::Statements(_) | Inside::Set | Inside::Fields
        );
        self.0.truncate(outer + 1);
        let words = &mut self.innermost().words;
        if ends_statement { words.clear() } else { words.push(closer) }
    }

    fn parents(&self) -> Vec<&'a str> {
        let record = self
            .0
            .iter()
            .rfind(|it| it.is_in_statements() && matches!(it.keyword(), "def" | "class"));
        let pairs = record.into_iter().flat_map(|record| record.words.windows(2));
        pairs.filter(|pair| matches!(pair[0], ":" | ",")).map(|pair| pair[1]).collect()
    }
}

impl<'a> Level<'a> {
    fn is_in_statements(&self) -> bool {
        matches!(self.inside, Inside::Statements(_))
    }

    fn keyword(&self) -> &'a str {
        self.words
            .iter()
            .copied()
            .find(|&word| word != "private" && word != "extern")
            .unwrap_or_default()
    }

    fn last(&self) -> &'a str {
        self.back(0)
    }

    fn back(&self, steps: usize) -> &'a str {
        self.words.iter().rev().nth(steps).copied().unwrap_or_default()
    }

    /// The last of `with`, `without` and `when` in a declaration.
    fn clause(&self) -> Option<&'a str> {
        let after_name = self.words.iter().skip(2).copied();
        after_name.rev().find(|&word| matches!(word, "with" | "without" | "when"))
    }

    /// What the attributes are for, if this level is in a list of them.
    fn holder(&self) -> Option<Holder<'a>> {
        let is_listing = matches!(self.clause(), Some("with" | "without"));
        match (self.inside, self.keyword()) {
            (Inside::Attributes(holder), _) => Some(holder),
            (Inside::Set, _) | (Inside::Statements(_), "conflict") => Some(Holder::Any),
            (Inside::Statements(_), "fn") if is_listing => Some(Holder::Function),
            (Inside::Statements(_), "static") if is_listing => Some(Holder::Variable),
            (Inside::Statements(_), "extend") if is_listing => {
                Some(Holder::Extended(self.words[if self.words[2] == "." { 3 } else { 1 }]))
            }
            _ => None,
        }
    }

    fn is_in_condition(&self) -> bool {
        let mut item = self.words.iter().rev().take_while(|&&word| word != "," && word != "}");
        self.is_in_statements() && self.clause() == Some("when")
            || self.holder().is_some() && item.any(|&word| word == "if")
    }

    fn opened_by(&self, bracket: &str) -> Inside<'a> {
        let (keyword, last) = (self.keyword(), self.last());
        match (self.inside, bracket, self.holder()) {
            (_, "(", _) if self.is_in_condition() => Inside::Only(Place::Condition),
            (_, "{", Some(holder)) => Inside::Attributes(holder),
            (_, "(", Some(_)) => Inside::Only(Place::Argument(last)),
            (Inside::Only(Place::Argument(_)), "(", _) => Inside::Only(Place::Argument(last)),
            (Inside::Only(place), ..) => Inside::Only(place),
            (_, "(", _) if last == "llvm" => Inside::Only(Place::Argument(last)),
            (_, "(", _) if last == "complex" => {
                Inside::Only(Place::OneOf(&["f32", "f64", "c_longdouble"]))
            }
            // Only a callback has no name before its parameters.
            (_, "(", _) if last == "fn" => Inside::Parameters { has_types: true },
            (Inside::Fields | Inside::Array, "[", _) => Inside::Array,
            (Inside::Parameters { .. }, "[", _) => Inside::Attributes(Holder::Parameter(last)),
            (_, "<", _) if last == "list" || self.back(1) == "!" => Inside::Only(Place::Type),
            (Inside::Statements(block), ..) => match (keyword, bracket) {
                ("" | "defset", "{") => Inside::Statements(block),
                ("multiclass", "{") => Inside::Statements(Block::File),
                ("def" | "class", "{") => Inside::Statements(Block::Record),
                ("runtime", "{") => Inside::Statements(Block::Runtime),
                ("attrs", "{") => Inside::Set,
                ("struct" | "union", "{") => Inside::Fields,
                ("attribute", _) => Inside::Only(Place::Nowhere),
                ("fn" | "extend", "(") => Inside::Parameters { has_types: keyword == "fn" },
                ("fn" | "extend", "[") => Inside::Attributes(Holder::Result(last)),
                ("class" | "multiclass", "<") if self.words.len() == 2 => {
                    Inside::TemplateParameters
                }
                _ => Inside::Values,
            },
            _ => Inside::Values,
        }
    }

    fn place(&self) -> Place<'a> {
        let last = self.last();
        let starts_element = matches!(last, "" | ",");
        if self.is_in_condition() || self.inside == Inside::Only(Place::Condition) {
            return if matches!(last, "" | "if" | "when" | "!" | "&&" | "||") {
                Place::Condition
            } else {
                Place::Nowhere
            };
        } else if let Some(holder) = self.holder() {
            let starts_item = starts_element || matches!(last, "with" | "without" | "conflict");
            return if starts_item { Place::Attributes(holder) } else { Place::Nowhere };
        }
        match self.inside {
            Inside::Only(place) => place,
            Inside::Statements(block) => self.place_in_statement(block),
            Inside::Parameters { has_types: true } if starts_element || last == ":" => {
                Place::SlotType
            }
            Inside::Parameters { has_types: true } | Inside::Fields
                if last == ":" || last == "->" =>
            {
                Place::SlotType
            }
            Inside::Array if last.is_empty() => Place::SlotType,
            Inside::TemplateParameters if starts_element => Place::Type,
            Inside::TemplateParameters if last == ">" => Place::Nowhere,
            Inside::TemplateParameters | Inside::Values => self.place_in_value(),
            _ => Place::Nowhere,
        }
    }

    fn place_in_statement(&self, block: Block) -> Place<'a> {
        match (self.keyword(), self.last()) {
            (_, "") => Place::Statement(block),
            (_, "extern") => Place::OneOf(&["fn"]),
            ("runtime", _) if self.words.len() == 2 => Place::OneOf(&["when"]),
            ("attribute", "fn" | "param" | "ret") => Place::OneOf(&["reaches"]),
            ("fn" | "static" | "type", "->") | ("static", ":") | ("type", "=") => Place::SlotType,
            ("fn" | "static", _) if self.words.len() > 3 => Place::OneOf(&["with", "when"]),
            ("extend", "extend" | ".") => Place::Row,
            ("extend", _) => Place::OneOf(&["with", "without"]),
            ("struct" | "union", "with" | ",") => Place::OneOf(&["packed", "align"]),
            ("attribute", ":") => Place::OneOf(&["int", "string"]),
            ("attribute", "on" | ",") if !self.words.contains(&"reaches") => {
                Place::OneOf(&["fn", "param", "ret"])
            }
            ("def" | "class", ":" | ",") => Place::Class,
            ("defm", last @ (":" | ",")) => Place::Multiclass { or_class: last == "," },
            ("multiclass", ":" | ",") => Place::Multiclass { or_class: false },
            ("let", "let" | "append" | "prepend" | ",") => Place::Field(block),
            ("deftype", "=") | (_, "defset" | "field") => Place::Type,
            ("if", "if") | ("assert", "assert") | ("dump", "dump") => Place::Value,
            _ => self.place_in_value(),
        }
    }

    fn place_in_value(&self) -> Place<'a> {
        match self.last() {
            "!" => Place::Operator,
            "." => Place::Member(self.back(1)),
            "" | "," | "=" | "#" | ":" | "..." => Place::Value,
            // The first argument of a dag follows its operator without a comma.
            last if self.inside == Inside::Values && self.words.len() == 1 && is_word(last) => {
                Place::Value
            }
            _ => Place::Nowhere,
        }
    }
}
