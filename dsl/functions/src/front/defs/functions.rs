//! Lowers runtimes, with their functions and their variables.

use std::ops::DerefMut;

use attrgen_runtime_function::__compiler::can_be_global;
use attrgen_runtime_function::{Signature, Type};
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::eval::declared::{self, Name};
use attrgen_tablegen::source::Spanned;
use rustc_hash::FxHashMap;

use super::{Lowering, duplicate};
use crate::model::conditions::Condition;
use crate::model::{Function, Listed, Row, Runtime, Variable};

type When = Option<Spanned<Condition>>;

impl Lowering<'_> {
    pub(super) fn runtime(&mut self, runtime: &declared::Runtime) {
        let when = self.when(runtime.when.as_ref());
        let functions =
            runtime.functions.iter().map(|function| self.function(function, &when)).collect();
        let variables =
            runtime.variables.iter().map(|variable| self.variable(variable, &when)).collect();
        let runtime = Runtime {
            statement: runtime.statement,
            name: runtime.name.clone(),
            docs: runtime.docs.clone(),
            when: when.map(|when| when.value),
            functions: self.share_variants(functions),
            variables: self.share_variants(variables),
        };
        self.note_runtime(&runtime);
        self.tables.runtimes.push(runtime);
    }

    fn function(&mut self, function: &declared::Function, outer: &When) -> Function {
        let name = &function.name;
        let mut slots = vec![Listed { span: name.span, items: self.items(&function.with) }];
        let mut is_broken = false;
        let mut lower = |slot: Option<&declared::Slot>| {
            let ty = slot.map_or(Some(Type::Void), |slot| self.ty(&slot.ty));
            let items = slot.map(|slot| self.items(&slot.items)).unwrap_or_default();
            slots.push(Listed { span: slot.map_or(name.span, |slot| slot.ty.span), items });
            is_broken |= ty.is_none();
            ty.unwrap_or(Type::Ptr)
        };
        let result = lower(function.result.as_ref());
        let signature = Signature::new(function.parameters.iter().map(Some).map(lower), result);
        let mut named: Vec<&Name> =
            function.parameters.iter().filter_map(|each| each.name.as_ref()).collect();
        named.sort_by(|a, b| a.value.cmp(&b.value));
        for pair in named.windows(2).filter(|pair| pair[0].value == pair[1].value) {
            duplicate(self.diagnostics, "parameter", pair[1], pair[0].span);
        }
        let row = Row {
            statements: [&[function.statement], &function.enclosing[..]].concat(),
            docs: function.docs.clone(),
            is_broken,
            ..Row::new(name.clone(), function.symbol.as_ref().unwrap_or(name).clone(), slots)
        };
        let row = conditional(row, outer.clone(), self.when(function.when.as_ref()));
        let parameter_name = |slot: &declared::Slot| Some(slot.name.as_ref()?.value.clone());
        Function {
            parameter_names: function.parameters.iter().map(parameter_name).collect(),
            is_extern: function.is_extern,
            ..Function::new(row, signature.variadic(function.is_variadic))
        }
    }

    fn variable(&mut self, variable: &declared::Variable, outer: &When) -> Variable {
        let (name, span, ty) = (&variable.name, variable.ty.span, self.ty(&variable.ty));
        let unfit = ty.as_ref().filter(|ty| !can_be_global(&ty.to_llvm(64)));
        if let Some(ty) = unfit {
            let message = format!("`{ty}` has no fixed size, so a variable cannot hold it");
            self.diagnostics.error(code::INVALID_TYPE, span, message);
        }
        let slots = vec![Listed { span: name.span, items: self.items(&variable.with) }];
        let row = Row {
            statements: [&[variable.statement], &variable.enclosing[..]].concat(),
            docs: variable.docs.clone(),
            is_broken: ty.is_none() || unfit.is_some(),
            ..Row::new(name.clone(), variable.symbol.as_ref().unwrap_or(name).clone(), slots)
        };
        let row = conditional(row, outer.clone(), self.when(variable.when.as_ref()));
        Variable { row, ty: Spanned { value: ty.unwrap_or(Type::Ptr), span } }
    }

    fn when(&mut self, when: Option<&Spanned<declared::Condition>>) -> When {
        let value = self.condition(&when?.value).unwrap_or(Condition::Bit(0));
        Some(Spanned { value, span: when?.span })
    }

    /// Gives rows with a `when` the variant of an earlier one with their name or their symbol.
    fn share_variants<T: DerefMut<Target = Row>>(&mut self, mut rows: Vec<T>) -> Vec<T> {
        let mut firsts: [FxHashMap<String, usize>; 2] = Default::default();
        for position in 0..rows.len() {
            let row @ Row { when: Some(_), .. } = &*rows[position] else { continue };
            let name = &row.name.value;
            // An intrinsic gets its suffixes later, so until then only its name tells it from
            // others.
            let symbol = &match &row.symbol.value {
                intrinsic if intrinsic.starts_with("llvm.") => format!("{intrinsic} {name}"),
                symbol => symbol.clone(),
            };
            let known = firsts[0].get(name).or(firsts[1].get(symbol)).copied();
            let first = known.unwrap_or(position);
            firsts[0].insert(name.clone(), first);
            let other = *firsts[1].entry(symbol.clone()).or_insert(first);
            if other != first {
                duplicate(self.diagnostics, "symbol", &row.symbol, rows[other].symbol.span);
            }
            (rows[position].shares, rows[position].variant) = (known, rows[first].variant.clone());
        }
        rows
    }
}

/// The row under the condition of its runtime and its own.
fn conditional(row: Row, outer: When, own: When) -> Row {
    let is_unknown = outer.iter().chain(&own).any(|when| when.value.mentioned() == 0);
    let when = match (outer, own) {
        (Some(outer), Some(own)) => {
            Some(Spanned { value: Condition::All(vec![outer.value, own.value]), span: own.span })
        }
        (outer, own) => outer.or(own),
    };
    Row { when, is_broken: row.is_broken || is_unknown, ..row }
}
