//! Lowers runtimes, with their functions and their variables.

use attrgen_runtime_function::__compiler::can_be_global;
use attrgen_runtime_function::{Signature, Type};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::eval::declared::{self, Name};
use attrgen_tablegen::source::Spanned;
use rustc_hash::FxHashMap;

use super::{Lowering, duplicate};
use crate::model::conditions::Condition;
use crate::model::function::{Function, Listed, Runtime};

impl Lowering<'_> {
    pub(super) fn runtime(&mut self, runtime: &declared::Runtime) {
        let functions = runtime.functions.iter().map(|function| self.function(function)).collect();
        let variables = runtime.variables.iter().map(|variable| self.variable(variable)).collect();
        let [functions, variables] = [functions, variables].map(|rows| self.share_variants(rows));
        let runtime = Runtime {
            statement: runtime.statement,
            name: runtime.name.clone(),
            docs: runtime.docs.clone(),
            functions,
            variables,
        };
        self.note_runtime(&runtime);
        self.tables.runtimes.push(runtime);
    }

    fn function(&mut self, function: &declared::Function) -> Function {
        let name = &function.name;
        let mut slots = vec![Listed { span: name.span, items: self.items(&function.with) }];
        let mut is_broken = false;
        let mut lower = |slot: Option<&declared::Slot>| {
            let ty = slot
                .map_or(Some(Type::Void), |slot| Some(self.ty(&slot.ty.value, slot.ty.span)?.ty));
            let items = slot.map(|slot| self.items(&slot.items)).unwrap_or_default();
            slots.push(Listed { span: slot.map_or(name.span, |slot| slot.ty.span), items });
            is_broken |= ty.is_none();
            ty.unwrap_or(Type::Ptr)
        };
        let result = lower(function.result.as_ref());
        let parameters = function.parameters.iter().map(Some).map(lower).collect();
        let mut named: Vec<&Name> =
            function.parameters.iter().filter_map(|each| each.name.as_ref()).collect();
        named.sort_by(|a, b| a.value.cmp(&b.value));
        for pair in named.windows(2).filter(|pair| pair[0].value == pair[1].value) {
            duplicate(self.diagnostics, "parameter", pair[1], pair[0].span);
        }
        let parameter_name = |slot: &declared::Slot| Some(slot.name.as_ref()?.value.clone());
        let when = self.when(function.when.as_ref());
        Function {
            statements: [&[function.statement], &function.enclosing[..]].concat(),
            extensions: Vec::new(),
            name: name.clone(),
            symbol: function.symbol.as_ref().unwrap_or(name).clone(),
            variant: names::upper_camel(&name.value),
            docs: function.docs.clone(),
            signature: Signature::new(parameters, result, function.is_variadic),
            parameter_names: function.parameters.iter().map(parameter_name).collect(),
            slots,
            is_broken: is_broken || is_unknown(when.as_ref()),
            when,
            shares: None,
            is_variable: false,
        }
    }

    fn variable(&mut self, variable: &declared::Variable) -> Function {
        let (name, span) = (&variable.name, variable.ty.span);
        let ty = self.ty(&variable.ty.value, span).map(|resolved| resolved.ty);
        let unfit = ty.as_ref().filter(|ty| !can_be_global(&ty.to_llvm(64)));
        if let Some(ty) = unfit {
            let message = format!("`{ty}` has no fixed size, so a variable cannot hold it");
            self.diagnostics.error(code::INVALID_TYPE, span, message);
        }
        let items = self.items(&variable.with);
        let when = self.when(variable.when.as_ref());
        Function {
            statements: [&[variable.statement], &variable.enclosing[..]].concat(),
            extensions: Vec::new(),
            name: name.clone(),
            symbol: variable.symbol.as_ref().unwrap_or(name).clone(),
            variant: names::upper_camel(&name.value),
            docs: variable.docs.clone(),
            is_broken: ty.is_none() || unfit.is_some() || is_unknown(when.as_ref()),
            signature: Signature::new(Vec::new(), ty.unwrap_or(Type::Ptr), false),
            parameter_names: Vec::new(),
            slots: vec![Listed { span: name.span, items }, Listed { span, items: Vec::new() }],
            when,
            shares: None,
            is_variable: true,
        }
    }

    fn when(&mut self, when: Option<&Spanned<declared::Condition>>) -> Option<Spanned<Condition>> {
        let value = self.condition(&when?.value).unwrap_or(Condition::Bit(0));
        Some(Spanned { value, span: when?.span })
    }

    /// Gives rows with a `when` the variant of an earlier one with their name or their symbol.
    fn share_variants(&mut self, mut rows: Vec<Function>) -> Vec<Function> {
        let mut firsts: [FxHashMap<String, usize>; 2] = Default::default();
        for position in 0..rows.len() {
            let row @ Function { when: Some(_), .. } = &rows[position] else { continue };
            let name = &row.name.value;
            // An intrinsic gets its suffixes later, so until then only its name tells it from others.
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

fn is_unknown(when: Option<&Spanned<Condition>>) -> bool {
    when.is_some_and(|when| when.value.mentioned() == 0)
}
