//! Applies each `extend` to the rows of its function or variable.

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::{Kind, Slot, Type};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::eval::declared::{self, Name};
use attrgen_tablegen::source::{Span, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowering, unknown};
use crate::model::function::{Function, Item, OwnValue, Runtime, Without};

/// An `extend` is copied into each row of its name. This bounds the text of all copies together.
const MOST_BYTES_COPIED: usize = 64 << 20;

/// The positions of a runtime, and of a row among its functions and variables.
type Position = (usize, usize);

/// Finds rows without a search, since a file may have as many `extend`s as functions.
#[derive(Default)]
struct Index {
    runtimes: FxHashSet<String>,
    /// The rows of each name, under their runtime's name and again under none.
    by_name: FxHashMap<(Option<String>, String), Vec<Position>>,
    /// The name for each symbol that has another, likewise.
    by_symbol: FxHashMap<(Option<String>, String), String>,
}

impl Index {
    fn new(runtimes: &[Runtime]) -> Self {
        let mut index = Self::default();
        for (outer, runtime) in runtimes.iter().enumerate() {
            index.runtimes.insert(runtime.name.value.clone());
            for (inner, Function { name, symbol, .. }) in runtime.rows().enumerate() {
                for within in [None, Some(&runtime.name.value)] {
                    let key = |word: &Name| (within.cloned(), word.value.clone());
                    index.by_name.entry(key(name)).or_default().push((outer, inner));
                    if symbol.value != name.value {
                        index.by_symbol.entry(key(symbol)).or_insert_with(|| name.value.clone());
                    }
                }
            }
        }
        index
    }
}

