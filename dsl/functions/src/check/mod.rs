//! Checks each row under every combination of the profiles that it mentions, on every sort of
//! target that its conditions tell apart.

mod case;
mod conflicts;
mod extent;
mod limits;
mod lints;
mod members;
mod names;
pub mod preview;
mod report;
mod resolved;
mod rows;
mod sets;
mod suggestion;
mod variants;
mod verdict;

use attrgen_runtime_function::__compiler::{DEFAULT_LLVM, new_contradictions};
use attrgen_runtime_function::{Attributes, Declaration, Target};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as lint;
use attrgen_tablegen::source::Spanned;

use self::case::{Case, Finding};
pub use self::report::{condition, place};
pub use self::resolved::{Resolved, common, declaration};
use self::sets::Sets;
use self::variants::Choice;
pub use self::verdict::Verdict;
use crate::model::{Function, Member, Runtime, Tables, Variable};

/// Tables, and the attributes that each function ends up with.
#[derive(Debug)]
pub struct CheckedTables {
    tables: Tables,
    resolved: Vec<Vec<Resolved>>,
}

impl CheckedTables {
    pub fn new(tables: Tables, resolved: Vec<Vec<Resolved>>) -> Self {
        Self { tables, resolved }
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Each runtime, and the attributes of its functions and then of its variables.
    pub fn runtimes(&self) -> impl Iterator<Item = (&Runtime, &[Resolved])> {
        self.tables.runtimes.iter().zip(self.resolved.iter().map(Vec::as_slice))
    }

    pub fn functions(&self) -> impl Iterator<Item = (&Function, &Resolved)> {
        self.runtimes().flat_map(|(runtime, resolved)| runtime.functions.iter().zip(resolved))
    }

    /// The variables, and then the functions.
    pub fn members(&self) -> impl Iterator<Item = (Member<'_>, &Resolved)> {
        let variables = self.variables().map(|(it, resolved)| (Member::Variable(it), resolved));
        variables.chain(self.functions().map(|(it, resolved)| (Member::Function(it), resolved)))
    }

    /// The members that are present when the profiles and tests in `holding` hold, with the
    /// attributes of their slots.
    pub fn present(&self, holding: u64) -> impl Iterator<Item = (Member<'_>, &[Attributes])> {
        self.members()
            .filter_map(move |(member, resolved)| Some((member, resolved.under(holding)?)))
    }

    pub fn variables(&self) -> impl Iterator<Item = (&Variable, &Resolved)> {
        self.runtimes().flat_map(|(runtime, resolved)| {
            runtime.variables.iter().zip(&resolved[runtime.functions.len()..])
        })
    }
}

/// The attributes of each row of each runtime. They mean nothing after an error.
/// `of_dialects` are the Rust types that the same file gives its dialects.
pub fn run(
    tables: &Tables,
    of_dialects: &[Spanned<String>],
    target: Option<&Target>,
    diagnostics: &mut Diagnostics,
) -> Vec<Vec<Resolved>> {
    if !limits::admit_aggregates(tables, diagnostics)
        || !limits::admit_runtimes(tables, diagnostics)
    {
        return Vec::new();
    }
    names::check(tables, of_dialects, diagnostics);
    conflicts::check(tables, diagnostics);
    let mut sets = Sets::new(tables, diagnostics);
    let rows = tables.runtimes.iter().flat_map(Runtime::members);
    let mut admitted =
        limits::admit(rows.clone(), &mut sets, diagnostics).unwrap_or_default().into_iter();
    let target = target.map(|target| (target, tables.tests.holding_on(target)));
    let mut resolved: Vec<Vec<Resolved>> = Vec::new();
    for runtime in &tables.runtimes {
        let each = runtime.members().map(|row| match admitted.next() {
            Some(true) if !row.is_broken => check(runtime, row, &mut sets, target, diagnostics),
            _ => Resolved::default(),
        });
        resolved.push(each.collect());
    }
    rows::check(&resolved, &mut sets, diagnostics);
    if diagnostics.error_count() == 0 {
        let functions =
            rows.zip(resolved.iter().flatten()).filter_map(|(row, it)| Some((row.function()?, it)));
        let choices = functions.flat_map(|(function, resolved)| {
            let mentioned = resolved.mentioned;
            let each = resolved.cases.iter();
            each.map(move |&(profiles, ref slots)| Choice { function, mentioned, profiles, slots })
        });
        let llvm = target.map_or(DEFAULT_LLVM, |(target, _)| target.llvm());
        variants::check(tables, &choices.collect::<Vec<_>>(), llvm, diagnostics);
        for (word, _) in tables.withouts.iter().zip(&sets.has_taken).filter(|each| !each.1) {
            let message = "the row has no such attribute to take away";
            diagnostics.lint(lint::DEAD_WITHOUT, word.span, message).within(word.statement);
        }
    }
    resolved
}

/// `target` comes with the tests that hold on it.
fn check<'a>(
    runtime: &Runtime,
    member: Member<'a>,
    sets: &mut Sets<'a>,
    target: Option<(&Target, u64)>,
    diagnostics: &mut Diagnostics,
) -> Resolved {
    let (tables, mentioned) = (sets.tables, sets.mentioned_by(&member));
    let (all, tests) = (sets.possible(mentioned), mentioned & tables.tests.mask());
    // Each finding, and the cases in which it holds.
    let mut findings: Vec<(Finding<'a>, Vec<u64>)> = Vec::new();
    let mut resolve = |&holding: &u64| {
        let target = target.filter(|it| (it.1 ^ holding) & tests == 0).map(|it| it.0);
        let mut case = Case::new(member, holding, sets);
        let slots = members::check(&mut case, target);

        for finding in case.findings {
            match findings.iter_mut().find(|(known, _)| *known == finding) {
                Some((_, under)) => under.push(holding),
                None => findings.push((finding, vec![holding])),
            }
        }
        (holding, slots)
    };
    let when = member.when.as_ref();
    let present = all.iter().filter(|&&holding| when.is_none_or(|when| when.value.holds(holding)));
    let cases: Vec<_> = present.map(&mut resolve).collect();
    for (finding, mut under) in findings {
        under.dedup();
        let when = report::circumstances(tables, mentioned, &all, &under);
        report::report(&finding, member, under[0], &when, sets, diagnostics)
            .within(runtime.statement);
    }
    if let Some(when) = when.filter(|_| cases.is_empty()) {
        let message = format!("`{}` is absent on every target and profile", member.name.value);
        let report = diagnostics.lint(lint::DEAD_WHEN, when.span, message);
        member.statements.iter().chain([&runtime.statement]).for_each(|&it| _ = report.within(it));
    }
    Resolved { mentioned, cases }
}

/// A function of a table that a module has added attributes to.
pub struct Merger {
    /// It has LLVM's types, and the items of both.
    pub function: Function,
    /// The table's declaration and the module's.
    pub sides: [Declaration; 2],
}

/// Checks mergers under just the profiles in use. Each gives its declaration in LLVM 22's
/// spellings.
pub fn appended(
    tables: &Tables,
    mergers: &[Merger],
    profiles: u64,
    diagnostics: &mut Diagnostics,
) -> Vec<Declaration> {
    let mut sets = Sets::new(tables, diagnostics);
    let mut declarations = Vec::new();
    for Merger { function, sides } in mergers {
        let (member, on) = (Member::Function(function), sets.mentioned_by(function) & profiles);
        let mut case = Case::new(member, profiles, &mut sets);
        let (slots, mut faults) = case.merged();
        let (declaration, refused) = function.prototype(&slots).portable();
        faults
            .extend(refused.into_iter().chain(new_contradictions(&declaration, sides.each_ref())));
        case.faults(faults);
        case.conflicts(&declaration);
        declarations.push(declaration);
        for finding in &case.findings {
            let when = report::circumstances(tables, on, &sets.possible(on), &[on]);
            report::report(finding, member, profiles, &when, &mut sets, diagnostics);
        }
    }
    declarations
}
