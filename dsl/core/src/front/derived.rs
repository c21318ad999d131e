//! Builds the dialect model from what `#[derive(DialectAttr)]` found on a struct or an enum.
//!
//! The macro hands over plain text. Each piece becomes a source of its own, so that a span tells
//! which tokens it came from.

use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::dialect as code;
use crate::front::ods::format;
use crate::model::dialect::{
    self as model, Definition, Dialect, DialectId, Dialects, Enum, EnumId, Implementation,
    Interface, InterfaceId, Item, Kind, Origin, Parameter, Piece, Provider, Syntax, Value,
    ValueType,
};
use crate::model::names;
use crate::source::{FileId, Sources, Span, Spanned};

/// The private struct that holds a derived enum's value while it is parsed or printed.
const ENUM_HOLDER: &str = "__AttrgenHolder";

/// Text from the input, with the macro's number for its tokens.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub origin: usize,
}

/// A struct or an enum, and what its `#[attr(...)]` says.
#[derive(Debug)]
pub struct Input {
    pub ident: Text,
    pub docs: String,
    /// `dialect.mnemonic`, after a `!` if it is a type. Only an enum may have none.
    pub name: Option<Text>,
    pub format: Option<Text>,
    pub has_custom_format: bool,
    pub has_verifier: bool,
    /// Rust paths.
    pub interfaces: Vec<Text>,
    pub shape: Shape,
}

#[derive(Debug)]
pub enum Shape {
    Fields(Vec<Field>),
    Cases(Vec<Case>),
}

#[derive(Debug)]
pub struct Field {
    /// The identifier, or the index.
    pub member: String,
    /// What the format calls it.
    pub name: Text,
    pub container: Container,
    /// The Rust type inside the container.
    pub element: String,
    /// The last identifier in that type's path, from which the checks guess what it is.
    pub element_name: String,
    pub default: FieldDefault,
    pub is_self_type: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Plain,
    Option,
    Vec,
}

#[derive(Debug)]
pub enum FieldDefault {
    Required,
    /// `None`, or an empty `Vec`.
    Empty,
    Expression(String),
}

#[derive(Debug)]
pub struct Case {
    pub ident: Text,
    pub keyword: Option<Text>,
    pub value: i64,
}

/// Builds the model, and remembers where each source came from.
#[derive(Default)]
pub(crate) struct Lowering {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Diagnostics,
    origins: Vec<(FileId, usize)>,
}

impl Lowering {
    pub(crate) fn origin(&self, span: Span) -> usize {
        self.origins.iter().find(|(file, _)| *file == span.file).map_or(0, |(_, origin)| *origin)
    }

    fn span(&mut self, text: &Text) -> Span {
        let file = self.sources.add("derive", text.text.clone());
        self.origins.push((file, text.origin));
        Span::new(file, 0..text.text.len())
    }

    fn item(&mut self, name: &Text, rust: &str) -> Item {
        let span = self.span(name);
        let name = name.text.trim_start_matches("r#").to_owned();
        Item { name, rust: rust.to_owned(), docs: String::new(), span, statement: span }
    }

