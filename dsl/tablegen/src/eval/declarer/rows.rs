//! Evaluates structs, functions, variables and `extend`s, which are the declarations with many
//! parts.

use super::spell::{Lone, Speller};
use crate::eval::declared::{Aggregate, AggregateField, Extend, Function, OwnValue, Variable};
use crate::eval::fault::Outcome;
use crate::source::{Span, Spanned};
use crate::syntax::ast;

impl Speller<'_> {
    pub(super) fn own_value(&mut self, value: ast::OwnValue<'_>) -> Outcome<OwnValue> {
        Ok(match value {
            ast::OwnValue::Flag => OwnValue::Flag,
            ast::OwnValue::Int => OwnValue::Int,
            ast::OwnValue::String => OwnValue::String,
            ast::OwnValue::Choice(choices) => OwnValue::Choice(self.names(choices)?),
            ast::OwnValue::Choices(choices) => OwnValue::Choices(self.names(choices)?),
        })
    }

    pub(super) fn aggregate(
        &mut self,
        written: ast::Aggregate<'_>,
        statement: Span,
        docs: String,
    ) -> Outcome<Aggregate> {
        let (name, with) = (self.name(written.name)?, self.items(written.with)?);
        let mut fields = Vec::new();
        for field in written.fields {
            let docs = field.docs();
            self.exprs.resolver.calc.allow_bytes(docs.len())?;
            let (name, ty) = (self.spell(field.name, Lone::IsLiteral)?, self.field_type(field.ty)?);
            fields.push(AggregateField { docs, name, ty });
        }
        Ok(Aggregate { statement, docs, is_union: written.is_union, name, with, fields })
    }

    pub(super) fn function(
        &mut self,
        written: ast::Function<'_>,
        statement: Span,
        docs: String,
        enclosing: Vec<Span>,
    ) -> Outcome<Function> {
        Ok(Function {
            statement,
            docs,
            enclosing,
            name: self.name(written.name)?,
            symbol: written.symbol.map(|symbol| self.string(symbol)).transpose()?,
            parameters: written.parameters.map(|slot| self.slot(slot)).collect::<Outcome<_>>()?,
            is_extern: written.is_extern,
            is_variadic: written.is_variadic,
            result: written.result.map(|slot| self.slot(slot)).transpose()?,
            with: self.items(written.with)?,
            when: self.when(written.when)?,
        })
    }

    pub(super) fn variable(
        &mut self,
        written: ast::Variable<'_>,
        statement: Span,
        docs: String,
        enclosing: Vec<Span>,
    ) -> Outcome<Variable> {
        Ok(Variable {
            statement,
            docs,
            enclosing,
            name: self.name(written.name)?,
            symbol: written.symbol.map(|symbol| self.string(symbol)).transpose()?,
            ty: self.value_type(written.ty, &mut None)?,
            with: self.items(written.with)?,
            when: self.when(written.when)?,
        })
    }

    pub(super) fn extend(&mut self, written: ast::Extend<'_>, statement: Span) -> Outcome<Extend> {
        let (runtime, function) = self.qualified_name(written.name)?;
        let mut parameters = Vec::new();
        for parameter in written.parameters {
            parameters.push((self.name(parameter.name)?, self.items(parameter.items)?));
        }
        let result = match written.result {
            Some((span, items)) => Some(Spanned { value: self.items(items)?, span }),
            None => None,
        };
        let (without, with) = (self.items(written.without)?, self.items(written.with)?);
        Ok(Extend { statement, runtime, function, parameters, result, without, with })
    }
}