impl Lowering<'_> {
    pub(super) fn extends(&mut self, extends: &[declared::Extend]) {
        if extends.is_empty() {
            return;
        }
        let index = Index::new(&self.tables.runtimes);
        let (mut found, mut copied) = (Vec::new(), 0);
        for extend in extends {
            let rows = self.extended(extend, &index).unwrap_or_default();
            copied += self.bytes_copied(extend, &rows);
            if copied > MOST_BYTES_COPIED {
                let message = "with this, the `extend`s come to more than 64 MB";
                self.diagnostics
                    .error(language::LIMIT, extend.function.span, message)
                    .note("each counts once for each row that has the name");
                return;
            }
            if let Some(&first) = rows.first() {
                self.note_extended((extend.runtime.as_ref(), &extend.function), first);
            }
            self.take_away(extend, &rows);
            found.push(rows);
        }
        // Only now, so that no `without` takes what a `with` has added.
        for (extend, rows) in extends.iter().zip(&found) {
            self.add(extend, rows);
        }
    }

    /// The rows that it names.
    fn extended(&mut self, extend: &declared::Extend, index: &Index) -> Option<Vec<Position>> {
        let (runtimes, name) = (&self.tables.runtimes, &extend.function);
        let key = (extend.runtime.as_ref().map(|named| named.value.clone()), name.value.clone());
        let Some(found @ &[first, ..]) = index.by_name.get(&key).map(Vec::as_slice) else {
            if [Some(name), extend.runtime.as_ref()]
                .iter()
                .flatten()
                .any(|each| self.broken.contains(&*each.value))
            {
                return None;
            }
            if let Some(named) = &extend.runtime
                && !index.runtimes.contains(&named.value)
            {
                let known = runtimes.iter().map(|runtime| &*runtime.name.value);
                unknown(self.diagnostics, "runtime", named).suggest(&named.value, known);
                return None;
            }
            let is_meant = |each: &&Runtime| key.0.as_ref().is_none_or(|it| *it == each.name.value);
            let functions = runtimes.iter().filter(is_meant).flat_map(Runtime::rows);
            let report = unknown(self.diagnostics, "function", name);
            match index.by_symbol.get(&key) {
                Some(function) => report.help(format!("that is the symbol of `{function}`")),
                None => report.suggest(&name.value, functions.map(|each| &*each.name.value)),
            };
            return None;
        };
        let Some(&second) = found.iter().find(|other| other.0 != first.0) else {
            return Some(found.to_vec());
        };
        let message = format!("more than one runtime has a function `{}`", name.value);
        let report = self.diagnostics.error(code::UNKNOWN_NAME, name.span, message);
        for (outer, inner) in [first, second] {
            let runtime = &runtimes[outer];
            let span = runtime.rows().nth(inner).map_or(runtime.name.span, |row| row.name.span);
            report.label(span, format!("in `{}`", runtime.name.value));
        }
        report.help(format!("say which: `{}.{}`", runtimes[first.0].name.value, name.value));
        None
    }

    fn bytes_copied(&mut self, extend: &declared::Extend, rows: &[Position]) -> usize {
        let text = extend.statement.range().len();
        let slots = rows.iter().map(|&at| row(&mut self.tables.runtimes, at).slots.len());
        // A `without` goes into every slot, and a parameter is looked for among them all.
        let passes = extend.without.len() + extend.parameters.len();
        slots.map(|slots| text + slots * passes).sum()
    }

    fn take_away(&mut self, extend: &declared::Extend, rows: &[Position]) {
        let start = self.tables.withouts.len();
        for item in &extend.without {
            let without = self.without(item, extend.statement).filter(|_| !rows.is_empty());
            self.tables.withouts.extend(without);
        }
        let added = start..self.tables.withouts.len();
        for &position in rows.iter().filter(|_| !added.is_empty()) {
            for slot in &mut row(&mut self.tables.runtimes, position).slots {
                match slot.items.last_mut() {
                    Some(Item::Without(earlier)) => earlier.extend(added.clone()),
                    _ => slot.items.push(Item::Without(added.clone().collect())),
                }
            }
        }
    }

    fn without(&mut self, item: &declared::Item, statement: Span) -> Option<Without> {
        let (span, is_kind) = match item {
            declared::Item::Word { span, name, arguments } => (
                *span,
                match self.own(name) {
                    Some(own) => arguments.is_none() || matches!(own.value, OwnValue::Choices(_)),
                    None => arguments.is_none() && !self.meanings.contains_key(&name.value),
                },
            ),
            declared::Item::Text { span, value, .. } => (*span, value.is_none()),
            declared::Item::If { .. } => (statement, false),
        };
        if !is_kind {
            let message = "`without` takes the names of attributes, with no value, set or `if`";
            self.diagnostics.error(code::INVALID_VALUE, span, message);
            return None;
        }
        if let declared::Item::Word { name, arguments: None, .. } = item
            && let Some(patterns) = self.whole_lists.get(&name.value).cloned()
        {
            self.note_word(name);
            return Some(Without { statement, span, patterns });
        }
        let mut patterns = self.patterns(item, statement);
        // `nocapture` is an old spelling, so it names the new one too.
        if patterns
            .iter()
            .any(|it| matches!(it, Pattern::Exact(it) if it.kind() == Kind::NoCapture))
        {
            patterns.push(Pattern::Kind(Kind::Captures));
        }
        (!patterns.is_empty()).then_some(Without { statement, span, patterns: patterns.into() })
    }

    /// Lowers the lists even if the function is unknown, so that their mistakes are found too.
    fn add(&mut self, extend: &declared::Extend, rows: &[Position]) {
        let with = self.items(&extend.with);
        let result = extend.result.as_ref();
        let result = result.map(|it| Spanned { value: self.items(&it.value), span: it.span });
        let parameters: Vec<_> =
            extend.parameters.iter().map(|(name, items)| (name, self.items(items))).collect();
        for &position in rows {
            let function = row(&mut self.tables.runtimes, position);
            function.extensions.push(extend.statement);
            function.slots[Slot::Function.position()].items.extend_from_slice(&with);
            match &result {
                Some(result) if function.signature.result == Type::Void || function.is_variable => {
                    let message = format!("`{}` has no result", function.name.value);
                    self.diagnostics
                        .error(code::UNKNOWN_NAME, result.span, message)
                        .label(function.name.span, "declared here");
                }
                Some(result) => {
                    function.slots[Slot::Result.position()].items.extend_from_slice(&result.value);
                }
                None => {}
            }
            for (name, items) in &parameters {
                if let Some(slot) = parameter(function, name, self.diagnostics) {
                    function.slots[slot.position()].items.extend_from_slice(items);
                }
            }
        }
    }
}

fn row(runtimes: &mut [Runtime], (outer, inner): Position) -> &mut Function {
    let Runtime { functions, variables, .. } = &mut runtimes[outer];
    match inner.checked_sub(functions.len()) {
        Some(inner) => &mut variables[inner],
        None => &mut functions[inner],
    }
}

fn parameter(function: &Function, name: &Name, diagnostics: &mut Diagnostics) -> Option<Slot> {
    let count = function.parameter_names.len();
    let by_index = name.value.parse().ok().filter(|&index: &usize| index < count);
    let index = by_index.or_else(|| function.parameter(&name.value));
    if index.is_none() {
        let message = format!("`{}` has no parameter `{}`", function.name.value, name.value);
        diagnostics
            .error(code::UNKNOWN_NAME, name.span, message)
            .label(function.name.span, format!("it has {count}, counted from 0"))
            .suggest(&name.value, function.parameter_names.iter().flatten().map(String::as_str));
    }
    index.map(Slot::Parameter)
}
