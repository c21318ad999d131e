//! `def` and `class`: their names, parameters, parents and bodies.

use super::Statements;
use crate::eval::expressions::{Words, already_defined};
use crate::eval::fault::{Fault, Located, Outcome};
use crate::eval::references::Meaning;
use crate::eval::resolver::{Assignment, Entry};
use crate::records::store::{
    Field, Id, Kind, Parameter, Place, RecordId, Shape, Slot, Template, Type,
};
use crate::source::Span;
use crate::syntax::ast::{
    self, Binding, Block, Expr, ExprKind, List, Parent, Statement, StatementKind, Word,
};

/// What stands between a class's name and a parameter's in the parameter's full name.
const CLASS_SEPARATOR: &str = ":";

impl Statements<'_> {
    fn place(&mut self, span: Span) -> Place {
        self.exprs.resolver.calc.store.place(span, Place::NONE)
    }

    /// An error has cost the record fields, parameters or parents.
    fn mark_incomplete(&mut self, id: RecordId) {
        let record = self.record_mut(id);
        (record.is_broken, record.lacks_fields) = (true, true);
    }

    pub(super) fn def(&mut self, def: ast::Record<'_>, statement: Statement<'_>) -> Outcome<()> {
        let given = self.record_name(def.name)?;
        let name = given.unwrap_or_else(|| self.exprs.resolver.next_anonymous());
        if self.exprs.ty(name) != Type::STRING {
            let fault = self.exprs.calc().mismatch("a string as the record's name", name);
            return Err(fault.at(def.name.map_or(statement.span(), Expr::span)));
        }
        // llvm-tblgen places a record at the word that starts its name, or else at the keyword.
        let starts_with_word = |name: &Expr<'_>| {
            matches!(name.head().kind(), ExprKind::Name(_) | ExprKind::Instance(_))
        };
        let first = def.name.filter(|name| given.is_some() && starts_with_word(name));
        let place = self.place(first.map_or(statement.node(), Expr::node).first_span());
        let id = self.exprs.resolver.new_record(name, place)?;
        self.record_mut(id).is_anonymous = given.is_none();
        self.record_body(id, def.parents, def.body, statement);
        self.add_entry(Entry::Record(id))
    }

    /// The name of a `def` or `defm`, unless it is anonymous.
    pub(super) fn record_name(&mut self, written: Option<Expr<'_>>) -> Outcome<Option<Id>> {
        let Some(written) = written else {
            return Ok(None);
        };
        let name = self.exprs.value_where(written, Type::STRING, Words::AreText)?;
        let multiclass = self.exprs.scopes.multiclass();
        let outer_name = multiclass.map(|id| self.exprs.store().template(id).name_parameter);
        if name == Id::UNSET {
            Ok(None)
        } else if outer_name.is_some() && !self.exprs.resolver.mentions(name, outer_name)? {
            self.after_multiclass_name(name).map(Some)
        } else {
            Ok(Some(name))
        }
    }

    /// In a multiclass, `NAME # name`.
    pub(super) fn after_multiclass_name(&mut self, name: Id) -> Outcome<Id> {
        let Some(multiclass) = self.exprs.scopes.multiclass() else {
            return Ok(name);
        };
        let calc = &mut self.exprs.resolver.calc;
        let prefix = calc.variable(calc.store.template(multiclass).name_parameter, Type::STRING);
        calc.make(Kind::StrConcat, Type::STRING, 0, &[prefix, name])
    }

    pub(super) fn class(
        &mut self,
        class: ast::Template<'_>,
        statement: Statement<'_>,
    ) -> Outcome<()> {
        let name = self.exprs.word(class.name);
        if self.exprs.is_type_alias(name) {
            return Err(already_defined("a type", class.name));
        }
        let earlier = self.exprs.store().symbol(name).class;
        let id = match earlier {
            Some(id) => self.reopen_class(id, class.name)?,
            None => {
                let id = self.new_template(class.name, CLASS_SEPARATOR)?;
                let store = &mut self.exprs.resolver.calc.store;
                store.symbol_mut(name).class = Some(id);
                store.classes.push(id);
                id
            }
        };
        self.exprs.note(|references, _| references.declare(class.name.span(), Meaning::Class(id)));
        let scope = self.exprs.scopes.enter_record(id);
        self.declare_parameters(id, CLASS_SEPARATOR, class.parameters, statement);
        self.record_body(id, class.parents, class.body, statement);
        self.exprs.scopes.leave(scope);
        if earlier.is_some() {
            let calc = &mut self.exprs.resolver.calc;
            for parent in calc.store.parents(id).to_vec() {
                let work = calc.store.add_late_ancestor(id, parent);
                calc.spend(work)?;
            }
        }
        Ok(())
    }

    /// A class with nothing in it was only declared, and may be defined later.
    fn reopen_class(&mut self, id: RecordId, name: Word<'_>) -> Outcome<RecordId> {
        let (store, record) = (self.exprs.store(), self.exprs.store().record(id));
        if !record.slots.is_empty()
            || !record.parameters().is_empty()
            || !store.parents(id).is_empty()
        {
            return Err(
                already_defined("a class", name).related(store.span(record.place), "the first")
            );
        }
        self.record_mut(id).place = self.place(name.span());
        Ok(id)
    }

    /// A new class or multiclass. `separator` stands between its name and a parameter's.
    pub(super) fn new_template(&mut self, word: Word<'_>, separator: &str) -> Outcome<RecordId> {
        let (name, place) = (self.exprs.word(word), self.place(word.span()));
        let id = self.exprs.resolver.new_record(name, place)?;
        let name_parameter = self.exprs.string(&[word.text(), separator, "NAME"].concat());
        let ty = self.exprs.resolver.calc.store.record_type(vec![id]);
        let template = Template { parameters: Vec::new(), name_parameter, ty };
        self.record_mut(id).template = Some(Box::new(template));
        Ok(id)
    }

    pub(super) fn declare_parameters(
        &mut self,
        id: RecordId,
        separator: &str,
        parameters: List<'_, ast::Field<'_>>,
        statement: Statement<'_>,
    ) {
        for parameter in parameters {
            if !self.attempt(statement, |this| this.declare_parameter(id, separator, parameter)) {
                self.mark_incomplete(id);
            }
        }
    }

    fn declare_parameter(
        &mut self,
        id: RecordId,
        separator: &str,
        written: ast::Field<'_>,
    ) -> Outcome<()> {
        let exprs = &mut self.exprs;
        let (ty, name) = (exprs.type_of(written.ty)?, exprs.member_name(written.name)?);
        exprs.resolver.calc.spend(exprs.store().template(id).parameters.len())?;
        if exprs.store().template(id).parameters.iter().any(|each| each.name == name) {
            return Err(already_defined("a parameter", written.name));
        }
        let full_name =
            exprs.string(&[exprs.store().name(id), separator, written.name.text()].concat());
        let value = written.value.map_or(Ok(Id::UNSET), |value| exprs.value(value, ty))?;
        let calc = &mut exprs.resolver.calc;
        let default = calc.for_field(value, ty)?.ok_or_else(|| calc.wrong_type(ty, value));
        let default = default.at(written.value.map_or(written.name.span(), Expr::span))?;
        exprs.note(|references, _| references.declare(written.name.span(), Meaning::Parameter(ty)));
        let place = self.place(written.name.span());
        if let Some(template) = &mut self.record_mut(id).template {
            template.parameters.push(Parameter { name, full_name, ty, default, place });
        }
        Ok(())
    }

    /// The parents, the enclosing `let`s and the body, in that order. An error marks the record as
    /// broken, and the rest is still read.
    fn record_body(
        &mut self,
        id: RecordId,
        parents: List<'_, Parent<'_>>,
        body: Option<Block<'_>>,
        statement: Statement<'_>,
    ) {
        let scope = self.exprs.scopes.enter_record(id);
        for parent in parents {
            let has_derived = self.attempt(statement, |this| {
                let (class, arguments) = this.exprs.class_and_arguments(parent)?;
                this.exprs.resolver.derive(id, class, &arguments, parent.span())
            });
            if !has_derived {
                self.mark_incomplete(id);
            }
        }
        if !self.lets.is_empty() && !self.attempt(statement, |this| this.apply_lets(id)) {
            self.record_mut(id).is_broken = true;
        }
        for item in body.into_iter().flat_map(Block::statements) {
            let fields_before = self.exprs.store().record(id).slots.len();
            if !self.attempt(item, |this| this.body_item(id, item)) {
                use StatementKind::{Broken, Defvar, Field};
                let record = self.record_mut(id);
                record.is_broken = true;
                record.lacks_fields |= record.slots.len() == fields_before
                    && matches!(item.kind(), Field(_) | Defvar(_) | Broken(_));
            }
        }
        self.exprs.scopes.leave(scope);
    }

    fn body_item(&mut self, id: RecordId, item: Statement<'_>) -> Outcome<()> {
        match item.kind() {
            StatementKind::Field(field) => self.declare_field(id, field),
            StatementKind::SetField(binding) => {
                let assignment = self.assignment(binding, Some(id))?;
                self.exprs.resolver.assign(id, &assignment)
            }
            StatementKind::Defvar(defvar) => self.exprs.defvar(defvar),
            StatementKind::Check(check) => {
                let check = self.exprs.check(check)?;
                self.record_mut(id).checks.push(check);
                Ok(())
            }
            _ => Err(Fault::silent()),
        }
    }

    fn declare_field(&mut self, id: RecordId, written: ast::Field<'_>) -> Outcome<()> {
        let ast::Field { may_stay_open, name: word, .. } = written;
        let (ty, name) = (self.exprs.type_of(written.ty)?, self.exprs.member_name(word)?);
        if self.exprs.is_bound_here(name) {
            return Err(already_defined("a variable", word));
        }
        let value = self.exprs.resolver.calc.for_field(Id::UNSET, ty).at(word)?.unwrap_or_default();
        let slot = Slot { value, place: self.place(word.span()) };
        self.exprs.resolver.add_field(id, Field { name, ty, may_stay_open }, slot).at(word)?;
        self.exprs.note(|references, store| references.declare_field(store, word.span(), id, name));
        let Some(expr) = written.value else {
            return Ok(());
        };
        let (value, place) = (self.exprs.value(expr, ty)?, self.place(expr.span()));
        let assignment = Assignment {
            mode: ast::Mode::Replace,
            name,
            name_span: word.span(),
            bits: Vec::new(),
            value,
            place,
        };
        self.exprs.resolver.assign(id, &assignment)
    }

    /// Evaluates a `let` in the body of `record`, or one binding of a `let … in`.
    pub(super) fn assignment(
        &mut self,
        binding: Binding<'_>,
        record: Option<RecordId>,
    ) -> Outcome<Assignment> {
        let exprs = &mut self.exprs;
        let (name, name_span) = (exprs.word(binding.name), binding.name.span());
        let bits = exprs.bit_positions(binding.bits)?;
        let mut expected = Type::UNKNOWN;
        if let Some(id) = record {
            let position = exprs.resolver.field_position(id, name, name_span)?;
            exprs.note(|references, store| references.use_field(store, name_span, id, name));
            let store = &mut exprs.resolver.calc.store;
            expected = store.record(id).layout.fields()[position].ty;
            if !bits.is_empty() && matches!(store.types.shape(expected), Shape::Bits(_)) {
                expected = store.types.bits(bits.len() as u32);
            }
        }
        let value = exprs.value(binding.value, expected)?;
        Ok(Assignment {
            mode: binding.mode,
            name,
            name_span,
            bits,
            value,
            place: self.place(binding.value.span()),
        })
    }

    pub(super) fn apply_lets(&mut self, id: RecordId) -> Outcome<()> {
        let exprs = &mut self.exprs;
        exprs.resolver.calc.spend(self.lets.len())?;
        for each in &self.lets {
            exprs.note(|references, store| {
                references.use_field(store, each.name_span, id, each.name)
            });
            exprs.resolver.assign(id, each).map_err(|fault| exprs.calc().in_record(fault, id))?;
        }
        Ok(())
    }
}