    /// The model as the checker should see it. [`use_written_types`] readies it for generation.
    pub(crate) fn lower(&mut self, input: &Input) -> Dialects {
        let mut model = Dialects::default();
        let mut item = self.item(&input.ident, &input.ident.text);
        item.docs.clone_from(&input.docs);
        let mut text = input.format.clone();
        let parameters = match &input.shape {
            Shape::Fields(fields) => fields.iter().map(|field| self.parameter(field)).collect(),
            Shape::Cases(cases) => {
                let cases = cases.iter().map(|case| self.case(case)).collect();
                model.enums.push(Enum { item: item.clone(), width: 64, cases, flags: None });
                item.rust = ENUM_HOLDER.to_owned();
                let origin = input.ident.origin;
                text.get_or_insert(Text { text: "`<` $value `>`".into(), origin });
                let value = self.item(&Text { text: "value".into(), origin }, "value");
                vec![Parameter::new(value, ValueType::Enum(EnumId(0)))]
            }
        };
        let Some((kind, dialect, mnemonic)) = input.name.as_ref().and_then(|name| self.name(name))
        else {
            return model;
        };
        model.dialects.push(Dialect { name: dialect, docs: String::new(), operations: Vec::new() });
        let syntax = match &text {
            _ if input.has_custom_format => Syntax::Hook,
            Some(text) => self.format(text, &parameters),
            None => Syntax::Bare,
        };
        let interfaces =
            input.interfaces.iter().map(|path| self.interface(path, kind, &mut model)).collect();
        let mut definition = Definition {
            item,
            kind,
            dialect: DialectId(0),
            mnemonic: Some(mnemonic),
            parameters,
            syntax,
            has_verifier: input.has_verifier,
            interfaces,
        };
        demand_announced_values(&mut definition);
        if !model.enums.is_empty() {
            self.refuse_custom_directives(&definition);
        }
        model.definitions.push(definition);
        model
    }

    fn name(&mut self, name: &Text) -> Option<(Kind, Spanned<String>, Spanned<String>)> {
        let whole = self.span(name);
        let kind = if name.text.starts_with('!') { Kind::Type } else { Kind::Attribute };
        let start = usize::from(name.text.starts_with(kind.sigil()));
        let Some(dot) = name.text.find('.') else {
            let message =
                format!("expected a dialect, a dot and a mnemonic, found `{}`", name.text);
            let report = self.diagnostics.error(code::INVALID_NAME, whole, message);
            report.help("write an attribute as \"ub.poison\", and a type as \"!ub.token\"");
            return None;
        };
        let part = |range: std::ops::Range<usize>| Spanned {
            value: name.text[range.clone()].to_owned(),
            span: Span::new(whole.file, range),
        };
        Some((kind, part(start..dot), part(dot + 1..name.text.len())))
    }

    fn format(&mut self, text: &Text, parameters: &[Parameter]) -> Syntax {
        let span = self.span(text);
        let text = Spanned { value: text.text.clone(), span };
        let locate = |range| Span::new(span.file, range);
        format::parse(text, &locate, parameters, &mut self.diagnostics)
            .map_or(Syntax::Broken, Syntax::Format)
    }

    /// The hooks of a directive would belong to the holder, which the user cannot name.
    fn refuse_custom_directives(&mut self, definition: &Definition) {
        if let Syntax::Format(format) = &definition.syntax
            && !format.customs().is_empty()
        {
            let message = "the format of an enum cannot have `custom`";
            let report = self.diagnostics.error(code::FORMAT_SYNTAX, format.text.span, message);
            report.help("make the enum a field of a struct");
        }
    }

    fn parameter(&mut self, field: &Field) -> Parameter {
        let element =
            guess(&field.element_name).unwrap_or_else(|| ValueType::Rust(field.element.clone()));
        let is_any_type = element == ValueType::Any(Kind::Type);
        let default = match &field.default {
            FieldDefault::Required if field.is_self_type && is_any_type => {
                Some(Value::Builtin("none".into()))
            }
            FieldDefault::Required => None,
            FieldDefault::Empty => Some(Value::Absent),
            FieldDefault::Expression(text) => Some(Value::Rust(text.clone())),
        };
        let ty = match field.container {
            Container::Plain => element,
            Container::Option => ValueType::Optional(Box::new(element)),
            Container::Vec => ValueType::List(Box::new(element)),
        };
        let parameter = Parameter::new(self.item(&field.name, &field.member), ty);
        Parameter { default, is_self_type: field.is_self_type, ..parameter }
    }

