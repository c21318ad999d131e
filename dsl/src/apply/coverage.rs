//! Refuses a run that would leave a module unchecked and say nothing.

use attrgen_functions::check::CheckedTables;
use attrgen_functions::front::ll::Module;
use attrgen_functions::model::Member;
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

/// `holding` has the profiles in use, and the tests that hold on the target.
pub(super) fn check(
    checked: &CheckedTables,
    holding: u64,
    module: &Module<'_>,
    target: &Target,
    diagnostics: &mut Diagnostics,
) {
    let tables = checked.tables();
    let present: FxHashSet<&str> =
        checked.present(holding).map(|(it, _)| &*it.row().symbol.value).collect();
    let on_target = checked.members().filter(|(_, resolved)| {
        let tests = resolved.mentioned & tables.tests.mask();
        resolved.cases.iter().any(|case| (case.0 ^ holding) & tests == 0)
    });
    let on_target: FxHashMap<&str, Member<'_>> =
        on_target.map(|(it, _)| (&*it.row().symbol.value, it)).collect();
    if on_target.is_empty() {
        let message =
            format!("the table has no row on {}, so there is nothing to apply", target.triple());
        diagnostics.error(code::OTHER_TARGET, Span::new(module.file, 0..0), message);
    }
    for found in module.functions.iter().chain(&module.globals) {
        let symbol = found.symbol.as_deref().filter(|symbol| !present.contains(symbol));
        if let Some(member) = symbol.and_then(|symbol| on_target.get(symbol))
            && let Some(when) = &member.when
        {
            let message = format!(
                "the module has `{}`, and the profiles in use hide its row",
                member.symbol.value
            );
            diagnostics
                .error(
                    code::MISMATCH,
                    Span::new(module.file, found.range.start..found.range.start + 1),
                    message,
                )
                .label(when.span, "the row needs this")
                .help("name the profiles that the module was made under with `--profile`");
        }
    }
}
