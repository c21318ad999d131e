//! Applies each `extend` to the rows of its function or variable.

use std::sync::Arc;

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::{Slot, Type};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::eval::declared::{self, Name};
use attrgen_tablegen::source::{FileId, Span, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowering, unknown};
use crate::model::{Function, Item, Listed, OwnValue, Row, Runtime, Without};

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
    /// The name of each row whose symbol differs from it, under the same two keys.
    by_symbol: FxHashMap<(Option<String>, String), String>,
}

impl Index {
    fn new(runtimes: &[Runtime]) -> Self {
        let mut index = Self::default();
        for (outer, runtime) in runtimes.iter().enumerate() {
            index.runtimes.insert(runtime.name.value.clone());
            for (inner, Row { name, symbol, .. }) in runtime.rows().enumerate() {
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
    pub(super) fn extends(&mut self, declared: &declared::Declared) {
        let extends = &declared.extends;
        if extends.is_empty() {
            return;
        }
        let index = Index::new(&self.tables.runtimes);
        let (mut found, mut copied) = (Vec::new(), 0);
        let mut spared: FxHashMap<FileId, Arc<[FileId]>> = FxHashMap::default();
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
            if !extend.without.is_empty() {
                let spared = spared
                    .entry(extend.statement.file)
                    .or_insert_with_key(|&file| with_includers(file, &declared.includes));
                self.take_away(extend, spared, &rows);
            }
            found.push(rows);
        }
        // The `without`s were applied first, so that the order of the statements makes no
        // difference.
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
            let span = runtime.member(inner).name.span;
            report.label(span, format!("in `{}`", runtime.name.value));
        }
        report.help(format!("say which: `{}.{}`", runtimes[first.0].name.value, name.value));
        None
    }

    fn bytes_copied(&self, extend: &declared::Extend, rows: &[Position]) -> usize {
        let text = extend.statement.range().len();
        let slots = rows
            .iter()
            .map(|&(outer, inner)| self.tables.runtimes[outer].member(inner).slots.len());
        // A `without` goes into every slot, and a parameter is looked for among them all.
        let passes = extend.without.len() + extend.parameters.len();
        slots.map(|slots| text + slots * passes).sum()
    }

    fn take_away(&mut self, extend: &declared::Extend, spared: &Arc<[FileId]>, rows: &[Position]) {
        let start = self.tables.withouts.len();
        for item in &extend.without {
            let (statement, spared) = (extend.statement, Arc::clone(spared));
            if let Some((span, patterns)) =
                self.without(item, statement).filter(|_| !rows.is_empty())
            {
                self.tables.withouts.push(Without { statement, span, patterns, spared });
            }
        }
        let added = start..self.tables.withouts.len();
        for &position in rows.iter().filter(|_| !added.is_empty()) {
            for slot in &mut row(&mut self.tables.runtimes, position).slots {
                match &mut slot.items[..] {
                    [.., Item::Without { words, .. }] => words.extend(added.clone()),
                    _ => slot.items.push(Item::Without {
                        own: slot.items.len(),
                        words: added.clone().collect(),
                    }),
                }
            }
        }
    }

    /// Where a word after `without` stands, and what it matches.
    fn without(
        &mut self,
        item: &declared::Item,
        statement: Span,
    ) -> Option<(Span, Arc<[Pattern]>)> {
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
            return Some((span, patterns));
        }
        let patterns = self.patterns(item, statement);
        (!patterns.is_empty()).then(|| (span, patterns.into()))
    }

    /// Lowers the lists even if the function is unknown, so that their mistakes are found too.
    fn add(&mut self, extend: &declared::Extend, rows: &[Position]) {
        let with = self.items(&extend.with);
        let result = extend.result.as_ref();
        let result = result.map(|it| Spanned { value: self.items(&it.value), span: it.span });
        let parameters: Vec<_> =
            extend.parameters.iter().map(|(name, items)| (name, self.items(items))).collect();
        for &position in rows {
            let row = row(&mut self.tables.runtimes, position);
            row.extensions.push(extend.statement);
            append(&mut row.slots[Slot::Function.position()], &with);
            let (name, runtime) = (row.name.clone(), &mut self.tables.runtimes[position.0]);
            let mut function = runtime.functions.get_mut(position.1);
            match (&result, &mut function) {
                (Some(result), Some(function)) if function.signature.result != Type::Void => {
                    append(&mut function.slots[Slot::Result.position()], &result.value)
                }
                (Some(result), _) => {
                    let message = format!("`{}` has no result", name.value);
                    self.diagnostics
                        .error(code::UNKNOWN_NAME, result.span, message)
                        .label(name.span, "declared here");
                }
                (None, _) => {}
            }
            for (named, items) in &parameters {
                let slot = parameter(&name, function.as_deref(), named, self.diagnostics);
                if let Some((slot, function)) = slot.zip(function.as_mut()) {
                    append(&mut function.slots[slot.position()], items);
                }
            }
        }
    }
}

/// Adds items where the slot's `without` sees them.
fn append(slot: &mut Listed, items: &[Item]) {
    let end =
        slot.items.len() - usize::from(matches!(slot.items.last(), Some(Item::Without { .. })));
    slot.items.splice(end..end, items.iter().cloned());
}

/// A file, and each that includes it, directly or through others.
fn with_includers(file: FileId, includes: &[(FileId, FileId)]) -> Arc<[FileId]> {
    let (mut found, mut next) = (vec![file], 0);
    while let Some(&inner) = found.get(next) {
        for &(outer, _) in includes.iter().filter(|each| each.1 == inner) {
            if !found.contains(&outer) {
                found.push(outer);
            }
        }
        next += 1;
    }
    found.into()
}

fn row(runtimes: &mut [Runtime], (outer, inner): Position) -> &mut Row {
    let Runtime { functions, variables, .. } = &mut runtimes[outer];
    match inner.checked_sub(functions.len()) {
        Some(inner) => &mut variables[inner],
        None => &mut functions[inner],
    }
}

/// The parameter of the row `of` that has a name or an index. `function` is `None` for a variable.
fn parameter(
    of: &Name,
    function: Option<&Function>,
    name: &Name,
    diagnostics: &mut Diagnostics,
) -> Option<Slot> {
    let names = function.map_or(&[][..], |function| &function.parameter_names);
    let by_index = name.value.parse().ok().filter(|&index: &usize| index < names.len());
    let index = by_index.or_else(|| function?.parameter(&name.value));
    if index.is_none() {
        let message = format!("`{}` has no parameter `{}`", of.value, name.value);
        diagnostics
            .error(code::UNKNOWN_NAME, name.span, message)
            .label(of.span, format!("it has {}, counted from 0", names.len()))
            .suggest(&name.value, names.iter().flatten().map(String::as_str));
    }
    index.map(Slot::Parameter)
}
