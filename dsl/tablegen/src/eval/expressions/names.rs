//! What a name means where it stands.

use super::Expressions;
use super::scopes::Local;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Outcome};
use crate::eval::references::Meaning;
use crate::records::store::{Id, Kind, RecordId, Type};
use crate::syntax::ast::{Defvar, Word};

/// `what` is a noun with its article, such as "a class".
pub(crate) fn already_defined(what: &str, word: Word<'_>) -> Fault {
    let message = format!("there is already {what} named `{}`", word.text());
    Fault::new(language::REDEFINED, message).at(word)
}

impl Expressions {
    #[inline(always)]
    fn symbol(&self, name: Id) -> u32 {
        self.store().values.symbol(name)
    }

    pub(crate) fn is_bound_here(&self, name: Id) -> bool {
        self.scopes.is_bound_here(self.symbol(name))
    }

    fn is_own_field(&self, name: Id) -> bool {
        let record = self.scopes.record().map(|id| self.store().record(id));
        record.is_some_and(|record| record.layout.position(name).is_some())
    }

    /// The name of a new field or parameter.
    pub(crate) fn member_name(&mut self, word: Word<'_>) -> Outcome<Id> {
        let name = self.word(word);
        if name == self.name_word {
            let message = "`NAME` is reserved for the name of the record";
            return Err(Fault::new(language::REDEFINED, message).at(word));
        }
        Ok(name)
    }

    /// Adds a local variable to the innermost scope.
    pub(crate) fn bind(&mut self, word: Word<'_>, value: Id) {
        let name = self.word(word);
        self.add_local(Local { name, value, declaration: word.span(), is_operand: false });
    }

    /// Brings in the variable of a `!foreach`, `!filter` or `!foldl`, and gives its name.
    pub(super) fn bind_operand(&mut self, word: Word<'_>, ty: Type) -> Outcome<Id> {
        let name = self.word(word);
        let is_operand = |local: &Local| local.is_operand;
        if self.is_own_field(name) || self.scopes.local(self.symbol(name)).is_some_and(is_operand) {
            return Err(already_defined("a field or an operator's variable", word));
        }
        let value = self.resolver.calc.variable(name, ty);
        self.add_local(Local { name, value, declaration: word.span(), is_operand: true });
        Ok(name)
    }

    fn add_local(&mut self, local: Local) {
        // This gives the name a symbol if it has none.
        self.resolver.calc.store.symbol_mut(local.name);
        self.note(|references, _| {
            references.declare(local.declaration, Meaning::Variable(local.value))
        });
        self.scopes.bind(self.symbol(local.name), local);
    }

    /// Adds a top-level `defvar` or a `defset`.
    pub(crate) fn bind_global(&mut self, word: Word<'_>, value: Id) {
        let name = self.word(word);
        self.resolver.calc.store.symbol_mut(name).variable = Some(value);
        self.note(|references, _| {
            references.declare_global(name, word.span(), Meaning::Variable(value))
        });
    }

    pub(crate) fn is_global(&mut self, word: Word<'_>) -> bool {
        let name = self.word(word);
        let symbol = self.store().symbol(name);
        symbol.def.is_some() || symbol.variable.is_some()
    }

    pub(crate) fn defvar(&mut self, Defvar { name: word, value }: Defvar<'_>) -> Outcome<()> {
        let name = self.word(word);
        if self.is_bound_here(name) {
            return Err(already_defined("a variable", word));
        } else if self.is_own_field(name) {
            return Err(already_defined("a field", word));
        } else if self.scopes.is_at_top() && self.is_global(word) {
            return Err(already_defined("a record or variable", word));
        }
        let value = self.value(value, Type::UNKNOWN)?;
        if self.scopes.is_at_top() {
            self.bind_global(word, value)
        } else {
            self.bind(word, value)
        }
        Ok(())
    }

    /// A local variable, a field or a parameter. `name` is the interned `word`.
    pub(crate) fn in_scope(&mut self, name: Id, word: Word<'_>) -> Option<Id> {
        let symbol = self.symbol(name);
        for owner in self.scopes.owners_before(symbol) {
            if let Some(owner) = owner
                && let Some((variable, ty)) = self.member_in_scope(owner, name)
            {
                self.note(|references, store| {
                    references.use_member(store, word.span(), owner, name)
                });
                return Some(self.resolver.calc.variable(variable, ty));
            }
        }
        let &Local { value, declaration, .. } = self.scopes.local(symbol)?;
        self.note(|references, _| {
            references.add(word.span(), declaration, Meaning::Variable(value))
        });
        Some(value)
    }

