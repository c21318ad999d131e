//! Finds the attributes and types that a dialect's operations use, and that no record defines.

use std::collections::BTreeMap;

use attrgen_tablegen::diagnostic::catalog::dialect as code;
use rustc_hash::FxHashSet;

use super::view::Def;
use super::{Lowering, cpp};

/// A message names no more classes than this.
const MOST_NAMED: usize = 8;

impl<'a> Lowering<'a> {
    /// Reports them once for each dialect, at the first operation that uses one.
    pub(super) fn report_undefined_classes(&mut self, operations: &[Def<'a>]) {
        let mut missing: BTreeMap<&str, (Def<'a>, Vec<&str>)> = BTreeMap::new();
        let mut seen = FxHashSet::default();
        for &operation in operations {
            let (Some(dialect), arguments) = (operation.dialect(), operation.dag("arguments"))
            else {
                continue;
            };
            let variables = arguments.into_iter().chain(operation.dag("results"));
            let mut pending: Vec<Def<'a>> = variables.filter_map(|(it, _)| it.def()).collect();
            while let Some(def) = pending.pop() {
                if !seen.insert((dialect.name(), def.name())) {
                    continue;
                }
                pending.extend(def.def("constraint").or(def.def("predicate")));
                pending.extend(def.defs("children"));
                for class in tested_classes(def.text("predExpr")) {
                    if self.is_undefined_in(dialect, class) {
                        let entry = missing.entry(dialect.text("name"));
                        entry.or_insert((operation, Vec::new())).1.push(cpp::last_segment(class));
                    }
                }
            }
        }
        for (dialect, (operation, mut classes)) in missing {
            classes.sort_unstable();
            classes.dedup();
            let named = classes[..classes.len().min(MOST_NAMED)].join("`, `");
            let more = if classes.len() > MOST_NAMED { " and more" } else { "" };
            let message = format!(
                "operations of `{dialect}` use `{named}`{more}, which this file does not define"
            );
            self.diagnostics
                .lint(code::UNDEFINED_CLASS, operation.span(), message)
                .note("the generated code cannot parse such a value")
                .help("include the file that defines it too")
                .within(self.places.statement(operation));
        }
    }

    fn is_undefined_in(&self, dialect: Def<'a>, class: &str) -> bool {
        let namespace = dialect.namespace();
        let own = namespace.trim_start_matches(':');
        let is_own = match class.trim_start_matches(':').rsplit_once("::") {
            Some((written, _)) => own == written || own.ends_with(&format!("::{written}")),
            None => true,
        };
        is_own
            && own != "mlir"
            && ["Type", "Attr"].iter().any(|suffix| class.ends_with(suffix))
            && self.is_unknown_class(class, namespace)
            && self.scope.heir_of(class, namespace).is_none()
            && !self.failed_classes.contains(cpp::last_segment(class))
    }
}

/// The classes in each `isa<…>` of some C++.
fn tested_classes(text: &str) -> impl Iterator<Item = &str> {
    let lists = text.split("isa<").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    lists.flat_map(|list| list.split(',')).map(str::trim)
}
