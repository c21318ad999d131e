//! Builds the dialect model from what `#[derive(DialectAttr)]` found on a struct or an enum.
//!
//! The macro hands over plain text. It makes each piece a source of its own, so that a span tells
//! it which tokens the piece came from.

use std::ops::Range;

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::{Span, Spanned};

use crate::model::{
    self as model, Builtin, Definition, Dialect, DialectId, Dialects, Enum, EnumId, Implementation,
    Interface, InterfaceId, Item, Kind, Language, Origin, Parameter, Piece, Provider, Syntax,
    Value, ValueType,
};
use crate::ods::format;

/// The private struct that holds a derived enum's value while it is parsed or printed.
const ENUM_HOLDER: &str = "__AttrgenHolder";
/// The type of that struct's only field.
const ENUM_CASE: &str = "__AttrgenCase";
/// The format of an enum that names none.
const ENUM_FORMAT: &str = "`<` $value `>`";

/// A piece of the input. Its span covers the whole of its own source.
pub type Text = Spanned<String>;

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

pub fn lower(input: &Input, diagnostics: &mut Diagnostics) -> Dialects {
    Lowering { diagnostics }.lower(input)
}

fn item(name: &Text, rust: &str) -> Item {
    let (span, name) = (name.span, name.value.trim_start_matches("r#").to_owned());
    Item { name, rust: rust.to_owned(), span, statement: span, ..Item::default() }
}

struct Lowering<'a> {
    diagnostics: &'a mut Diagnostics,
}