    /// The variable that stands for a field or a parameter of `owner`, and its type.
    fn member_in_scope(&self, owner: RecordId, name: Id) -> Option<(Id, Type)> {
        let record = self.store().record(owner);
        if let Some(position) = record.layout.position(name) {
            return Some((name, record.layout.fields()[position].ty));
        }
        let template = record.template.as_ref()?;
        if name == self.name_word {
            return Some((template.name_parameter, Type::STRING));
        }
        template.parameters.iter().find(|it| it.name == name).map(|it| (it.full_name, it.ty))
    }

    /// A top-level `defvar` or a `defset`.
    pub(crate) fn global_variable(&mut self, name: Id, word: Word<'_>) -> Option<Id> {
        let value = self.store().symbol(name).variable?;
        self.note(|references, _| {
            references.use_global(name, word.span(), Meaning::Variable(value))
        });
        Some(value)
    }

    /// The value of a name, if it has one.
    pub(crate) fn find(&mut self, name: Id, word: Word<'_>) -> Option<Id> {
        if let Some(value) = self.in_scope(name, word) {
            return Some(value);
        }
        let Some(def) = self.store().symbol(name).def else {
            return self.global_variable(name, word);
        };
        self.note(|references, store| {
            references.use_record(store, word.span(), def, Meaning::Record)
        });
        Some(self.resolver.calc.def_value(def))
    }

    /// The value of a name, which must have one.
    pub(crate) fn lookup(&mut self, word: Word<'_>) -> Outcome<Id> {
        let name = self.word(word);
        if let Some(value) = self.find(name, word) {
            return Ok(value);
        }
        // A definition may name itself, and is looked up once it is complete.
        if let Some(id) = self.scopes.record()
            && self.scopes.multiclass().is_none()
            && self.store().record(id).template.is_none()
            && self.store().record(id).name == name
        {
            self.note(|references, store| {
                references.use_record(store, word.span(), id, Meaning::Record)
            });
            return self.resolver.calc.make(
                Kind::Cast,
                self.store().type_of_record(id),
                0,
                &[name],
            );
        }
        Err(self.unknown_value(name).at(word))
    }

    #[cold]
    fn unknown_value(&self, name: Id) -> Fault {
        let store = self.store();
        let text = |name| store.values.text(name);
        let owners = [self.scopes.record(), self.scopes.multiclass()];
        let members = owners.iter().flatten().flat_map(|&id| {
            let parameters = store.record(id).parameters().iter().map(|it| text(it.name));
            self.calc().field_names(id).chain(parameters)
        });
        let globals = store.symbols().filter(|(_, it)| it.def.is_some() || it.variable.is_some());
        let known = (self.scopes.locals().map(|local| text(local.name)))
            .chain(members)
            .chain(globals.map(|(name, _)| name));
        let message = format!("there is no variable, field or record named `{}`", text(name));
        let mut fault = self.calc().unknown(message, text(name), known);
        if store.symbol(name).class.is_some() {
            fault = fault.help(format!("it is a class; `{}<>` makes a record of it", text(name)));
        }
        let lacks_fields = owners.iter().flatten().any(|&id| store.record(id).lacks_fields);
        fault.for_lack_of(text(name)).unless(lacks_fields)
    }

    pub(crate) fn class_named(&mut self, word: Word<'_>) -> Outcome<RecordId> {
        let (name, text) = (self.word(word), word.text());
        let store = self.store();
        let Some(class) = store.symbol(name).class else {
            let known = store.classes.iter().map(|&class| store.name(class));
            let mut fault =
                self.calc().unknown(format!("there is no class named `{text}`"), text, known);
            if self.multiclasses.contains_key(&name) {
                fault = fault.help("it is a multiclass, which `defm` instantiates");
            } else if store.symbol(name).def.is_some() {
                fault = fault.help("it is a `def`, not a `class`");
            }
            return Err(fault.at(word).for_lack_of(text));
        };
        self.note(|references, store| {
            references.use_record(store, word.span(), class, Meaning::Class)
        });
        Ok(class)
    }

    pub(crate) fn multiclass_named(&mut self, word: Word<'_>) -> Outcome<RecordId> {
        let (name, text) = (self.word(word), word.text());
        let Some(&id) = self.multiclasses.get(&name) else {
            let known = self.multiclasses.keys().map(|&name| self.store().values.text(name));
            let message = format!("there is no multiclass named `{text}`");
            let mut fault = self.calc().unknown(message, text, known);
            if self.store().symbol(name).class.is_some() {
                fault = fault.help("it is a class, which `def` instantiates");
            }
            return Err(fault.at(word).for_lack_of(text));
        };
        self.note(|references, store| {
            references.use_record(store, word.span(), id, Meaning::Multiclass)
        });
        Ok(id)
    }
}
