//! What a name means where it stands.

use super::Evaluator;
use super::fault::{Fault, Outcome};
use crate::diagnostic::catalog::language;
use crate::records::store::{Id, Kind, RecordId, Type};
use crate::syntax::Node;

struct Local {
    name: Id,
    value: Id,
    depth: u32,
    /// The variable of `!foreach`, `!filter` or `!foldl`.
    is_operand: bool,
    /// The entry of `Scopes::innermost` that this one hides.
    hidden: u32,
}

/// A record whose fields and parameters are in scope, and how deep its scope lies.
#[derive(Clone, Copy)]
struct Owner {
    id: RecordId,
    depth: u32,
}

/// The state to return to when a scope ends.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    locals: usize,
    depth: u32,
    record: Option<Owner>,
    multiclass: Option<Owner>,
}

pub(super) struct Scopes {
    locals: Vec<Local>,
    /// For each symbol, the position in `locals` plus one.
    innermost: Vec<u32>,
    depth: u32,
    record: Option<Owner>,
    multiclass: Option<Owner>,
    /// The string `NAME`.
    pub(super) name_word: Id,
}

impl Scopes {
    pub(super) fn new(name_word: Id) -> Self {
        let (locals, innermost) = Default::default();
        Self { locals, innermost, depth: 0, record: None, multiclass: None, name_word }
    }

    /// The class or definition whose text is being evaluated.
    #[inline]
    pub(super) fn record(&self) -> Option<RecordId> {
        self.record.map(|owner| owner.id)
    }

    pub(super) fn multiclass(&self) -> Option<RecordId> {
        self.multiclass.map(|owner| owner.id)
    }

    pub(super) fn mark(&self) -> Mark {
        let Self { depth, record, multiclass, .. } = *self;
        Mark { locals: self.locals.len(), depth, record, multiclass }
    }

    pub(super) fn enter(&mut self) -> Mark {
        let mark = self.mark();
        self.depth += 1;
        mark
    }

    pub(super) fn enter_record(&mut self, id: RecordId) -> Mark {
        let mark = self.enter();
        self.record = Some(Owner { id, depth: self.depth });
        mark
    }

    pub(super) fn enter_multiclass(&mut self, id: RecordId) -> Mark {
        let mark = self.enter();
        self.multiclass = Some(Owner { id, depth: self.depth });
        mark
    }

