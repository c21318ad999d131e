//! Lowers attribute lists: each word becomes a set, an own attribute or one of LLVM's.

use attrgen_runtime_function::__compiler::{Pattern, Reader, words};
use attrgen_runtime_function::{Attribute, Kind, Value};
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::eval::declared::{self, Name, Token};
use attrgen_tablegen::source::{Span, Spanned};

use super::tokens::{decimal, spelt};
use super::{Lowering, Named, unknown};
use crate::model::{Item, Leaf, OwnAttribute, OwnValue};

impl Lowering<'_> {
    pub(super) fn items(&mut self, items: &[declared::Item]) -> Vec<Item> {
        let mut lowered = Vec::with_capacity(items.len());
        items.iter().for_each(|item| self.item(item, &mut lowered));
        lowered
    }

    fn item(&mut self, item: &declared::Item, into: &mut Vec<Item>) {
        match item {
            // `effects(counts, frees)` is short for two items.
            declared::Item::Word { span, name, arguments: Some(tokens) }
                if matches!(
                    self.own(name),
                    Some(OwnAttribute { value: OwnValue::Choices(_), .. })
                ) =>
            {
                for choice in tokens.split(|token| matches!(token, Token::Text(it) if it == ",")) {
                    into.extend(self.word(*span, name, Some(choice)));
                }
            }
            declared::Item::Word { span, name, arguments } => {
                into.extend(self.word(*span, name, arguments.as_deref()));
            }
            declared::Item::Text { span, key, value } => {
                let attribute = Attribute::string(key, value.as_deref().unwrap_or(""));
                into.push(Item::attribute(attribute, *span));
            }
            declared::Item::If { condition, then, otherwise } => {
                let condition = self.condition(condition);
                let (then, otherwise) = (self.items(then), self.items(otherwise));
                into.extend(condition.map(|condition| Item::If(condition, then, otherwise)));
            }
        }
    }

    pub(super) fn own(&self, name: &Name) -> Option<&OwnAttribute> {
        match self.meanings.get(&name.value)? {
            (Named::Own(own), _) => Some(&self.tables.own[*own]),
            (Named::Set(_), _) => None,
        }
    }

    fn word(&mut self, span: Span, name: &Name, arguments: Option<&[Token]>) -> Option<Item> {
        self.note_word(name);
        let leaf = match self.meanings.get(&name.value) {
            Some(&(Named::Set(set), _)) if arguments.is_none() => {
                return Some(Item::Set(Spanned { value: set, span }));
            }
            Some((Named::Set(_), _)) => {
                let message = format!("`{}` is a set, which takes no arguments", name.value);
                self.diagnostics.error(code::INVALID_VALUE, span, message);
                return None;
            }
            Some(&(Named::Own(own), _)) => Leaf::Own(own, self.own_value(span, own, arguments)?),
            None => match arguments.filter(|_| name.value == "allocsize").and_then(parameters) {
                Some(parameters) => Leaf::AllocSize(parameters),
                None => Leaf::Llvm(self.llvm_attribute(span, name, arguments)?),
            },
        };
        Some(Item::Leaf(Spanned { value: leaf, span }))
    }

    fn own_value(
        &mut self,
        span: Span,
        position: usize,
        arguments: Option<&[Token]>,
    ) -> Option<Attribute> {
        let own = &self.tables.own[position];
        let value = match &own.value {
            OwnValue::Flag => arguments.is_none().then(String::new),
            OwnValue::Int => {
                let number = arguments.and_then(|tokens| spelt(tokens).parse::<i64>().ok());
                number.map(|number| number.to_string())
            }
            OwnValue::String => match arguments {
                Some([Token::Quoted(text) | Token::Text(text)]) => Some(text.clone()),
                Some([Token::Word { value, .. }]) => value.clone(),
                _ => None,
            },
            OwnValue::Choice(_) | OwnValue::Choices(_) => {
                let given = match arguments {
                    Some([Token::Word { text, value, .. }]) => [Some(text), value.as_ref()],
                    Some([Token::Text(text) | Token::Quoted(text)]) => [Some(text), None],
                    _ => [None, None],
                };
                let is_choice =
                    |word: &&String| self.choices.contains(&(position, word.to_string()));
                given.into_iter().flatten().find(is_choice).cloned()
            }
        };
        if value.is_none() {
            let given = arguments.map(spelt).unwrap_or_default();
            let found = if given.is_empty() { String::new() } else { format!(", not `{given}`") };
            let message = format!("`{}` takes {}{found}", own.name.value, wanted(own));
            let report = self.diagnostics.error(code::INVALID_VALUE, span, message);
            report.label(own.name.span, "declared here");
            report.suggest(&given, own.choices().iter().map(|choice| &*choice.value));
        }
        Some(own.attribute(&value?))
    }

    fn llvm_attribute(
        &mut self,
        span: Span,
        name: &Name,
        arguments: Option<&[Token]>,
    ) -> Option<Attribute> {
        let text = match arguments {
            Some(tokens) => format!(
                "{}({})",
                name.value,
                self.spelt_with_types(tokens, Kind::from_name(&name.value), span)?
            ),
            None => name.value.clone(),
        };

        if let Some(attribute) = self.parsed.get(&text) {
            return Some(attribute.clone());
        }
        let read = Reader::for_definitions(&text, &|name| self.types.resolved(name))
            .whole(Reader::attribute);
        match read {
            Ok(attribute) => Some(self.parsed.entry(text).or_insert(attribute).clone()),
            Err(error) if words().any(|word| word == name.value) => {
                self.diagnostics.error(code::INVALID_VALUE, span, error.message);
                None
            }
            Err(_) if self.broken.contains(&*name.value) => None,
            Err(_) => {
                let declared = self.meanings.keys().map(String::as_str);
                let known = declared.chain(words().map(|word| -> &str { word }));
                unknown(self.diagnostics, "attribute or set", name).suggest(&name.value, known);
                None
            }
        }
    }

    /// What one side of a `conflict` rule matches. Without arguments, a name stands for all its
    /// values.
    pub(super) fn patterns(&mut self, side: &declared::Item, statement: Span) -> Vec<Pattern> {
        if let declared::Item::Word { name, .. } = side {
            self.note_word(name);
        }
        match side {
            declared::Item::Word { name, arguments: None, .. } => match self.own(name) {
                Some(own) => return own.patterns(),
                None if self.meanings.contains_key(&name.value) => {}
                None => match Kind::from_name(&name.value) {
                    Some(kind) if takes_value(kind) => return vec![Pattern::Kind(kind)],
                    _ => {}
                },
            },
            declared::Item::Text { key, value: None, .. } => {
                return vec![Pattern::Key(Kind::String, key.clone())];
            }

            _ => {}
        }
        let items = self.items(std::slice::from_ref(side));
        items.into_iter().filter_map(|item| self.exact(item, statement)).collect()
    }

    fn exact(&mut self, item: Item, statement: Span) -> Option<Pattern> {
        let span = match item {
            Item::Leaf(Spanned { value: Leaf::Llvm(attribute), span })
                if matches!(attribute.value(), Value::Deferred(_)) =>
            {
                let message = "a value in a `conflict` cannot depend on the target";
                self.diagnostics.error(code::INVALID_VALUE, span, message);
                return None;
            }
            Item::Leaf(Spanned {
                value: Leaf::Llvm(attribute) | Leaf::Own(_, attribute), ..
            }) => return Some(Pattern::Exact(attribute)),
            Item::Leaf(Spanned { span, .. }) | Item::Set(Spanned { span, .. }) => span,
            Item::If(..) | Item::Without { .. } => statement,
        };
        let message = "each side of a `conflict` is one attribute, with or without its value";
        self.diagnostics.error(code::INVALID_VALUE, span, message);
        None
    }
}

