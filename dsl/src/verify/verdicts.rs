//! Gives each promise of each row its verdict and its witness.

use attrgen_runtime::function::{Slot, Target};
use attrgen_tablegen::source::Spanned;

use super::analysis::{Analysis, Assumptions, NodeId};
use super::complaints::Complaints;
use super::earned::replacement;
use super::program::Program;
use super::report::{Promise, Report, Verdict};
use super::rules::{On, Subject, needs_cycles};
use super::signature::{Body, Pair};
use super::table::{Claim, Made, Named, Row, Table};
use super::witness::{Names, witness};

pub(super) struct Verdicts<'a> {
    table: &'a Table<'a>,
    pairs: &'a [Pair],
    program: &'a Program<'a>,
    analysis: Analysis<'a>,
    watched: Vec<String>,
    /// For each row with a body, its position among the entries of the analysis.
    entries: Vec<Option<usize>>,
}

/// A row, and what its body does.
pub(super) struct Examined<'a> {
    pub(super) row: &'a Row<'a>,
    pub(super) body: &'a Body,
    analysis: &'a Analysis<'a>,
    entry: usize,
}

impl<'a> Verdicts<'a> {
    /// Analyses the program.
    pub(super) fn new(
        table: &'a Table<'a>,
        pairs: &'a [Pair],
        program: &'a Program<'a>,
        target: &Target,
    ) -> Self {
        let names = |all: &[Named<'_>]| all.iter().map(|it| it.name.value.clone()).collect();
        let mut assumptions = Assumptions {
            pointer_bits: target.pointer_bits(),
            variables: table.variables.clone(),
            trusted: names(&table.trusted),
            watched: names(&table.watched),
            traced: Vec::new(),
        };
        let (mut bodies, mut entries) = (Vec::new(), vec![None; pairs.len()]);
        for ((row, pair), entry) in table.rows.iter().zip(pairs).zip(&mut entries) {
            let Pair::Body(body) = pair else { continue };
            *entry = Some(bodies.len());
            bodies.push(&body.entry);
            if row.attributes(Slot::Function).any(needs_cycles) {
                assumptions.traced.push(body.entry.function);
            }
        }
        let analysis = Analysis::new(program, &assumptions, &bodies);
        Self { table, pairs, program, analysis, watched: assumptions.watched, entries }
    }

    /// The row in a position, if it has a body that can be held against it.
    pub(super) fn examined(&self, position: usize) -> Option<Examined<'_>> {
        let Pair::Body(body) = &self.pairs[position] else { return None };
        let (row, entry) = (&self.table.rows[position], self.entries[position]?);
        Some(Examined { row, body, analysis: &self.analysis, entry })
    }

    /// All of the report but its suggestions and its diagnostics.
    pub(super) fn report(&self, complaints: &mut Complaints<'_>, lists_unproved: bool) -> Report {
        let mut report = Report::default();
        for (position, (row, pair)) in self.table.rows.iter().zip(self.pairs).enumerate() {
            match pair {
                Pair::Extern => continue,
                Pair::Missing => {
                    complaints.missing_body(row, self.program.has_local(&row.symbol));
                    if !report.missing.contains(&row.symbol) {
                        report.missing.push(row.symbol.clone());
                    }
                    continue;
                }
                Pair::Body(_) | Pair::Unusable(_) => report.bodies += 1,
            }
            let examined = self.examined(position);
            for made in self.table.promises(row) {
                let promise = self.hold(position, &made);
                match (promise.verdict, &examined, &made.claim) {
                    (Verdict::Broken, Some(examined), Claim::Has(attribute)) => {
                        let on = examined.body.on(made.slot).unwrap_or(On::Function);
                        let instead =
                            replacement(examined.subject(&made.never_null), on, attribute);
                        complaints.false_promise(row, &made, &promise, instead);
                    }
                    (Verdict::Broken, ..) => complaints.false_promise(row, &made, &promise, None),
                    (Verdict::Unknown, ..) if lists_unproved => {
                        complaints.unproved(row, &made, &promise)
                    }
                    _ => {}
                }
                report.promises.push(promise);
            }
        }
        let is_known = |name: &Spanned<String>| self.analysis.knows(&name.value);
        let named = self.table.trusted.iter().chain(&self.table.watched);
        named.filter(|it| !is_known(it.name)).for_each(|it| complaints.unmatched(it));
        let trusted = self.table.trusted.iter().filter(|it| is_known(it.name));
        report.trusted = trusted.map(|it| it.name.value.clone()).collect();
        report
    }

    fn hold(&self, position: usize, made: &Made) -> Promise {
        let unknown = |reason: &str| Promise {
            symbol: self.table.rows[position].symbol.clone(),
            slot: made.slot,
            attribute: self.table.spelt(&made.claim),
            verdict: Verdict::Unknown,
            is_always: false,
            reason: Some(reason.to_owned()),
            witness: Vec::new(),
        };
        let Some(examined) = self.examined(position) else {
            return unknown(if let Pair::Unusable(why) = self.pairs[position] { why } else { "" });
        };
        let subject = examined.subject(&made.never_null);
        let judgement = match &made.claim {
            Claim::Has(it) => examined.body.on(made.slot).and_then(|on| subject.hold(on, it)),
            Claim::Lacks(watch) => Some(subject.avoids(&self.table.watches[*watch].functions)),
        };
        let Some(judgement) = judgement else { return unknown("attrgen has no rule for this") };
        let names = Names { parameters: examined.parameter_names(), watched: &self.watched };
        let is_sure = judgement.verdict == Verdict::Broken;
        let witness = judgement.cause.map(|fact| {
            witness(self.program, &self.analysis, (examined.node(), fact), is_sure, &names)
        });
        let (reason, witness) = witness.map(|it| (it.reason, it.steps)).unzip();
        Promise {
            verdict: judgement.verdict,
            is_always: judgement.is_always,
            reason,
            witness: witness.unwrap_or_default(),
            ..unknown("")
        }
    }
}

impl Examined<'_> {
    fn node(&self) -> NodeId {
        self.analysis.entry(self.entry).0
    }

    /// The body as the rules see it, given the slots of the row that are never null.
    pub(super) fn subject(&self, never_null: &[Slot]) -> Subject<'_> {
        let (node, can_end) = self.analysis.entry(self.entry);
        let never_null = never_null.iter().filter_map(|&slot| match self.body.on(slot)? {
            On::Parameter(index) => Some(index as usize),
            On::Function | On::Result => None,
        });
        Subject {
            entry: &self.body.entry,
            effects: self.analysis.effects(node),
            can_end,
            is_variadic: self.row.function.signature.is_variadic,
            never_null: never_null.collect(),
        }
    }

    /// What the table calls each parameter of the definition.
    fn parameter_names(&self) -> Vec<String> {
        let name = |parameter| match self.body.source(parameter) {
            Slot::Parameter(index) => match &self.row.function.parameter_names[index] {
                Some(name) => format!("`{name}`"),
                None => format!("parameter {index}"),
            },
            Slot::Function | Slot::Result => "the result's address".to_owned(),
        };
        (0..self.body.entry.roles.len()).map(name).collect()
    }
}
