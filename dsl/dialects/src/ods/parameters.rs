//! Reads the `parameters` of an attribute or a type.

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::{dialect as code, language};
use attrgen_tablegen::source::Span;

use super::conditions::or_unregistered;
use super::defaults::is_empty_value;
use super::scope::Named;
use super::view::{Argument, Def};
use super::{Lowering, cpp, types, upstream};
use crate::model::{
    Bounds, Condition, Constraint, Enum, Item, Kind, Notation, Parameter, Value, ValueType,
};

/// The parser of `params` nests once for each optional parameter.
const MOST_PARAMETERS: usize = 1024;

/// The parameters of one definition.
#[derive(Default)]
pub(super) struct Parameters {
    pub(super) list: Vec<Parameter>,
    /// The constraints that have a part that only C++ can check, and where they stand.
    pub(super) untested: Vec<(Span, String)>,
    /// Whether a parameter was left out because it had a mistake.
    pub(super) are_incomplete: bool,
}

impl<'a> Argument<'a> {
    pub(super) fn cpp_type(self) -> Option<&'a str> {
        match self {
            Self::String(ty) => Some(ty),
            Self::Def(def) if def.has("cppType") => def.string("cppType"),
            Self::Def(def) if def.is_a("Attr") => {
                def.string("storageType").or(Some("::mlir::Attribute"))
            }
            _ => None,
        }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn parameters(&mut self, owner: Def<'a>) -> Parameters {
        let within = self.places.field(owner, "parameters");
        let arguments = owner.dag("parameters");
        let mut parameters = Parameters::default();
        if arguments.len() > MOST_PARAMETERS {
            let message = format!("`{}` has more than {MOST_PARAMETERS} parameters", owner.name());
            self.diagnostics.error(language::LIMIT, owner.span(), message);
            parameters.are_incomplete = true;
            return parameters;
        }
        let mut seen = rustc_hash::FxHashMap::<&str, usize>::default();
        for (index, &(argument, name)) in arguments.iter().enumerate() {
            let Some(name) = name else {
                let message = format!("parameter {} of `{}` has no name", index + 1, owner.name());
                self.diagnostics
                    .error(code::INVALID_NAME, within, message)
                    .help("write it after the type, as in `\"int64_t\":$width`");
                parameters.are_incomplete = true;
                continue;
            };
            let earlier = seen.entry(name).and_modify(|count| *count += 1).or_default();
            let span = self.places.words(within, &format!("${name}")).nth(*earlier);
            let span = span.unwrap_or(owner.span());
            let item =
                Item { name: name.to_owned(), rust: names::snake(name), span, ..Item::default() };
            let parameter = self.parameter(owner, argument, item, &mut parameters.untested);
            parameters.list.push(parameter);
        }
        self.borrow_self_type(&arguments, &mut parameters.list);
        parameters
    }

