//! Describes what runtimes are made of. Each thing is found by the span of its name.

use attrgen_functions::check::{condition, declaration, preview};
use attrgen_functions::model::prototype::prototype;
use attrgen_functions::model::{Leaf, Member, Runtime, Tables};
use attrgen_runtime::function::Type;
use attrgen_tablegen::eval::Reference;
use attrgen_tablegen::source::{Span, Spanned};

use crate::emit::markdown::escape::{block, code, docs};
use crate::lsp::analysis::Analysis;

/// The most rows that are shown, of those that a loop has made.
const MOST_ROWS: usize = 8;

/// The statement that declares a name, as it is written, and its docs.
fn as_written(analysis: &Analysis, name: Span) -> Option<String> {
    let statement = analysis.statement(name)?;
    Some(block("tablegen", statement.node().text()) + &docs(&statement.docs()))
}

pub(super) fn profile(analysis: &Analysis, name: Span) -> Option<String> {
    let profile = analysis.findings.tables().profiles.iter().find(|it| it.name.span == name)?;
    Some(block("tablegen", &format!("profile {};", profile.name.value)) + &docs(&profile.docs))
}

pub(super) fn runtime(analysis: &Analysis, name: Span) -> Option<String> {
    let runtime = analysis.findings.tables().runtimes.iter().find(|it| it.name.span == name)?;
    let counts =
        format!("Functions: {}. Variables: {}.", runtime.functions.len(), runtime.variables.len());
    Some(
        block("tablegen", &format!("runtime {}", runtime.name.value))
            + &docs(&runtime.docs)
            + &counts,
    )
}

/// A set with its expansion, or an attribute of the project's own.
pub(super) fn attributes(analysis: &Analysis, name: Span) -> Option<String> {
    let tables = analysis.findings.tables();
    let Some(set) = tables.sets.iter().find(|set| set.name.span == name) else {
        return as_written(analysis, name);
    };
    let mut page = block("tablegen", &format!("attrs {}", set.name.value));
    page += &docs(&analysis.statement(name).map(|statement| statement.docs()).unwrap_or_default());
    let Some(expansion) = preview::set(tables, set) else { return Some(page) };
    let listed = |leaves: &[&Spanned<Leaf>]| {
        let mut spelt: Vec<String> = Vec::new();
        for leaf in leaves {
            let text = code(&match &leaf.value {
                Leaf::Llvm(attribute) => attribute.to_string(),
                _ => analysis.sources.slice(leaf.span).to_owned(),
            });
            if !spelt.contains(&text) {
                spelt.push(text);
            }
        }
        if spelt.is_empty() { "nothing".to_owned() } else { spelt.join(", ") }
    };
    let cases = expansion.cases.iter().map(|(holding, leaves)| (*holding, listed(leaves)));
    for (when, text) in grouped(tables, expansion.mentioned, cases.collect()) {
        page += &match when {
            Some(when) => format!("- Under {}: {text}\n", code(&when)),
            None => format!("It expands to {text}."),
        };
    }
    Some(page)
}

/// A struct, a union or an alias, with its size on the target.
pub(super) fn ty(analysis: &Analysis, name: Span) -> Option<String> {
    let (tables, target) = (analysis.findings.tables(), &analysis.target);
    let alias = tables.aliases.iter().find(|it| it.name.span == name).map(|it| it.ty.clone());
    let aggregate = tables.aggregates.iter().find(|it| it.name.span == name);
    let ty = alias.or_else(|| aggregate.map(|it| Type::Aggregate(it.definition.clone())));
    let size = ty.and_then(|ty| ty.layout(target).ok()).map(|layout| {
        format!(
            "On {}, its size is {} and its alignment {}.",
            code(target.triple()),
            layout.size,
            layout.align
        )
    });
    Some(as_written(analysis, name)? + &size.unwrap_or_default())
}

/// The functions or variables that a name stands for, each with its declarations.
pub(super) fn rows(analysis: &Analysis, name: Reference) -> Option<String> {
    let (runtimes, spelling) =
        (&analysis.findings.tables().runtimes, analysis.sources.slice(name.at));
    let runtime =
        runtimes.iter().find(|it| it.rows().any(|row| row.name.span == name.declaration))?;
    let mut rows: Vec<Member<'_>> =
        runtime.members().filter(|row| row.name.value == spelling).collect();
    if rows.is_empty() {
        rows.extend(runtime.members().filter(|row| row.name.span == name.declaration));
    }
    Some(rows.into_iter().take(MOST_ROWS).map(|each| row(analysis, runtime, each)).collect())
}

fn row(analysis: &Analysis, runtime: &Runtime, row: Member<'_>) -> String {
    let (tables, target) = (analysis.findings.tables(), &analysis.target);
    let keyword = match row {
        Member::Variable(_) => "static",
        Member::Function(it) if it.is_extern => "extern fn",
        Member::Function(_) => "fn",
    };
    let when = row.when.as_ref().map(|when| format!(" when {}", tables.spelt(&when.value)));
    let head = format!("{keyword} {}{}", prototype(row, &row.name.value), when.unwrap_or_default());
    let page = block("tablegen", &head) + &docs(&row.docs);
    let Some(resolved) = preview::row(tables, runtime, row, target) else {
        return page + "It has a mistake, so there is no declaration to show.\n\n";
    };
    let (tests, on_target) =
        (resolved.mentioned & tables.tests.mask(), tables.tests.holding_on(target));
    let cases = resolved.cases.iter().filter(|(holding, _)| (holding ^ on_target) & tests == 0);
    let cases = cases.map(|(holding, slots)| {
        (
            *holding,
            declaration(row, slots, target).unwrap_or_else(|fault| format!("; {}", fault.message)),
        )
    });

    let mut lines = Vec::new();
    for (when, text) in grouped(tables, resolved.mentioned & !tests, cases.collect()) {
        lines.extend(when.map(|when| format!("; under {when}")).into_iter().chain([text]));
    }
    let on = format!("{} and LLVM {}", code(target.triple()), target.llvm());
    match lines.is_empty() {
        true => format!("{page}It is absent on {}.\n\n", code(target.triple())),
        false => format!("{page}For {on}:\n\n{}", block("llvm", &lines.join("\n"))),
    }
}

/// Each distinct text among some cases, with the condition for it unless it always holds.
fn grouped(
    tables: &Tables,
    mentioned: u64,
    cases: Vec<(u64, String)>,
) -> Vec<(Option<String>, String)> {
    let all: Vec<u64> = cases.iter().map(|case| case.0).collect();
    let mut groups: Vec<(Vec<u64>, String)> = Vec::new();
    for (holding, text) in cases {
        match groups.iter_mut().find(|group| group.1 == text) {
            Some(group) => group.0.push(holding),
            None => groups.push((vec![holding], text)),
        }
    }
    let when =
        |under: &[u64]| condition(tables, mentioned, &all, under).map(|it| tables.spelt(&it));
    groups.into_iter().map(|(under, text)| (when(&under), text)).collect()
}
