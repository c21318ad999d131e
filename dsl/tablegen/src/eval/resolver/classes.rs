//! Derives records from classes, and makes the record of a `Class<…>` that stands as a value.
//!
//! Arguments are a list of values: first those by position, then those of the kind `Named`.

use super::Resolver;
use super::substitution::Binding;
use crate::diagnostic::catalog::language;
use crate::eval::budget::MAX_SUPERCLASSES;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Id, Kind, Parameter, Place, RecordId, Store, Type, Values};
use crate::source::Span;

/// The value among `arguments` for the parameter at `position`.
#[inline]
pub(crate) fn argument(
    values: &Values,
    arguments: &[Id],
    position: usize,
    parameter: &Parameter,
) -> Option<Id> {
    let is_named = |&argument: &Id| values.kind(argument) == Kind::Named;
    if position < arguments.len() && !is_named(&arguments[position]) {
        return Some(arguments[position]);
    }
    let mut named = arguments.iter().rev().copied().take_while(is_named);
    named
        .find(|&it| values.node(it).detail == parameter.full_name.0)
        .map(|it| values.operands(it)[0])
}

/// A binding for each parameter of a class or multiclass, from its argument or its default.
pub(super) fn bindings_for(store: &Store, template: RecordId, arguments: &[Id]) -> Vec<Binding> {
    let parameters = store.record(template).parameters();
    // Most callers add one for `NAME`.
    let mut bindings = Vec::with_capacity(parameters.len() + 1);
    for (position, parameter) in parameters.iter().enumerate() {
        let given = argument(&store.values, arguments, position, parameter);
        bindings.push(Binding::new(parameter.full_name, given.unwrap_or(parameter.default)));
    }
    bindings
}

impl Resolver {
    /// Makes a record derive from a class. `at` is where the class and its arguments stand.
    pub(crate) fn derive(
        &mut self,
        id: RecordId,
        class: RecordId,
        arguments: &[Id],
        at: Span,
    ) -> Outcome<()> {
        self.refuse_repeated_parent(id, class).at(at)?;
        let record = self.calc.store.record(id);
        let name = match &record.template {
            Some(template) => self.calc.variable(template.name_parameter, Type::STRING),
            None => record.name,
        };
        let mut bindings = bindings_for(&self.calc.store, class, arguments);
        bindings.push(Binding::new(self.calc.store.template(class).name_parameter, name));
        self.calc.store.add_parent(id, class);
        let inherited = self.inherit_fields(id, class);
        inherited.and_then(|()| self.substitute(id, &bindings)).map_err(|fault| {
            fault.through(at, format!("while deriving from `{}`", self.calc.store.name(class)))
        })
    }

    fn refuse_repeated_parent(&mut self, id: RecordId, class: RecordId) -> Outcome<()> {
        let count = self.calc.store.ancestors(id).len() + self.calc.store.ancestors(class).len();
        self.calc.spend(count / 8)?;
        let store = &self.calc.store;
        let message = if id == class || store.ancestors(class).contains(&id) {
            format!("`{}` would derive from itself", store.name(id))
        } else if store.ancestors(id).contains(&class) {
            format!("`{}` derives from `{}` already", self.calc.record_name(id), store.name(class))
        } else if count >= MAX_SUPERCLASSES {
            let message = "this record has more than the limit of 65,536 superclasses";
            return Err(Fault::past_limit(message));
        } else {
            return Ok(());
        };
        Err(Fault::new(language::INHERITANCE, message))
    }

    /// `Class<…>` as a value. It becomes an anonymous record as soon as its arguments are known.
    pub(crate) fn instance(&mut self, class: RecordId, arguments: &[Id], at: Span) -> Outcome<Id> {
        let ty = self.calc.store.template(class).ty;
        let instance = self.calc.make(Kind::Instance, ty, class.0, arguments)?;
        let place = self.calc.store.place(at, Place::NONE);
        self.note_place(instance, place);
        if self.calc.store.values.instance_state(instance).1 == Id::UNSET {
            // Each argument is asked in turn. Asking the whole instance would fold its arguments,
            // and so make a second record.
            for &argument in arguments {
                if self.mentions(argument, None)? {
                    return Ok(instance);
                }
            }
        }
        self.instantiate(instance)
    }

    /// Equal instances are one value, which keeps the first place where it was written.
    pub(super) fn note_place(&mut self, instance: Id, place: Place) {
        let values = &mut self.calc.store.values;
        if values.instance_state(instance).0 == Place::NONE {
            values.set_instance_state(instance, place, Id::UNSET);
        }
    }

    /// The one record of a class with these arguments.
    pub(super) fn instantiate(&mut self, instance: Id) -> Outcome<Id> {
        let (place, known) = self.calc.store.values.instance_state(instance);
        if known != Id::UNSET {
            return Ok(known);
        }
        let class = RecordId(self.calc.store.values.node(instance).detail);
        let def =
            self.deeper(|this| this.make_instance(instance, class, place)).map_err(|fault| {
                let step = format!("in an instance of `{}`", self.calc.store.name(class));
                fault.through(self.calc.store.span(place), step)
            })?;
        self.calc.store.values.set_instance_state(instance, place, def);
        Ok(def)
    }

    fn make_instance(&mut self, instance: Id, class: RecordId, place: Place) -> Outcome<Id> {
        let name = self.anonymous_string(self.anonymous_count);
        self.anonymous_count += 1;
        let id = self.new_record(name, place)?;
        self.calc.store.record_mut(id).is_anonymous = true;
        self.inherit_fields(id, class)?;
        let store = &self.calc.store;
        self.substitute(id, &bindings_for(store, class, store.values.operands(instance)))?;
        self.calc.store.add_parent(id, class);

        let is_broken = self.calc.store.record(id).is_broken;
        self.resolve_own_fields(id, None).map_err(|fault| fault.unless(is_broken))?;
        self.define(id)?;
        self.run_checks(id).map_err(|fault| fault.unless(is_broken))?;
        Ok(self.calc.def_value(id))
    }
}
