//! Evaluates the statements of a unit to records and to declarations. It opens no file.
//!
//! Records come out as llvm-tblgen makes them, down to the numbers of anonymous ones. So the order
//! of work is TableGen's: the body of a class, loop or multiclass is evaluated once, to values that
//! still hold variables, and each use substitutes into those.
//!
//! Each layer uses only those below it:
//!
//! | type | job |
//! |---|---|
//! | `Statements` | runs TableGen's statements |
//! | `Declarer` | evaluates attrgen's declarations |
//! | `Expressions` | turns syntax into values, and knows what names mean |
//! | `Resolver` | substitutes for variables, and completes records |
//! | `Calculator` | makes values within the limits, and folds operators |

mod budget;
mod calculator;
mod damage;
pub mod declared;
mod declarer;
mod expressions;
mod fault;
mod interrupt;
mod last_run;
mod references;
mod reporter;
mod resolver;
pub mod stack;
mod statements;

use std::cell::RefCell;

use self::budget::Budget;
use self::calculator::Calculator;
use self::declared::Declared;
use self::expressions::Expressions;
pub use self::interrupt::Interrupt;
pub use self::last_run::LastRun;
pub use self::references::{Meaning, Reference, References};
pub use self::reporter::Excuses;
use self::reporter::Reporter;
use self::resolver::{Laziness, Resolver};
use self::stack::Stack;
use self::statements::Statements;
use crate::diagnostic::Diagnostics;
use crate::preprocess::Unit;
use crate::records::Records;
use crate::records::store::Store;
use crate::syntax::ast::Statement;

#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// A macro is usually built unoptimised, so it gets fewer steps.
    pub is_in_macro: bool,
    /// Fills in [`Evaluated::references`].
    pub notes_references: bool,
    /// While it is raised, a long evaluation gives up as it does at a limit.
    pub interrupt: Option<&'a Interrupt>,
    /// It must come from runs with the same settings.
    pub last_run: Option<&'a RefCell<LastRun>>,
}

/// After an error, this holds what could be saved.
#[derive(Default)]
pub struct Evaluated {
    pub records: Records,
    pub declared: Declared,
    pub excuses: Excuses,
    pub references: Option<References>,
    /// A limit was passed, so the records are a runaway's and nothing is declared.
    pub has_given_up: bool,
}

/// Call it on [`Stack::Ordinary`]. The rare input that recurses more deeply than that stack allows
/// is evaluated again, on a larger one.
pub fn evaluate(unit: &Unit, settings: Settings<'_>, diagnostics: &mut Diagnostics) -> Evaluated {
    let earlier = diagnostics.checkpoint();
    let statements = run_unit(unit, settings, Stack::Ordinary, diagnostics);
    if !statements.exprs.resolver.has_filled_stack {
        return conclude(statements);
    }
    drop(statements);
    let Settings { is_in_macro, notes_references, interrupt, .. } = settings;
    let again = Stack::Deep.run(|| {
        diagnostics.roll_back(earlier);
        let settings = Settings { is_in_macro, notes_references, interrupt, last_run: None };
        conclude(run_unit(unit, settings, Stack::Deep, diagnostics))
    });
    // Without the larger stack, the first run's error stands.
    again.unwrap_or_else(|_| Evaluated { has_given_up: true, ..Evaluated::default() })
}

fn run_unit<'a>(
    unit: &Unit,
    settings: Settings<'_>,
    stack: Stack,
    diagnostics: &'a mut Diagnostics,
) -> Statements<'a> {
    let earlier = diagnostics.checkpoint();
    let start = |laziness: Laziness, diagnostics: &'a mut Diagnostics| {
        let budget = Budget::new(settings.is_in_macro, settings.interrupt.cloned());
        let calculator = Calculator::new(Store::for_syntax(unit.size()), budget);
        let references = settings.notes_references.then(References::default);
        let exprs = Expressions::new(Resolver::new(calculator, laziness, stack), references);
        let mut statements = Statements::new(exprs, Reporter::new(diagnostics));
        statements.reporter.excuses.covers_all = unit.has_gaps;
        statements
    };
    let (mut statements, mut remaining) = (start(Laziness::None, diagnostics), unit.statements());
    if let Some(last_run) = settings.last_run {
        last_run.borrow_mut().run_unchanged(unit, &mut statements, &mut remaining);
    }
    run_all(&mut statements, &mut remaining);
    while statements.exprs.resolver.is_too_eager() {
        let laziness = statements.exprs.resolver.needed_laziness;
        let diagnostics = statements.into_diagnostics();
        diagnostics.roll_back(earlier);
        statements = start(laziness, diagnostics);
        run_all(&mut statements, &mut unit.statements());
    }
    statements
}

fn run_all(statements: &mut Statements<'_>, list: &mut dyn Iterator<Item = Statement<'_>>) {
    while !statements.has_ended()
        && let Some(statement) = list.next()
    {
        statements.run(statement);
    }
}

fn conclude(statements: Statements<'_>) -> Evaluated {
    let Statements { exprs, mut reporter, declarations, .. } = statements;
    let (Resolver { calc: Calculator { mut store, .. }, warnings, .. }, references) =
        exprs.finish();
    warnings.iter().for_each(|(lint, message)| reporter.warn(lint, message));
    let has_given_up = reporter.has_given_up;
    if reporter.error_count() > 0 && !has_given_up {
        damage::spread(&mut store);
    }
    Evaluated {
        records: Records::new(store),
        // Checking what a runaway loop declared would take longer than the loop did.
        declared: if has_given_up { Declared::default() } else { declarations.declared },
        excuses: reporter.excuses,
        references,
        has_given_up,
    }
}
