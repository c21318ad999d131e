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
mod head_start;
mod interrupt;
mod memory;
mod references;
mod reporter;
mod resolver;
mod statements;

use std::cell::RefCell;
use std::thread;

use self::budget::Budget;
use self::calculator::Calculator;
use self::declared::Declared;
use self::expressions::Expressions;
pub use self::head_start::HeadStart;
pub use self::interrupt::Interrupt;
pub use self::memory::Memory;
pub use self::references::{Meaning, Reference, References};
pub use self::reporter::Excuses;
use self::reporter::Reporter;
use self::resolver::{Cond, Resolver};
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
    pub memory: Option<&'a RefCell<Memory>>,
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

pub fn evaluate(
    unit: &Unit,
    head_start: Option<HeadStart>,
    settings: Settings<'_>,
    diagnostics: &mut Diagnostics,
) -> Evaluated {
    let earlier = diagnostics.checkpoint();
    let mut statements = start(unit.size(), settings, Cond::Eager, diagnostics);
    statements.reporter.excuses.covers_all = unit.has_gaps;
    let mut remaining = unit.statements();
    if let Some(memory) = settings.memory {
        memory.borrow_mut().run_unchanged(unit, &mut statements, &mut remaining);
    } else if let Some(head_start) = head_start {
        remaining.by_ref().take(head_start.give_to(&mut statements, unit)).for_each(drop);
    }
    run_all(&mut statements, &mut remaining);
    if statements.exprs.resolver.cond == Cond::EagerInVain {
        drop(statements);
        diagnostics.roll_back(earlier);
        statements = start(unit.size(), settings, Cond::Lazy, diagnostics);
        statements.reporter.excuses.covers_all = unit.has_gaps;
        run_all(&mut statements, &mut unit.statements());
    }
    conclude(statements)
}

/// For a thread whose stack holds the deepest input within the limits, even unoptimised. Only the
/// pages that are touched cost memory.
pub fn large_stack() -> thread::Builder {
    thread::Builder::new().stack_size(512 << 20)
}

/// An evaluator for about so many nodes of syntax.
fn start<'a>(
    nodes: usize,
    settings: Settings<'_>,
    cond: Cond,
    diagnostics: &'a mut Diagnostics,
) -> Statements<'a> {
    let budget = Budget::new(settings.is_in_macro, settings.interrupt.cloned());
    let resolver = Resolver::new(Calculator::new(Store::for_syntax(nodes), budget), cond);
    let exprs = Expressions::new(resolver, settings.notes_references.then(References::default));
    Statements::new(exprs, Reporter::new(diagnostics))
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