    /// In the body of an operator, TableGen looks at the record before its `defvar`s.
    pub(super) fn enter_operator(&mut self) -> Mark {
        match self.record() {
            Some(id) => self.enter_record(id),
            None => self.enter(),
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn leave(&mut self, mark: Mark) {
        while self.scopes.locals.len() > mark.locals
            && let Some(local) = self.scopes.locals.pop()
        {
            self.scopes.innermost[self.store.values.symbol(local.name) as usize] = local.hidden;
        }
        self.scopes.depth = mark.depth;
        self.scopes.record = mark.record;
        self.scopes.multiclass = mark.multiclass;
    }

    /// The interned text of a node of one word.
    #[inline]
    pub(super) fn word(&mut self, node: Node<'_>) -> Id {
        self.store.values.string(node.text())
    }

    pub(super) fn variable(&mut self, name: Id, ty: Type) -> Id {
        self.store.values.make(Kind::Variable, ty, name.0, &[])
    }

    pub(super) fn bind(&mut self, name: Id, value: Id) {
        self.push_local(name, value, false);
    }

    fn push_local(&mut self, name: Id, value: Id, is_operand: bool) {
        self.store.symbol_mut(name);
        let symbol = self.store.values.symbol(name) as usize;
        let scopes = &mut self.scopes;
        if scopes.innermost.len() <= symbol {
            scopes.innermost.resize(symbol + 1, 0);
        }
        let hidden = scopes.innermost[symbol];
        scopes.locals.push(Local { name, value, depth: scopes.depth, is_operand, hidden });
        scopes.innermost[symbol] = scopes.locals.len() as u32;
    }

    #[inline]
    fn local(&self, name: Id) -> Option<&Local> {
        match self.scopes.innermost.get(self.store.values.symbol(name) as usize) {
            None | Some(0) => None,
            Some(&next) => Some(&self.scopes.locals[next as usize - 1]),
        }
    }

    pub(super) fn is_bound_here(&self, name: Id) -> bool {
        self.local(name).is_some_and(|local| local.depth == self.scopes.depth)
    }

    fn is_own_field(&self, name: Id) -> bool {
        self.scopes.record().is_some_and(|it| self.store.record(it).layout.position(name).is_some())
    }

    pub(super) fn already_defined(&self, what: &str, name: Node<'_>) -> Fault {
        let message = format!("there is already {what} named `{}`", name.text());
        Fault::new(language::REDEFINED, message).at(name.span())
    }

    /// Brings in the variable of `!foreach`, `!filter` or `!foldl`.
    pub(super) fn bind_operand(&mut self, node: Node<'_>, ty: Type) -> Outcome<Id> {
        let name = self.word(node);
        if self.is_own_field(name) || self.local(name).is_some_and(|local| local.is_operand) {
            return Err(self.already_defined("a field or an operator's variable", node));
        }
        let variable = self.variable(name, ty);
        self.push_local(name, variable, true);
        Ok(name)
    }

    pub(super) fn defvar(&mut self, statement: Node<'_>) -> Outcome<()> {
        let mut parts = statement.children();
        let node = parts.required();
        let name = self.word(node);
        if self.is_bound_here(name) {
            return Err(self.already_defined("a variable", node));
        } else if self.is_own_field(name) {
            return Err(self.already_defined("a field", node));
        } else if self.scopes.depth == 0 && self.global(name).is_some() {
            return Err(self.already_defined("a record or variable", node));
        }
        let value = self.value(parts.required(), Type::UNKNOWN)?;
        if self.scopes.depth == 0 {
            self.store.symbol_mut(name).variable = Some(value);
        } else {
            self.bind(name, value);
        }
        Ok(())
    }

    /// A local variable, a field or a parameter.
    pub(super) fn in_scope(&mut self, name: Id) -> Option<Id> {
        let local =
            self.local(name).map(|it| (it.value, if it.is_operand { u32::MAX } else { it.depth }));
        for owner in [self.scopes.record, self.scopes.multiclass] {
            if let Some(owner) = owner
                && local.is_none_or(|(_, depth)| depth < owner.depth)
                && let Some((name, ty)) = self.member_in_scope(owner.id, name)
            {
                return Some(self.variable(name, ty));
            }
        }
        local.map(|(value, _)| value)
    }

    fn member_in_scope(&self, owner: RecordId, name: Id) -> Option<(Id, Type)> {
        let record = self.store.record(owner);
        if let Some(position) = record.layout.position(name) {
            return Some((name, record.layout.fields()[position].ty));
        }
        let template = record.template.as_ref()?;
        if name == self.scopes.name_word {
            return Some((template.name_parameter, Type::STRING));
        }
        template.parameters.iter().find(|it| it.name == name).map(|it| (it.full_name, it.ty))
    }

    /// A definition, a top-level `defvar` or a `defset`.
    pub(super) fn global(&mut self, name: Id) -> Option<Id> {
        let symbol = *self.store.symbol(name);
        match symbol.def {
            Some(def) => Some(self.def_value(def)),
            None => symbol.variable,
        }
    }

    /// The value of a name.
    pub(super) fn lookup(&mut self, name: Id) -> Outcome<Id> {
        if let Some(value) = self.in_scope(name).or_else(|| self.global(name)) {
            return Ok(value);
        }
        // A definition may name itself, and is looked up once it is complete.
        if let Some(id) = self.scopes.record()
            && self.scopes.multiclass.is_none()
            && self.store.record(id).template.is_none()
            && self.store.record(id).name == name
        {
            return self.make(Kind::Cast, self.store.type_of_record(id), 0, &[name]);
        }
        Err(self.unknown_value(name))
    }

    #[cold]
    fn unknown_value(&self, name: Id) -> Fault {
        let text = |name| self.store.values.text(name);
        let owners = [self.scopes.record(), self.scopes.multiclass()];
        let members = owners.iter().flatten().flat_map(|&id| {
            let parameters = self.store.record(id).parameters().iter().map(|it| text(it.name));
            self.field_names(id).chain(parameters)
        });
        let globals =
            self.store.symbols().filter(|(_, it)| it.def.is_some() || it.variable.is_some());
        let known = (self.scopes.locals.iter().map(|local| text(local.name)))
            .chain(members)
            .chain(globals.map(|(name, _)| name));
        let message = format!("there is no variable, field or record named `{}`", text(name));
        let mut fault = self.unknown(message, text(name), known);
        if self.store.symbol(name).class.is_some() {
            fault = fault.help(format!("it is a class; `{}<>` makes a record of it", text(name)));
        }
        let lacks_fields = owners.iter().flatten().any(|&id| self.store.record(id).lacks_fields);
        fault.unless(lacks_fields || self.excuses.covers(text(name)))
    }
}
