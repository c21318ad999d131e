//! What an import says of its source: which target it was for, and what stays behind.

use attrgen_functions::check::CheckedTables;
use attrgen_functions::front::ll::{Found, Module};
use attrgen_runtime::function::__compiler::{Reader, Symbol};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function::LEFT_OUT;
use attrgen_tablegen::source::{FileId, Sources, Span};
use rustc_hash::FxHashSet;

pub(crate) const OPENMP_REMARKS: &str = "\
    // Its functions and attribute sets are here, for every target. Its other tables are left
    // out.\n";

/// Lines of comment for a module's import. If something is left out, a warning says so too.
pub(crate) fn remarks(
    checked: &CheckedTables,
    file: FileId,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> String {
    // The compiler has reported what is wrong with the module.
    let module = Module::new(sources.text(file), file, &mut Diagnostics::default());
    let mut lines = vec![match &module.triple {
        Some(triple) => {
            format!("The types are those of {triple}, so the rows are absent on other targets.")
        }
        None => "The module names no target, but its types may suit only one.".to_owned(),
    }];
    let kept: FxHashSet<&str> = checked.variables().map(|each| &*each.0.symbol.value).collect();
    let of_globals = module.globals.iter().map(|found| (found, of_global(&module, found, &kept)));
    let of_functions = module.functions.iter().map(|found| (found, of_function(&module, found)));
    let (mut left_out, mut first) = (Vec::new(), None);
    for (found, what) in of_globals.chain(of_functions) {
        let symbol = Symbol(found.symbol.as_deref().unwrap_or_default());
        left_out.extend(what.iter().map(|what| format!("{what} @{symbol}")));
        first = first.or(what.map(|_| found.range.start));
    }
    left_out.extend(module.has_assembly.then(|| "the module's assembly".to_owned()));
    if let [one, others @ ..] = &left_out[..] {
        let more =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        let span = Span::new(file, first.map_or(0..0, |start| start..start + 1));
        diagnostics
            .lint(LEFT_OUT, span, format!("the import leaves out {one}{more}"))
            .note("a comment at the top of the output names each");
        lines.push("Left out:".to_owned());
        lines.extend(left_out.iter().map(|what| format!("- {what}")));
    }
    lines.iter().map(|line| format!("// {}\n", line.replace(char::is_control, " "))).collect()
}

/// The tokens of an entity.
fn tokens<'a>(module: &Module<'a>, found: &Found) -> impl Iterator<Item = &'a str> {
    let mut reader = Reader::new(&module.text[..found.range.end], found.range.start, &|_| None);
    std::iter::from_fn(move || Some(reader.token()?.1))
}

/// What is lost of a variable, an alias or an ifunc, as words that its name can follow.
fn of_global(module: &Module<'_>, found: &Found, kept: &FxHashSet<&str>) -> Option<String> {
    let is_kept = found.symbol.as_deref().is_some_and(|symbol| kept.contains(symbol));
    let sort =
        tokens(module, found).find(|it| ["alias", "ifunc", "global", "constant"].contains(it));
    match (sort, module.read_variable(found)) {
        (Some(sort @ ("alias" | "ifunc")), _) => Some(format!("the {sort}")),
        _ if found.is_definition => Some("the definition of".to_owned()),
        (_, Ok(written)) if is_kept => parts(&written.skipped),
        (_, Ok(written)) => Some(format!("what no table can hold: the `{}`", written.ty.ty)),
        (_, Err(error)) => Some(format!("what cannot be read ({}):", error.message)),
    }
}

fn of_function(module: &Module<'_>, found: &Found) -> Option<String> {
    if found.is_definition {
        return Some("the definition of".to_owned());
    }
    let is_attachment = |token: &str| {
        token.strip_prefix('!').is_some_and(|name| name.starts_with(char::is_lowercase))
    };
    let lost =
        tokens(module, found).filter(|it| is_attachment(it) || ["prefix", "prologue"].contains(it));
    parts(&lost.map(str::to_owned).collect::<Vec<_>>())
}

fn parts(words: &[String]) -> Option<String> {
    (!words.is_empty()).then(|| format!("the `{}` of", words.join("`, `")))
}