impl Lowering<'_> {
    fn lower(&mut self, input: &Input) -> Dialects {
        let mut model =
            Dialects { language: Language::Rust, is_in_macro: true, ..Dialects::default() };
        let mut item = Item { docs: input.docs.clone(), ..item(&input.ident, &input.ident.value) };
        let parameters = match &input.shape {
            Shape::Fields(fields) => fields.iter().map(parameter).collect(),
            Shape::Cases(cases) => {
                let cases = cases.iter().map(case).collect();
                model.enums.push(Enum { item: item.clone(), width: 64, cases, flags: None });
                item.rust = ENUM_HOLDER.to_owned();
                let value = self::item(&Text { value: "value".into(), span: item.span }, "value");
                let parameter = Parameter::new(value, ValueType::Rust(ENUM_CASE.into()));
                vec![Parameter { guessed_ty: Some(ValueType::Enum(EnumId(0))), ..parameter }]
            }
        };
        let Some((kind, dialect, mnemonic)) = input.name.as_ref().and_then(|name| self.name(name))
        else {
            return model;
        };
        model.dialects.push(Dialect {
            name: dialect,
            docs: String::new(),
            operations: Vec::new(),
            requirements: Vec::new(),
            is_borrowed: false,
            home: None,
        });
        let syntax = match (&input.format, &input.shape) {
            _ if input.has_custom_format => Syntax::Hook,
            (Some(text), _) => {
                self.format(text.clone(), &|range| Span::new(text.span.file, range), &parameters)
            }
            (None, Shape::Cases(_)) => {
                let text = Text { value: ENUM_FORMAT.into(), span: item.span };
                self.format(text, &|_| item.span, &parameters)
            }
            (None, Shape::Fields(_)) => Syntax::Bare,
        };
        let interfaces =
            input.interfaces.iter().map(|path| interface(path, kind, &mut model)).collect();
        let mut definition = Definition {
            item,
            kind,
            dialect: DialectId(0),
            mnemonic: Some(mnemonic),
            parameters,
            syntax,
            has_verifier: input.has_verifier,
            is_unbounded: false,
            chosen_types: Vec::new(),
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
        let whole = name.span;
        let kind = if name.value.starts_with('!') { Kind::Type } else { Kind::Attribute };
        let start = usize::from(name.value.starts_with(kind.sigil()));
        let Some(dot) = name.value.find('.') else {
            let message =
                format!("expected a dialect, a dot and a mnemonic, found `{}`", name.value);
            let report = self.diagnostics.error(code::INVALID_NAME, whole, message);
            report.help("write an attribute as \"ub.poison\", and a type as \"!ub.token\"");
            return None;
        };
        let part = |range: Range<usize>| Spanned {
            value: name.value[range.clone()].to_owned(),
            span: Span::new(whole.file, range),
        };
        Some((kind, part(start..dot), part(dot + 1..name.value.len())))
    }

    fn format(
        &mut self,
        text: Text,
        locate: &dyn Fn(Range<usize>) -> Span,
        parameters: &[Parameter],
    ) -> Syntax {
        format::parse(text, locate, parameters, self.diagnostics)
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
}

fn parameter(field: &Field) -> Parameter {
    let guessed = guess(&field.element_name);
    let is_any_self_type = field.is_self_type && guessed == Some(ValueType::Any(Kind::Type));
    let default = match &field.default {
        FieldDefault::Required if is_any_self_type => Some(Value::NoneType),
        FieldDefault::Required => None,
        FieldDefault::Empty => Some(Value::Absent),
        FieldDefault::Expression(text) => Some(Value::Rust(text.clone())),
    };
    // Generated code relies on the guess only to pass a primitive to a hook by value, and to take
    // the type after the colon as it is.
    let element = match &guessed {
        Some(ty @ (ValueType::Bool | ValueType::Integer(_))) => ty.clone(),
        Some(ty) if is_any_self_type => ty.clone(),
        _ => ValueType::Rust(field.element.clone()),
    };
    let contained = |element| match field.container {
        Container::Plain => element,
        Container::Option => ValueType::Optional(Box::new(element)),
        Container::Vec => ValueType::List(Box::new(element)),
    };
    Parameter {
        default,
        guessed_ty: guessed.map(contained),
        is_self_type: field.is_self_type,
        ..Parameter::new(item(&field.name, &field.member), contained(element))
    }
}

fn case(case: &Case) -> model::Case {
    let mut item = item(&case.ident, &case.ident.value);
    let keyword = match &case.keyword {
        Some(keyword) => {
            item.span = keyword.span;
            keyword.value.clone()
        }
        None if !item.name.is_ascii() => item.name.to_lowercase(),
        // The prefix keeps a Rust keyword, such as `static`, from being escaped.
        None => names::snake(&format!("x_{}", item.name)).replacen("x_", "", 1),
    };
    model::Case { item, keyword, value: case.value, is_group: false }
}

/// The bases need no entries, because Rust knows them as supertraits and refuses a missing `impl`.
fn interface(path: &Text, kind: Kind, model: &mut Dialects) -> Implementation {
    let item = item(path, "Interface");
    let (interface, span) = (InterfaceId(model.interfaces.len()), item.span);
    model.interfaces.push(Interface {
        item,
        kind,
        origin: Origin::Mapped(path.value.clone()),
        bases: Vec::new(),
        methods: Vec::new(),
        left_out: Vec::new(),
    });
    Implementation { interface, span, base_of: None, provider: Provider::User }
}

/// What a type of this name most likely is. It serves to judge whether the format reads back.
fn guess(name: &str) -> Option<ValueType> {
    use Builtin::*;
    const COMMON: &[Builtin] = &[
        ArrayAttr,
        BoolAttr,
        DictionaryAttr,
        FlatSymbolRefAttr,
        FloatAttr,
        IntegerAttr,
        StringAttr,
        SymbolRefAttr,
        TypeAttr,
    ];
    Some(match name {
        "bool" => ValueType::Bool,
        "String" | "Text" => ValueType::String,
        "Integer" => ValueType::WideInteger,
        "Float" => ValueType::Float,
        "Attribute" => ValueType::Any(Kind::Attribute),
        "Type" => ValueType::Any(Kind::Type),
        _ => match model::IntegerType::named(name) {
            Some(integer) => ValueType::Integer(integer),
            None => ValueType::Builtin(Builtin::named(name).filter(|each| COMMON.contains(each))?),
        },
    })
}

/// Marks an `Option` as `Nullable` if its key or its group's literal announces it, since the parser
/// must then find a value.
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
        let Parameter { ty, guessed_ty, .. } = &mut definition.parameters[index];
        for ty in std::iter::once(ty).chain(guessed_ty) {
            if let ValueType::Optional(inner) = ty {
                *ty = ValueType::Nullable(inner.clone());
            }
        }
    }
}
