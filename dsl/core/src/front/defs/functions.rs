//! Lowers runtimes, and appends each `extend` to its function.

use attrgen_runtime::function::{Signature, Slot, Type};
use rustc_hash::FxHashMap;

use super::{Lowering, duplicate, unknown};
use crate::diagnostic::catalog::function as code;
use crate::eval::declared::{self, Name};
use crate::model::function::{Function, Listed, Runtime};
use crate::model::names;

/// The positions of a runtime and of a function in it.
type Position = (usize, usize);

impl Lowering<'_> {
    pub(super) fn runtime(&mut self, runtime: &declared::Runtime) {
        let functions = runtime.functions.iter().map(|function| self.function(function)).collect();
        self.tables.runtimes.push(Runtime {
            statement: runtime.statement,
            name: runtime.name.clone(),
            docs: runtime.docs.clone(),
            functions,
        });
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
        Function {
            statements: [function.statement]
                .into_iter()
                .chain(function.enclosing.iter().copied())
                .collect(),
            extensions: Vec::new(),
            name: name.clone(),
            symbol: function.symbol.as_ref().unwrap_or(name).clone(),
            variant: names::upper_camel(&name.value),
            docs: function.docs.clone(),
            signature: Signature::new(parameters, result, function.is_variadic),
            parameter_names: function.parameters.iter().map(parameter_name).collect(),
            slots,
            is_broken,
        }
    }

    pub(super) fn extends(&mut self, extends: &[declared::Extend]) {
        let mut by_name: FxHashMap<String, Vec<Position>> = FxHashMap::default();
        for (outer, runtime) in
            self.tables.runtimes.iter().enumerate().filter(|_| !extends.is_empty())
        {
            for (inner, function) in runtime.functions.iter().enumerate() {
                by_name.entry(function.name.value.clone()).or_default().push((outer, inner));
            }
        }
        for extend in extends {
            let candidates = by_name.get(&extend.function.value).map_or(&[][..], Vec::as_slice);
            let found = self.extended(extend, candidates);
            self.extend(extend, found);
        }
    }

    fn extended(&mut self, extend: &declared::Extend, candidates: &[Position]) -> Option<Position> {
        let (runtimes, name) = (&self.tables.runtimes, &extend.function);
        let is_meant = |runtime: &Runtime| {
            extend.runtime.as_ref().is_none_or(|named| named.value == runtime.name.value)
        };
        let mut found = candidates.iter().filter(|(outer, _)| is_meant(&runtimes[*outer]));
        let Some(&first) = found.next() else {
            if [Some(name), extend.runtime.as_ref()]
                .iter()
                .flatten()
                .any(|each| self.broken.contains(&*each.value))
            {
                return None;
            }
            if let Some(named) = extend.runtime.as_ref().filter(|_| !runtimes.iter().any(is_meant))
            {
                let known = runtimes.iter().map(|runtime| &*runtime.name.value);
                unknown(self.diagnostics, "runtime", named).suggest(&named.value, known);
                return None;
            }
            let functions =
                || runtimes.iter().filter(|each| is_meant(each)).flat_map(|each| &each.functions);
            let report = unknown(self.diagnostics, "function", name);
            match functions().find(|function| function.symbol.value == name.value) {
                Some(function) => {
                    report.help(format!("that is the symbol of `{}`", function.name.value))
                }
                None => report.suggest(&name.value, functions().map(|each| &*each.name.value)),
            };
            return None;
        };
        let Some(&second) = found.find(|other| other.0 != first.0) else {
            return Some(first);
        };
        let message = format!("more than one runtime has a function `{}`", name.value);
        let report = self.diagnostics.error(code::UNKNOWN_NAME, name.span, message);
        for (outer, inner) in [first, second] {
            let runtime = &runtimes[outer];
            report
                .label(runtime.functions[inner].name.span, format!("in `{}`", runtime.name.value));
        }
        report.help(format!("say which: `{}.{}`", runtimes[first.0].name.value, name.value));
        None
    }

    /// Lowers the lists even if the function is unknown, so that their mistakes are found too.
    fn extend(&mut self, extend: &declared::Extend, found: Option<Position>) {
        let with = self.items(&extend.with);
        let result = extend.result.as_ref().map(|result| (result.span, self.items(&result.value)));
        let parameters: Vec<_> =
            extend.parameters.iter().map(|(name, items)| (name, self.items(items))).collect();
        let Some((outer, inner)) = found else { return };
        let function = &mut self.tables.runtimes[outer].functions[inner];
        function.extensions.push(extend.statement);
        function.slots[Slot::Function.position()].items.extend(with);
        match result {
            Some((span, _)) if function.signature.result == Type::Void => {
                let message = format!("`{}` has no result", function.name.value);
                self.diagnostics
                    .error(code::UNKNOWN_NAME, span, message)
                    .label(function.name.span, "declared here");
            }
            Some((_, items)) => function.slots[Slot::Result.position()].items.extend(items),
            None => {}
        }
        for (name, items) in parameters {
            let count = function.parameter_names.len();
            let by_index = name.value.parse().ok().filter(|&index: &usize| index < count);
            match by_index.or_else(|| function.parameter(&name.value)) {
                Some(index) => {
                    function.slots[Slot::Parameter(index).position()].items.extend(items)
                }
                None => {
                    let message =
                        format!("`{}` has no parameter `{}`", function.name.value, name.value);
                    self.diagnostics
                        .error(code::UNKNOWN_NAME, name.span, message)
                        .label(function.name.span, format!("it has {count}, counted from 0"))
                        .suggest(
                            &name.value,
                            function.parameter_names.iter().flatten().map(String::as_str),
                        );
                }
            }
        }
    }
}
