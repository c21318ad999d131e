//! Evaluates declarations into [`Declared`], and unrolls the loops in and around them.

mod items;
mod rows;
mod spell;
mod unroll;

use self::spell::{Speller, as_written};
use super::budget::{MAX_DECLARATIONS, cost};
use super::declared::{Alias, Conflict, Declared, OwnAttribute, Profile, Runtime, Set};
use super::expressions::Expressions;
use super::fault::{Fault, Outcome};
use super::reporter::Reporter;
use crate::source::Span;
use crate::syntax::ast::{Declaration, Statement};

/// About how much memory one node of a declaration's syntax becomes.
const BYTES_PER_NODE: usize = 128;

/// What has been declared so far.
#[derive(Clone, Default)]
pub(super) struct Declarations {
    pub(super) declared: Declared,
    count: usize,
}

/// Works on one statement, with all that it holds.
pub(super) struct Declarer<'a, 'diagnostics> {
    speller: Speller<'a>,
    reporter: &'a mut Reporter<'diagnostics>,
    output: &'a mut Declarations,
    /// The `foreach` and `if` statements that are being unrolled.
    enclosing: Vec<Span>,
    /// The pass for records has run each `assert` and `dump` here already.
    skips_checks: bool,
}

impl<'a, 'diagnostics> Declarer<'a, 'diagnostics> {
    pub(super) fn new(
        exprs: &'a mut Expressions,
        reporter: &'a mut Reporter<'diagnostics>,
        output: &'a mut Declarations,
    ) -> Self {
        let speller = Speller { exprs };
        Self { speller, reporter, output, enclosing: Vec::new(), skips_checks: false }
    }

    pub(super) fn declare(
        &mut self,
        declaration: Declaration<'_>,
        at: Statement<'_>,
    ) -> Outcome<()> {
        let (statement, docs) = (at.span(), at.docs());
        // A runtime's functions are charged for one by one.
        let size = if at.body().is_some() { 1 } else { at.node().size() };
        self.charge(size, docs.len())?;
        let (speller, declared) = (&mut self.speller, &mut self.output.declared);
        match declaration {
            Declaration::Profile { name } => {
                declared.profiles.push(Profile { docs, name: speller.name(name)? });
            }
            Declaration::Set { name, items } => {
                let (name, items) = (speller.name(name)?, speller.items(items)?);
                declared.sets.push(Set { statement, name, items });
            }
            Declaration::Attribute { is_private, name, value, places, reaches } => {
                let (name, value) = (speller.name(name)?, speller.own_value(value)?);

                let places = places.map(as_written).collect();
                declared.attributes.push(OwnAttribute {
                    statement,
                    docs,
                    name,
                    is_private,
                    value,
                    places,
                    reaches: speller.strings(reaches)?,
                });
            }
            Declaration::Trust(symbols) => declared.trusted.extend(speller.strings(symbols)?),
            Declaration::Conflict([one, other]) => {
                let sides = [speller.item(one)?, speller.item(other)?];
                declared.conflicts.push(Conflict { statement, sides });
            }
            Declaration::Alias { name, ty } => {
                let (name, ty) = (speller.name(name)?, speller.value_type(ty, &mut None)?);
                declared.aliases.push(Alias { statement, docs, name, ty });
            }
            Declaration::Aggregate(aggregate) => {
                declared.aggregates.push(speller.aggregate(aggregate, statement, docs)?);
            }
            Declaration::Runtime { name, when } => {
                let (name, when) = (speller.name(name)?, speller.when(when)?);
                let (functions, variables) = (Vec::new(), Vec::new());
                declared.runtimes.push(Runtime {
                    statement,
                    docs,
                    name,
                    when,
                    functions,
                    variables,
                });
                let skipped_checks = std::mem::take(&mut self.skips_checks);
                at.body().into_iter().for_each(|body| self.unroll_block(body));
                self.skips_checks = skipped_checks;
            }
            Declaration::Function(function) => {
                let function =
                    speller.function(function, statement, docs, self.enclosing.clone())?;
                if let Some(runtime) = declared.runtimes.last_mut() {
                    runtime.functions.push(function);
                }
            }
            Declaration::Variable(variable) => {
                let variable =
                    speller.variable(variable, statement, docs, self.enclosing.clone())?;
                if let Some(runtime) = declared.runtimes.last_mut() {
                    runtime.variables.push(variable);
                }
            }
            Declaration::Extend(extend) => {
                declared.extends.push(speller.extend(extend, statement)?)
            }
        }
        Ok(())
    }

    /// Counts a declaration against the limits.
    fn charge(&mut self, nodes: usize, doc_bytes: usize) -> Outcome<()> {
        self.output.count += 1;
        if self.output.count > MAX_DECLARATIONS {
            return Err(Fault::past_limit(
                "this makes more than the limit of 500,000 declarations",
            ));
        }
        let calc = &mut self.speller.exprs.resolver.calc;
        calc.budget.record_bytes +=
            nodes * BYTES_PER_NODE + size_of_val(&*self.enclosing) + doc_bytes;
        calc.spend(cost::DECLARATION + nodes * cost::DECLARED_NODE + doc_bytes)
    }
}
