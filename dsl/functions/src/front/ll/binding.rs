//! Binds the rows of a module to its target, since their types were lowered for that.

use attrgen_runtime_function::__compiler::{
    DEFAULT_LLVM, FACT_KEYS, Facts, Test, possible_triples,
};
use attrgen_runtime_function::Target;
use attrgen_tablegen::source::Spanned;

use crate::model::conditions::Condition;
use crate::model::{Row, Tables};

/// Gives the chosen rows a `when` that holds on the targets like `triple`. If all rows of a runtime
/// are chosen, the runtime gets it too.
///
/// The tables must have no conditions yet. Nothing is bound if attrgen does not know the triple.
pub fn bind(tables: &mut Tables, triple: &str, is_bound: &dyn Fn(&Row) -> bool) {
    let Ok(target) = Target::new(triple, DEFAULT_LLVM) else { return };
    let known =
        possible_triples(true).into_iter().filter_map(|it| Target::new(&it, DEFAULT_LLVM).ok());
    let (mut alike, mut tests): (Vec<Facts>, _) =
        (known.map(|it| it.facts()).collect(), Vec::new());
    for key in 0..FACT_KEYS.len() {
        let Some(value) = target.facts().value(key) else { continue };
        let count = alike.len();
        alike.retain(|&facts| Test::new(key, value).is_some_and(|test| facts.has(test)));
        // A test that follows from those before it would only be noise.
        if alike.len() < count && !alike.is_empty() {
            tests.extend(tables.tests.add(1 << tests.len(), key, value).map(Condition::Bit));
        }
    }
    tables.tests.find_outcomes();
    let condition = Condition::All(tests);
    for runtime in &mut tables.runtimes {
        let is_whole = runtime.rows().all(is_bound);
        runtime.when = is_whole.then(|| condition.clone());
        let when = Spanned { value: condition.clone(), span: runtime.statement };
        let functions = runtime.functions.iter_mut().map(|it| &mut it.row);
        let rows = functions.chain(runtime.variables.iter_mut().map(|it| &mut it.row));
        rows.filter(|row| is_bound(row)).for_each(|row| row.when = Some(when.clone()));
    }
}
