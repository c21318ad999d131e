//! Lowers attribute lists: each word becomes a set, an own attribute or one of LLVM's.

use attrgen_runtime::function::__compiler::{Pattern, words};
use attrgen_runtime::function::{Attribute, Deferred, Kind, Value};

use super::tokens::{decimal, spelt};
use super::{Lowering, Meaning, unknown};
use crate::diagnostic::catalog::function as code;
use crate::eval::declared::{self, Name, Token};
use crate::model::function::{Condition, Item, Leaf, OwnValue};
use crate::source::{Span, Spanned};

impl Lowering<'_> {
    pub(super) fn items(&mut self, items: &[declared::Item]) -> Vec<Item> {
        items.iter().filter_map(|item| self.item(item)).collect()
    }

    fn item(&mut self, item: &declared::Item) -> Option<Item> {
        match item {
            declared::Item::Word { span, name, arguments } => {
                self.word(*span, name, arguments.as_deref())
            }
            declared::Item::Text { span, key, value } => {
                Some(Item::attribute(Attribute::string(key, value.as_deref().unwrap_or("")), *span))
            }
            declared::Item::If { condition, then, otherwise } => {
                let errors = self.diagnostics.error_count();
                let condition = self.condition(condition);
                let is_known = errors == self.diagnostics.error_count();
                let item = Item::If(condition, self.items(then), self.items(otherwise));
                is_known.then_some(item)
            }
        }
    }

    fn condition(&mut self, condition: &declared::Condition) -> Condition {
        let mut each =
            |parts: &[declared::Condition]| parts.iter().map(|part| self.condition(part)).collect();
        match condition {
            declared::Condition::All(parts) => Condition::All(each(parts)),
            declared::Condition::Any(parts) => Condition::Any(each(parts)),
            declared::Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner))),
            declared::Condition::Profile(name) | declared::Condition::Target { key: name, .. } => {
                let bit = self.tables.profile(&name.value);
                if bit.is_none() && !self.broken.contains(&*name.value) {
                    let known = self.tables.profiles_in(u64::MAX).map(|(_, name)| name);
                    unknown(self.diagnostics, "profile", name)
                        .help(format!("declare it: `profile {};`", name.value))
                        .suggest(&name.value, known);
                }
                Condition::Profile(bit.unwrap_or(0))
            }
        }
    }

    fn word(&mut self, span: Span, name: &Name, arguments: Option<&[Token]>) -> Option<Item> {
        let leaf = match self.meanings.get(&name.value) {
            Some(&(Meaning::Set(set), _)) if arguments.is_none() => {
                return Some(Item::Set(Spanned { value: set, span }));
            }
            Some((Meaning::Set(_), _)) => {
                let message = format!("`{}` is a set, which takes no arguments", name.value);
                self.diagnostics.error(code::INVALID_VALUE, span, message);
                return None;
            }
            Some(&(Meaning::Own(own), _)) => Leaf::Own(own, self.own_value(span, own, arguments)?),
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
        own: usize,
        arguments: Option<&[Token]>,
    ) -> Option<Attribute> {
        let own = &self.tables.own[own];
        let name = &own.name.value;
        let (value, wanted) = match (&own.value, arguments) {
            (OwnValue::Flag, _) => (arguments.is_none().then(String::new), "no value".to_owned()),
            (OwnValue::Int, _) => {
                let number = arguments.and_then(|tokens| spelt(tokens).parse::<i64>().ok());
                (number.map(|number| number.to_string()), format!("an integer, as in `{name}(1)`"))
            }
            (OwnValue::Choice(choices), _) => {
                let given = match arguments {
                    Some([Token::Word { text, value }]) => [Some(text), value.as_ref()],
                    Some([Token::Text(text) | Token::Quoted(text)]) => [Some(text), None],
                    _ => [None, None],
                };
                let is_choice =
                    |word: &&String| choices.iter().any(|choice| choice.value == **word);
                let names: Vec<String> =
                    choices.iter().map(|each| format!("`{}`", each.value)).collect();
                (
                    given.into_iter().flatten().find(is_choice).cloned(),
                    format!("one of {}", names.join(", ")),
                )
            }
        };
        if value.is_none() {
            let given = arguments.map(spelt).unwrap_or_default();
            let found = if given.is_empty() { String::new() } else { format!(", not `{given}`") };
            let message = format!("`{name}` takes {wanted}{found}");
            let report = self.diagnostics.error(code::INVALID_VALUE, span, message);
            report.label(own.name.span, "declared here");
            if let OwnValue::Choice(choices) = &own.value {
                report.suggest(&given, choices.iter().map(|choice| &*choice.value));
            }
        }
        value.map(|value| Attribute::string(name, value))
    }

    fn llvm_attribute(
        &mut self,
        span: Span,
        name: &Name,
        arguments: Option<&[Token]>,
    ) -> Option<Attribute> {
        let text = match arguments {
            Some(tokens) => format!("{}({})", name.value, self.spelt_with_types(tokens, span)?),
            None => name.value.clone(),
        };
        if let Some(attribute) = self.parsed.get(&text) {
            return Some(attribute.clone());
        }
        match Deferred::attribute(&text) {
            Ok(attribute) => Some(self.parsed.entry(text).or_insert(attribute).clone()),
            Err(error) if words().any(|word| word == name.value) => {
                self.diagnostics.error(code::INVALID_VALUE, span, error.to_string());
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

    /// One side of a `conflict` rule. Without arguments, a name stands for all its values.
    pub(super) fn pattern(&mut self, side: &declared::Item, statement: Span) -> Option<Pattern> {
        match side {
            declared::Item::Word { name, arguments: None, .. } => match self
                .meanings
                .get(&name.value)
            {
                Some((Meaning::Own(_), _)) => return Some(Pattern::Key(name.value.clone())),
                None if Kind::from_name(&name.value).is_some() => return name.value.parse().ok(),
                _ => {}
            },
            declared::Item::Text { key, value: None, .. } => {
                return Some(Pattern::Key(key.clone()));
            }
            _ => {}
        }
        let span = match self.item(side)? {
            Item::Leaf(Spanned { value: Leaf::Llvm(attribute), span })
                if matches!(attribute.value(), Value::Deferred(_)) =>
            {
                let message = "a value in a `conflict` cannot depend on the target";
                self.diagnostics.error(code::INVALID_VALUE, span, message);
                return None;
            }
            Item::Leaf(Spanned {
                value: Leaf::Llvm(attribute) | Leaf::Own(_, attribute), ..
            }) => {
                return Some(Pattern::Exact(attribute));
            }
            Item::Leaf(Spanned { span, .. }) | Item::Set(Spanned { span, .. }) => span,
            Item::If(..) => statement,
        };
        let message = "each side of a `conflict` is one attribute, with or without its value";
        self.diagnostics.error(code::INVALID_VALUE, span, message);
        None
    }
}

/// The arguments of `allocsize`, if one of them is a word.
fn parameters(tokens: &[Token]) -> Option<Vec<(String, Option<String>)>> {
    let argument = |token: &Token| match token {
        Token::Word { text, value } => Some((text.clone(), value.clone())),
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
