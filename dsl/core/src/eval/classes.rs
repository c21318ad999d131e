//! Classes: their parameters and arguments, deriving from them, and `Class<…>` as a value.

use super::Evaluator;
use super::fault::{Fault, Located, Outcome};
use super::limits::{MAX_SUPERCLASSES, past_limit};
use super::resolve::Binding;
use crate::diagnostic::catalog::language;
use crate::records::store::{Id, Kind, Parameter, Place, RecordId, Template, Type};
use crate::source::Span;
use crate::syntax::{Node, Rule};

/// Whether arguments take their parameters' types.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    ToParameters,
    /// llvm-tblgen neither checks nor converts what a multiclass gives its parents, and LLVM's own
    /// targets rely on that.
    AsWritten,
}

impl Evaluator<'_> {
    /// For a class or a multiclass.
    pub(super) fn template(&self, id: RecordId) -> &Template {
        static NONE: Template =
            Template { parameters: Vec::new(), name_parameter: Id::UNSET, ty: Type::ANY_RECORD };
        self.store.record(id).template.as_deref().unwrap_or(&NONE)
    }

    /// `separator` is what stands between its name and a parameter's.
    pub(super) fn new_template(&mut self, node: Node<'_>, separator: &str) -> Outcome<RecordId> {
        let (name, place) = (self.word(node), self.store.place(node.span(), Place::NONE));
        let id = self.new_record(name, place)?;
        let name_parameter = self.store.values.string(&[node.text(), separator, "NAME"].concat());
        let ty = self.store.record_type(vec![id]);
        let template = Template { parameters: Vec::new(), name_parameter, ty };
        self.store.record_mut(id).template = Some(Box::new(template));
        Ok(id)
    }

    pub(super) fn class_statement(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let node = parts.required();
        let name = self.word(node);
        if self.type_aliases.contains_key(&name) {
            return Err(self.already_defined("a type", node));
        }
        let earlier = self.store.symbol(name).class;
        let id = match earlier {
            // A class with nothing in it was only declared.
            Some(id) => {
                let record = self.store.record(id);
                let has_content = !record.slots.is_empty() || !record.parameters().is_empty();
                if has_content || !self.store.parents(id).is_empty() {
                    let first = self.store.span(record.place);
                    return Err(self.already_defined("a class", node).related(first, "the first"));
                }
                self.store.record_mut(id).place = self.store.place(node.span(), Place::NONE);
                id
            }
            None => {
                let id = self.new_template(node, ":")?;
                self.store.symbol_mut(name).class = Some(id);
                self.store.classes.push(id);
                id
            }
        };
        let scope = self.scopes.enter_record(id);
        self.declare_parameters(id, ":", parts.optional(Rule::parameters), statement);
        self.record_body(id, parts, statement);
        self.leave(scope);
        if earlier.is_some() {
            for parent in self.store.parents(id).to_vec() {
                let work = self.store.add_late_ancestor(id, parent);
                self.spend(work)?;
            }
        }
        Ok(())
    }

    pub(super) fn declare_parameters(
        &mut self,
        id: RecordId,
        separator: &str,
        parameters: Option<Node<'_>>,
        statement: Node<'_>,
    ) {
        for declaration in parameters.into_iter().flat_map(Node::children) {
            if !self.attempt(statement, |this| this.declare_parameter(id, separator, declaration)) {
                self.mark_incomplete(id);
            }
        }
    }

    fn declare_parameter(&mut self, id: RecordId, separator: &str, node: Node<'_>) -> Outcome<()> {
        let mut parts = node.children();
        parts.optional(Rule::open);
        let ty = self.type_of(parts.required())?;
        let word = parts.required();
        let name = self.declared_name(word)?;
        self.spend(self.template(id).parameters.len())?;
        if self.template(id).parameters.iter().any(|each| each.name == name) {
            return Err(self.already_defined("a parameter", word));
        }
        let full_name = [self.store.name(id), separator, word.text()].concat();
        let full_name = self.store.values.string(&full_name);
        let (value, node) = match parts.next() {
            Some(node) => (self.value(node, ty)?, node),
            None => (Id::UNSET, word),
        };
        let default =
            self.for_field(value, ty)?.ok_or_else(|| self.wrong_type(ty, value)).at(node)?;
        let place = self.store.place(word.span(), Place::NONE);
        if let Some(template) = &mut self.store.record_mut(id).template {
            template.parameters.push(Parameter { name, full_name, ty, default, place });
        }
        Ok(())
    }

    pub(super) fn class_named(&mut self, node: Node<'_>) -> Outcome<RecordId> {
        let name = self.word(node);
        self.store.symbol(name).class.ok_or_else(|| {
            let text = node.text();
            let known = self.store.classes.iter().map(|&class| self.store.name(class));
            let mut fault = self.unknown(format!("there is no class named `{text}`"), text, known);
            if self.multiclasses.contains_key(&name) {
                fault = fault.help("it is a multiclass, which `defm` instantiates");
            } else if self.store.symbol(name).def.is_some() {
                fault = fault.help("it is a `def`, not a `class`");
            }
            fault.at(node.span()).unless(self.excuses.covers(text))
        })
    }

    /// Gathers the arguments of a class or multiclass: those by position, then `Named` ones.
    /// `parent` is the name with them.
    pub(super) fn gather_arguments(
        &mut self,
        id: RecordId,
        parent: Node<'_>,
        fit: Fit,
    ) -> Outcome<()> {
        let base = self.operands.len();
        let mut arguments = parent.children();
        arguments.required();
        let mut has_named = false;
        for (position, mut node) in arguments.enumerate() {
            let is_named = matches!(node.rule(), Rule::named);
            let parameter = if is_named {
                let mut parts = node.children();
                let parameter = self.named_parameter(id, parts.required(), base)?;
                node = parts.required();
                parameter
            } else if has_named {
                let message = "an argument without a name cannot follow one with a name";
                return Err(Fault::new(language::ARGUMENTS, message).at(node.span()));
            } else {
                let parameter = self.template(id).parameters.get(position).copied();
                parameter.ok_or_else(|| self.too_many_arguments(id)).at(node)?
            };
            has_named |= is_named;
            let value = self.value(node, parameter.ty)?;
            let fitted = match fit {
                _ if is_named && value == Id::UNSET => None,
                Fit::ToParameters => self.coerce(value, parameter.ty)?,
                Fit::AsWritten => Some(value),
            };
            let Some(mut value) = fitted else {
                let fault = self.wrong_type(parameter.ty, value).at(node.span());
                return Err(fault.related(self.store.span(parameter.place), "the parameter"));
            };
            if is_named {
                value = self.make(Kind::Named, parameter.ty, parameter.full_name.0, &[value])?;
            }
            self.operands.push(value);
        }
        self.require_arguments(id, base).at(parent)
    }

    fn named_parameter(&mut self, id: RecordId, word: Node<'_>, base: usize) -> Outcome<Parameter> {
        let name = match word.rule() {
            Rule::text => self.value(word, Type::STRING)?,
            _ => self.word(word),
        };
        let text = self.store.values.text(name);
        let parameters = &self.template(id).parameters;
        let Some(position) = parameters.iter().position(|each| each.name == name) else {
            let message = format!("`{}` has no parameter `{text}`", self.store.name(id));
            let known = parameters.iter().map(|each| self.store.values.text(each.name));
            let fault = self.unknown(message, text, known).at(word.span());
            return Err(fault.unless(self.store.record(id).lacks_fields));
        };
        if self.argument(&self.operands[base..], position, &parameters[position]).is_some() {
            let message = format!("`{text}` is given twice");
            return Err(Fault::new(language::ARGUMENTS, message).at(word.span()));
        }
        Ok(parameters[position])
    }

    #[cold]
    fn too_many_arguments(&self, id: RecordId) -> Fault {
        let record = self.store.record(id);
        let takes = match record.parameters().len() {
            0 => "no arguments".to_owned(),
            1 => "only 1 argument".to_owned(),
            count => format!("only {count} arguments"),
        };
        Fault::new(language::ARGUMENTS, format!("`{}` takes {takes}", self.store.name(id)))
            .related(self.store.span(record.place), "defined here")
            .unless(record.lacks_fields)
    }

    /// The value among `arguments` for the parameter at `position`.
    #[inline]
    fn argument(&self, arguments: &[Id], position: usize, parameter: &Parameter) -> Option<Id> {
        let values = &self.store.values;
        if position < arguments.len() && !matches!(values.kind(arguments[position]), Kind::Named) {
            return Some(arguments[position]);
        }
        let named =
            arguments.iter().rev().take_while(|&&it| matches!(values.kind(it), Kind::Named));
        named
            .copied()
            .find(|&it| values.node(it).detail == parameter.full_name.0)
            .map(|it| values.operands(it)[0])
    }

    fn require_arguments(&self, id: RecordId, base: usize) -> Outcome<()> {
        for (position, parameter) in self.template(id).parameters.iter().enumerate() {
            if self.argument(&self.operands[base..], position, parameter).is_none()
                && self.is_no_default(parameter.default)
            {
                let (class, name) = (self.store.name(id), self.store.values.text(parameter.name));
                let message = format!("`{class}` needs an argument for `{name}`");
                let why = match self.store.values.node(parameter.default).is_concrete {
                    true => "it has no default",
                    false => {
                        "TableGen takes no default that holds `?`, `!foldl`, `!isa`, `!exists` or `!instances`"
                    }
                };
                return Err(Fault::new(language::ARGUMENTS, message)
                    .related(self.store.span(parameter.place), why)
                    .unless(self.store.record(id).lacks_fields));
            }
        }
        Ok(())
    }

    /// Whether llvm-tblgen takes this default for none at all: `?`, a few operators that are still
    /// unresolved, and a list, `!cond` or operator of three operands that holds such a value.
    fn is_no_default(&self, value: Id) -> bool {
        use Kind::*;
        match self.store.values.kind(value) {
            Unset | Foldl | IsA | Exists | Instances => true,
            Bits | List | Cond | If | MakeDag | Subst | Substr | Find | Range | Foreach
            | Filter | SetDagArg | SetDagName => {
                self.store.values.operands(value).iter().any(|&part| self.is_no_default(part))
            }
            _ => false,
        }
    }

    /// Pushes a binding for each parameter, from the arguments gathered since `base` or its default.
    pub(super) fn bind_arguments(&mut self, id: RecordId, base: usize) {
        for (position, parameter) in self.store.record(id).parameters().iter().enumerate() {
            let given = self.argument(&self.operands[base..], position, parameter);
            self.bindings
                .push(Binding::new(parameter.full_name, given.unwrap_or(parameter.default)));
        }
    }

    /// Evaluates `Class<…>` after a colon, and leaves its arguments gathered.
    pub(super) fn parent(&mut self, node: Node<'_>) -> Outcome<RecordId> {
        let class = self.class_named(node.first_child())?;
        self.gather_arguments(class, node, Fit::ToParameters)?;
        Ok(class)
    }

    /// Makes a record derive from a class, with the arguments gathered since `base`.
    pub(super) fn derive(
        &mut self,
        id: RecordId,
        class: RecordId,
        base: usize,
        at: Span,
    ) -> Outcome<()> {
        self.refuse_repeated_parent(id, class).map_err(|fault| fault.at(at))?;
        let start = self.bindings.len();
        self.bind_arguments(class, base);
        let record = self.store.record(id);
        let name = match &record.template {
            Some(template) => self.variable(template.name_parameter, Type::STRING),
            None => record.name,
        };
        self.bindings.push(Binding::new(self.template(class).name_parameter, name));
        self.store.add_parent(id, class);
        let inherited = self.inherit_fields(id, class);
        inherited.and_then(|()| self.substitute(id, start)).map_err(|fault| {
            fault.through(at, format!("while deriving from `{}`", self.store.name(class)))
        })
    }

    fn refuse_repeated_parent(&mut self, id: RecordId, class: RecordId) -> Outcome<()> {
        let count = self.store.ancestors(id).len() + self.store.ancestors(class).len();
        self.spend(count / 8)?;
        let message = if id == class || self.store.ancestors(class).contains(&id) {
            format!("`{}` would derive from itself", self.store.name(id))
        } else if self.store.ancestors(id).contains(&class) {
            format!("`{}` derives from `{}` already", self.record_name(id), self.store.name(class))
        } else if count >= MAX_SUPERCLASSES {
            return Err(past_limit("this record has more than the limit of 65,536 superclasses"));
        } else {
            return Ok(());
        };
        Err(Fault::new(language::INHERITANCE, message))
    }

    /// `Class<…>` as a value: an anonymous record, as soon as the arguments are known.
    pub(super) fn instance(&mut self, node: Node<'_>) -> Outcome<Id> {
        let base = self.operands.len();
        let class = self.parent(node)?;
        let place = self.store.place(node.first_span(), Place::NONE);
        let instance = self.gathered_instance(class, self.template(class).ty, place, base)?;
        if self.store.values.instance_state(instance).1 == Id::UNSET {
            // Asking the instance as a whole would make a second record where an argument folds.
            let node = *self.store.values.node(instance);
            for position in node.start..node.start + node.len {
                if self.mentions(self.store.values.operand_at(position), None)? {
                    return Ok(instance);
                }
            }
        }
        self.instantiate(instance)
    }

    pub(super) fn gathered_instance(
        &mut self,
        class: RecordId,
        ty: Type,
        place: Place,
        base: usize,
    ) -> Outcome<Id> {
        let instance = self.make_gathered(Kind::Instance, ty, class.0, base)?;
        if self.store.values.instance_state(instance).0 == Place::NONE {
            self.store.values.set_instance_state(instance, place, Id::UNSET);
        }
        Ok(instance)
    }

    /// The one record of a class with these arguments.
    pub(super) fn instantiate(&mut self, instance: Id) -> Outcome<Id> {
        let (place, known) = self.store.values.instance_state(instance);
        if known != Id::UNSET {
            return Ok(known);
        }
        let class = RecordId(self.store.values.node(instance).detail);
        let def = self.make_instance(instance, class, place).map_err(|fault| {
            let step = format!("in an instance of `{}`", self.store.name(class));
            fault.through(self.store.span(place), step)
        })?;
        self.store.values.set_instance_state(instance, place, def);
        Ok(def)
    }

    fn make_instance(&mut self, instance: Id, class: RecordId, place: Place) -> Outcome<Id> {
        self.descend()?;
        let name = self.anonymous_string(self.anonymous_count);
        self.anonymous_count += 1;
        let id = self.new_record(name, place)?;
        self.store.record_mut(id).is_anonymous = true;
        self.inherit_fields(id, class)?;

        let (base, start) = (self.operands.len(), self.bindings.len());
        self.operands.extend_from_slice(self.store.values.operands(instance));
        self.bind_arguments(class, base);
        self.operands.truncate(base);
        self.substitute(id, start)?;
        self.store.add_parent(id, class);

        let is_broken = self.store.record(id).is_broken;
        self.resolve_own_fields(id, None).map_err(|fault| fault.unless(is_broken))?;
        self.define(id)?;
        self.run_checks(id).map_err(|fault| fault.unless(is_broken))?;
        self.budget.recursion -= 1;
        Ok(self.def_value(id))
    }
}