/// Whether a value may follow the name of a kind.
fn takes_value(kind: Kind) -> bool {
    matches!(kind, Kind::UwTable | Kind::ThreadLocal | Kind::DeadOnReturn)
        || kind.name().parse::<Attribute>().is_err()
}

/// What an own attribute takes, for a message.
fn wanted(own: &OwnAttribute) -> String {
    const MOST_LISTED: usize = 16;
    let name = &own.name.value;
    match &own.value {
        OwnValue::Flag => "no value".to_owned(),
        OwnValue::Int => format!("an integer, as in `{name}(1)`"),
        OwnValue::String => format!("a string, as in `{name}(\"text\")`"),
        _ if own.choices().len() > MOST_LISTED => {
            format!("one of its {} choices", own.choices().len())
        }
        _ => {
            let names: Vec<&str> = own.choices().iter().map(|each| &*each.value).collect();
            format!("one of `{}`", names.join("`, `"))
        }
    }
}

/// The arguments of `allocsize`, if one of them is a word.
fn parameters(tokens: &[Token]) -> Option<Vec<(String, Option<String>)>> {
    let argument = |token: &Token| match token {
        Token::Word { text, value, .. } => Some((text.clone(), value.clone())),
        Token::Text(text) => Some((text.clone(), Some(decimal(text)))),
        Token::Quoted(_) => None,
    };
    let arguments = match tokens {
        [size] => vec![argument(size)?],
        [size, Token::Text(comma), count] if comma == "," => {
            vec![argument(size)?, argument(count)?]
        }
        _ => return None,
    };
    let is_word =
        |text: &str| text.starts_with(|first: char| first.is_alphabetic() || first == '_');
    arguments.iter().any(|(text, _)| is_word(text)).then_some(arguments)
}
