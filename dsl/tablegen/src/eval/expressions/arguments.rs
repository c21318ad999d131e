//! The arguments that a class or a multiclass is given.

use super::Expressions;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::eval::resolver::argument;
use crate::records::store::{Id, Kind, Parameter, RecordId, Type, Values};
use crate::source::{Span, Spanned};
use crate::syntax::ast::{Argument, Expr, ExprKind, Parent};

/// Whether arguments take their parameters' types.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    ToParameters,
    /// LLVM 22 neither checks nor converts what a multiclass gives its parents, and its own targets
    /// rely on that. So a wrong type is a warning here, and an error where the value is used.
    AsWritten,
}

impl Expressions {
    /// The class that `Class<…>` names, and its arguments.
    pub(crate) fn class_and_arguments(
        &mut self,
        parent: Parent<'_>,
    ) -> Outcome<(RecordId, Vec<Id>)> {
        let class = self.class_named(parent.name())?;
        Ok((class, self.arguments(class, parent, Fit::ToParameters)?))
    }

    /// The arguments that `parent` gives to `template`: those by position, then `Named` ones.
    pub(crate) fn arguments(
        &mut self,
        template: RecordId,
        parent: Parent<'_>,
        fit: Fit,
    ) -> Outcome<Vec<Id>> {
        let mut arguments = Vec::with_capacity(self.store().template(template).parameters.len());
        let mut has_named = false;
        for Argument { name, value: written } in parent.arguments() {
            let parameter = match name {
                Some(name) => self.named_parameter(template, name, &arguments)?,
                None if has_named => {
                    let message = "an argument without a name cannot follow one with a name";
                    return Err(Fault::new(language::ARGUMENTS, message).at(written));
                }
                None => {
                    let parameter = self.store().template(template).parameters.get(arguments.len());
                    *parameter.ok_or_else(|| self.too_many_arguments(template).at(written))?
                }
            };
            has_named |= name.is_some();
            let value = self.value(written, parameter.ty)?;
            if matches!(fit, Fit::AsWritten) {
                self.warn_unless_fit(value, parameter, written.span())?;
            }
            let calc = &mut self.resolver.calc;
            let fitted = match fit {
                _ if name.is_some() && value == Id::UNSET => None,
                Fit::ToParameters => calc.coerce(value, parameter.ty)?,
                Fit::AsWritten => Some(value),
            };
            let Some(value) = fitted else {
                let fault = calc.wrong_type(parameter.ty, value).at(written);
                return Err(fault.related(calc.store.span(parameter.place), "the parameter"));
            };
            arguments.push(match name {
                Some(_) => calc.make(Kind::Named, parameter.ty, parameter.full_name.0, &[value])?,
                None => value,
            });
        }
        self.require_arguments(template, &arguments).at(parent)?;
        Ok(arguments)
    }

    fn warn_unless_fit(&mut self, value: Id, parameter: Parameter, span: Span) -> Outcome<()> {
        let calc = &mut self.resolver.calc;
        let fits = match calc.store.values.node(value).is_concrete {
            true => calc.convert(value, parameter.ty)?.is_some(),
            false => calc.store.converts(calc.store.values.ty(value), parameter.ty),
        };
        if !fits && let Some(message) = calc.wrong_type(parameter.ty, value).into_message() {
            self.resolver
                .warnings
                .push((language::PARENT_ARGUMENT, Spanned { value: message, span }));
        }
        Ok(())
    }

    fn named_parameter(
        &mut self,
        id: RecordId,
        written: Expr<'_>,
        earlier: &[Id],
    ) -> Outcome<Parameter> {
        let name = match written.kind() {
            ExprKind::Name(word) => self.word(word),
            _ => self.value(written, Type::STRING)?,
        };
        self.note(|references, store| references.use_parameter(store, written.span(), id, name));
        let store = self.store();
        let (text, parameters) = (store.values.text(name), &store.template(id).parameters);
        let Some(position) = parameters.iter().position(|each| each.name == name) else {
            let message = format!("`{}` has no parameter `{text}`", store.name(id));
            let known = parameters.iter().map(|each| store.values.text(each.name));
            let fault = self.calc().unknown(message, text, known).at(written);
            return Err(fault.unless(store.record(id).lacks_fields));
        };
        if argument(&store.values, earlier, position, &parameters[position]).is_some() {
            return Err(
                Fault::new(language::ARGUMENTS, format!("`{text}` is given twice")).at(written)
            );
        }
        Ok(parameters[position])
    }

    #[cold]
    fn too_many_arguments(&self, id: RecordId) -> Fault {
        let (store, record) = (self.store(), self.store().record(id));
        let takes = match record.parameters().len() {
            0 => "no arguments".to_owned(),
            1 => "only 1 argument".to_owned(),
            count => format!("only {count} arguments"),
        };
        Fault::new(language::ARGUMENTS, format!("`{}` takes {takes}", store.name(id)))
            .related(store.span(record.place), "defined here")
            .unless(record.lacks_fields)
    }

    fn require_arguments(&self, id: RecordId, arguments: &[Id]) -> Outcome<()> {
        let (store, values) = (self.store(), &self.store().values);
        for (position, parameter) in store.template(id).parameters.iter().enumerate() {
            if argument(values, arguments, position, parameter).is_none()
                && is_no_default(values, parameter.default)
            {
                let (class, name) = (store.name(id), values.text(parameter.name));
                let message = format!("`{class}` needs an argument for `{name}`");
                let why = match values.node(parameter.default).is_concrete {
                    true => "it has no default",
                    false => {
                        "TableGen takes no default that holds `?`, `!foldl`, `!isa`, `!exists` or `!instances`"
                    }
                };
                return Err(Fault::new(language::ARGUMENTS, message)
                    .related(store.span(parameter.place), why)
                    .unless(store.record(id).lacks_fields));
            }
        }
        Ok(())
    }
}

/// Whether llvm-tblgen takes this default for none at all: `?`, a few operators that are still
/// unresolved, and a list, `!cond` or operator of three operands that holds such a value.
fn is_no_default(values: &Values, value: Id) -> bool {
    use Kind::*;
    match values.kind(value) {
        Unset | Foldl | IsA | Exists | Instances => true,
        Bits | List | Cond | If | MakeDag | Subst | Substr | Find | Range | Foreach | Filter
        | SetDagArg | SetDagName => {
            values.operands(value).iter().any(|&part| is_no_default(values, part))
        }
        _ => false,
    }
}