    fn case(&mut self, case: &Case) -> model::Case {
        let mut item = self.item(&case.ident, &case.ident.text);
        let keyword = match &case.keyword {
            Some(keyword) => {
                item.span = self.span(keyword);
                keyword.text.clone()
            }
            None if !item.name.is_ascii() => item.name.to_lowercase(),
            // The prefix keeps a Rust keyword, such as `static`, from being escaped.
            None => names::snake(&format!("x_{}", item.name)).replacen("x_", "", 1),
        };
        model::Case { item, keyword, value: case.value, is_group: false }
    }

    /// Rust closes the interface over its bases, and refuses a missing `impl`.
    fn interface(&mut self, path: &Text, kind: Kind, model: &mut Dialects) -> Implementation {
        let item = self.item(path, "Interface");
        let (interface, span) = (InterfaceId(model.interfaces.len()), item.span);
        model.interfaces.push(Interface {
            item,
            kind,
            origin: Origin::Mapped(path.text.clone()),
            bases: Vec::new(),
            methods: Vec::new(),
            left_out: Vec::new(),
        });
        Implementation { interface, span, base_of: None, provider: Provider::User }
    }
}

/// What a type of this name most likely is. A wrong guess can only misjudge a lint.
fn guess(name: &str) -> Option<ValueType> {
    const INTEGERS: &[&str] =
        &["i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];
    const ATTRIBUTES: &[&str] = &[
        "ArrayAttr",
        "BoolAttr",
        "DictionaryAttr",
        "FlatSymbolRefAttr",
        "FloatAttr",
        "IntegerAttr",
        "StringAttr",
        "SymbolRefAttr",
        "TypeAttr",
    ];
    let among = |names: &[&'static str]| names.iter().copied().find(|each| *each == name);
    Some(match name {
        "bool" => ValueType::Bool,
        "String" | "Text" => ValueType::String,
        "Integer" => ValueType::WideInteger,
        "Float" => ValueType::Float,
        "Attribute" => ValueType::Any(Kind::Attribute),
        "Type" => ValueType::Any(Kind::Type),
        _ => match among(INTEGERS) {
            Some(integer) => ValueType::Integer(integer),
            None => ValueType::Builtin(Kind::Attribute, among(ATTRIBUTES)?),
        },
    })
}

/// After its key, or after the literal that opens its group, an `Option` must have a value.
fn demand_announced_values(definition: &mut Definition) {
    let Syntax::Format(format) = &definition.syntax else {
        return;
    };
    let mut announced = Vec::new();
    for element in format.walk() {
        match &element.value {
            Piece::Struct(members) => {
                announced.extend(members.iter().map(|member| member.parameter))
            }
            Piece::Group(group) if group.anchor.len() == 1 => {
                let is_led =
                    group.lead().is_some_and(|(lead, _)| matches!(lead.value, Piece::Literal(_)));
                announced.extend(group.anchor.iter().filter(|_| is_led));
            }
            _ => {}
        }
    }
    for index in announced {
        let ty = &mut definition.parameters[index].ty;
        if let ValueType::Optional(inner) = ty {
            *ty = ValueType::Nullable(inner.clone());
        }
    }
}

/// Replaces the guesses with the types as the user wrote them.
pub(crate) fn use_written_types(model: &mut Dialects, input: &Input) {
    let (Shape::Fields(fields), [definition]) = (&input.shape, &mut model.definitions[..]) else {
        return;
    };
    for (parameter, field) in definition.parameters.iter_mut().zip(fields) {
        let element = match &mut parameter.ty {
            ValueType::Optional(inner) | ValueType::Nullable(inner) | ValueType::List(inner) => {
                inner
            }
            plain => plain,
        };
        // These are passed to hooks by value, or converted from the trailing type.
        let is_special = matches!(element, ValueType::Bool | ValueType::Integer(_))
            || field.is_self_type && *element == ValueType::Any(Kind::Type);
        if !is_special {
            *element = ValueType::Rust(field.element.clone());
        }
    }
}