    /// A self type may default to `$value.getType()`, which a hook could not see.
    fn borrow_self_type(&self, arguments: &[(Argument<'a>, Option<&str>)], list: &mut [Parameter]) {
        let lender = arguments.iter().find_map(|(argument, _)| {
            let def = argument.def().filter(|def| def.is_a("AttributeSelfTypeParameter"))?;
            let name = def.text("defaultValue").trim().strip_prefix('$')?;
            let name = name.strip_suffix(".getType()")?;
            list.iter().position(|each| {
                each.item.name == name && self.kind_of(&each.ty) == Some(Kind::Attribute)
            })
        });
        let any = ValueType::Any(Kind::Type);
        let own = list.iter_mut().find(|each| each.is_self_type && *each.ty.present() == any);
        if let (Some(lender), Some(own)) = (lender, own) {
            (own.ty, own.default) = (any, Some(Value::TypeOf(lender)));
        }
    }

    fn parameter(
        &mut self,
        owner: Def<'a>,
        argument: Argument<'a>,
        item: Item,
        untested: &mut Vec<(Span, String)>,
    ) -> Parameter {
        let mut parameter = Parameter::new(item, ValueType::Opaque);
        let Some(cpp_type) = argument.cpp_type() else {
            let message = format!(
                "`{}` is neither a C++ type, a parameter class nor a constraint",
                parameter.item.name
            );
            self.diagnostics.error(code::INVALID_PARAMETER, parameter.span(), message);
            return parameter;
        };
        let def = argument.def();
        let text = |field: &str| def.map_or("", |def| def.text(field));
        // The summary of an `EnumParameter` only repeats its type.
        if !def.is_some_and(|def| def.is_a("EnumParameter")) {
            parameter.item.docs = text("summary").trim().to_owned();
        }
        parameter.is_self_type = def.is_some_and(|def| def.is_a("AttributeSelfTypeParameter"));
        let known = self.chosen_types.len();
        // Whatever its class is called, a self type is a type.
        let is_any_type =
            parameter.is_self_type && self.is_unknown_class(cpp_type, owner.namespace());
        let ty = self.parameter_type(if is_any_type { "::mlir::Type" } else { cpp_type }, owner);
        parameter.ty = ty.unwrap_or(ValueType::Opaque);
        self.report_chosen_types(known, &parameter, owner);
        parameter.notation =
            self.notation(&parameter.ty, cpp_type, [text("parser"), text("printer")], owner);
        if self.no_hooks
            && (parameter.notation == Notation::Hook || *parameter.ty.leaf() == ValueType::Opaque)
        {
            (parameter.ty, parameter.notation) = match parameter.ty {
                ValueType::List(_) if parameter.notation != Notation::Hook => {
                    (parameter.ty, Notation::Usual)
                }
                _ => (ValueType::Opaque, Notation::Usual),
            };
        }
        if (&parameter.ty, parameter.notation) == (&ValueType::Any(Kind::Type), Notation::Usual)
            && self.scope.heir_of(cpp_type, owner.namespace()).is_some()
        {
            parameter.notation = Notation::InDialect;
        }
        if parameter.is_self_type && self.kind_of(&parameter.ty) != Some(Kind::Type) {
            let message = format!("the self type `{}` must be an MLIR type", parameter.item.name);
            self.diagnostics.error(code::INVALID_PARAMETER, parameter.span(), message);
        }
        if !text("defaultValue").trim().is_empty() {
            let is_empty = [cpp_type, text("cppStorageType")]
                .iter()
                .any(|ty| is_empty_value(text("defaultValue"), ty));
            let expression = (!is_empty).then(|| text("defaultValue"));
            self.set_default(&mut parameter, expression, cpp_type, owner);
        } else if def.is_some_and(|def| def.bit("isOptional")) {
            self.set_default(&mut parameter, None, cpp_type, owner);
        }
        let is_tested = self.constrain(&mut parameter, def, cpp_type, owner);
        if !is_tested || is_any_type && parameter.constraint.is_none() {
            untested
                .push((parameter.span(), format!("the constraint on `{}`", parameter.item.name)));
        }
        parameter
    }

    /// As `Dialects::kind_of`, for a definition that may still be in the queue.
    pub(super) fn kind_of(&self, ty: &ValueType) -> Option<Kind> {
        match ty {
            ValueType::Definition(id) => Some(self.queue[id.0].kind()),
            _ => self.model.kind_of(ty),
        }
    }

    /// Warns of the types that were left to the hooks since there were `known` of them. Each may be
    /// a misspelling.
    fn report_chosen_types(&mut self, known: usize, parameter: &Parameter, owner: Def<'a>) {
        for (unknown, chosen) in &self.chosen_types[known..] {
            let (name, candidates) =
                (&parameter.item.name, self.scope.class_names().chain(types::known_names()));
            let message =
                format!("no Rust type is known for `{unknown}`, the C++ type of `{name}`");
            self.diagnostics
                .lint(code::UNMAPPED_TYPE, parameter.span(), message)
                .note(format!("the definition's hooks choose one, with `type {chosen} = …;`"))
                .help(format!("to choose for all, pass `--map-type '{unknown}=crate::YourType'`"))
                .suggest(cpp::last_segment(unknown), candidates)
                .within(self.places.statement(owner));
        }
    }

    fn notation(
        &self,
        ty: &ValueType,
        cpp_type: &str,
        [parser, printer]: [&str; 2],
        owner: Def<'a>,
    ) -> Notation {
        let is_string = *ty.leaf() == ValueType::String;
        let prints_string = upstream::QUOTING_PRINTERS.iter().any(|code| printer.contains(code));
        let is_enums_own = matches!(self.scope.find(cpp_type, owner.namespace()),
            Some(Named::Enum(def)) if [def.text("parameterParser"), def.text("parameterPrinter")] == [parser, printer]);
        match (parser, printer) {
            _ if matches!(ty.leaf(), ValueType::Pair(_)) => Notation::Hook,
            ("", "") if is_string => Notation::UnquotedInCpp,
            ("", "") if matches!(ty, ValueType::Optional(inner) if **inner == ValueType::Bool) => {
                Notation::Digit
            }
            ("", "") => Notation::Usual,
            ("", _) if is_string && prints_string => Notation::Usual,
            _ if is_enums_own => Notation::Keywords,
            _ => Notation::Hook,
        }
    }

    /// `expression` is `None` for the type's default constructor.
    fn set_default(
        &mut self,
        parameter: &mut Parameter,
        expression: Option<&str>,
        cpp_type: &str,
        owner: Def<'a>,
    ) {
        let value = match expression {
            None => self.zero(&parameter.ty),
            Some(text) => self.evaluate(text, &parameter.ty, owner.text("extraClassDeclaration")),
        };
        let value = match (&parameter.ty, self.scope.find(cpp_type, owner.namespace())) {
            (ValueType::Rust(path), Some(Named::Enum(of))) if value.is_none() => {
                self.mapped_case(of, path, expression)
            }
            _ => value,
        };
        if let Some(text) = expression {
            self.check_default(parameter, text, value.as_ref());
        }
        let is_hook = expression.is_some() && !self.no_hooks;
        parameter.default =
            Some(value.unwrap_or(if is_hook { Value::Hook } else { Value::Absent }));
        if parameter.default == Some(Value::Absent) {
            parameter.ty = match std::mem::replace(&mut parameter.ty, ValueType::Opaque) {
                ty @ (ValueType::List(_) | ValueType::Optional(_)) => ty,
                ty @ (ValueType::Rust(_) | ValueType::Chosen(..))
                    if parameter.notation == Notation::Usual =>
                {
                    ValueType::Optional(Box::new(ty))
                }
                ty => ValueType::Nullable(Box::new(ty)),
            };
        }
    }

    /// Reports a default that is plainly no value of its type.
    fn check_default(&mut self, parameter: &Parameter, text: &str, value: Option<&Value>) {
        let text = text.trim();
        let (span, name) = (parameter.span(), &parameter.item.name);
        let is_literal = cpp::string(text).is_some() || cpp::float(text).is_some();
        let why = match (parameter.ty.present(), value) {
            (ValueType::Integer(ty), Some(Value::Integer(value)))
                if !ty.range().contains(value) =>
            {
                format!("does not fit `{}`", ty.name())
            }
            (_, Some(_)) => return,
            (ValueType::Bool | ValueType::Integer(_) | ValueType::Float | ValueType::String, _)
                if is_literal =>
            {
                "is no value of its type".to_owned()
            }
            (ValueType::Enum(id), _) => {
                let each = &self.model[*id];
                let case = cpp::last_segment(text);
                let names_case = text.ends_with(&format!("{}::{case}", each.item.name));
                if names_case && crate::model::is_keyword(case) && !text.contains('|') {
                    let message = format!(
                        "the default of `{name}` is `{case}`, which is no case of `{}`",
                        each.item.name
                    );
                    let cases = each.cases.iter().map(|case| case.item.name.as_str());
                    self.diagnostics
                        .error(code::INVALID_PARAMETER, span, message)
                        .suggest(case, cases);
                }
                return;
            }
            _ => return,
        };
        self.diagnostics.error(
            code::INVALID_PARAMETER,
            span,
            format!("the default of `{name}`, `{text}`, {why}"),
        );
    }

    /// Gives the parameter a constraint for what its Rust type does not guarantee. Returns `false`
    /// if some part of the constraint is left that only C++ can check.
    fn constrain(
        &mut self,
        parameter: &mut Parameter,
        def: Option<Def<'a>>,
        cpp_type: &str,
        owner: Def<'a>,
    ) -> bool {
        let ty = parameter.ty.leaf();
        let own = def.filter(|def| {
            def.is_a("Constraint") && !def.is_a("AttrOrTypeDef") && !def.is_a("Interface")
        });
        let Some(kind) = self.kind_of(ty) else {
            return own.is_none() || !matches!(ty, ValueType::Opaque | ValueType::Chosen(..));
        };
        let class = cpp::template(cpp_type)
            .and_then(|(_, inner)| inner.first().copied())
            .unwrap_or(cpp_type);
        if let (ValueType::Builtin(..), Some(Named::EnumAsInteger(of))) =
            (ty, self.scope.find(class, owner.namespace()))
        {
            let id = self.enum_id(of);
            let Enum { item, width, .. } = &self.model[id];
            let summary = format!("an `i{width}` that is a value of `{}`", item.name);
            parameter.constraint = Some(Constraint { summary, condition: Condition::CaseOf(id) });
            return true;
        }
        let (summary, bounds) = match own {
            Some(def) => (def.text("summary").to_owned(), self.constraint(def, kind)),
            None => match self
                .is_a_class(class, owner.namespace(), kind)
                .filter(|_| matches!(ty, ValueType::Any(_)))
            {
                Some(condition) => {
                    (format!("a `{}`", cpp::last_segment(class)), Bounds::from(condition))
                }
                None => match self.derived_from(class, owner.namespace()) {
                    Some(heirs) => (format!("a `{}`", cpp::last_segment(class)), heirs),
                    None => return true,
                },
            },
        };
        let is_implied = match (&bounds.necessary, ty) {
            (Condition::IsA(class), _) => class == ty,
            (Condition::HasInterface(name), ValueType::Implementing(id)) => {
                *name == self.model[*id].item.name
            }
            (condition, _) => *condition == Condition::ALWAYS,
        };
        if !is_implied {
            let mut condition = bounds.necessary.clone();
            if matches!(ty, ValueType::Any(_)) {
                condition = or_unregistered(condition, kind);
            }
            parameter.constraint = Some(Constraint { summary, condition });
        }
        bounds.is_exact()
    }
}
