//! One function of the table on the module's target, and what the module may say of it.

use attrgen_functions::check::{Merger, Verdict, place};
use attrgen_functions::model::{self, Conflicts, Function, Item, Listed, Member};
use attrgen_runtime::function::__compiler::{
    Fault, Lint, Rule, Side, broken_beside, difference, same_types, spelt_like, surplus,
};
use attrgen_runtime::function::{
    Attributes, Declaration, Error, Keyword, Signature, Slot, Target, Type,
};
use attrgen_tablegen::diagnostic::catalog::{function as code, types};
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::Span;

use crate::module::Site;

pub(super) struct Row<'a> {
    pub(super) function: &'a Function,
    /// The attributes of the function's own slots, under the profiles in use.
    slots: &'a [Attributes],
    target: &'a Target,
    pub(super) lowered: Declaration,
}

impl<'a> Row<'a> {
    /// `None` if the function cannot be declared on this target.
    pub(super) fn new(
        (function, slots): (&'a Function, &'a [Attributes]),
        target: &'a Target,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let report = |fault: Fault| {
            let member = Member::Function(function);
            let message = format!("{} ({})", fault.message, place(member, fault.slot));
            // The lint only warns, since it concerns one row. But the module has a use for that
            // row.
            let is_warning = fault.rule == Rule::Lint(Lint::MissingExtension);
            let verdict =
                if is_warning { Verdict::Error(types::NO_RULE) } else { fault.rule.into() };
            let report = verdict.report(member.span_of(fault.slot), message, diagnostics);
            fault.help.into_iter().for_each(|help| _ = report.help(help));
        };
        Some(Self {
            function,
            slots,
            target,
            lowered: function.prototype(slots).lowered(target).map_err(report).ok()?,
        })
    }

    /// Whether a definition is the module's own function of this name, or one that an optimiser has
    /// reshaped along with all its calls.
    pub(super) fn is_namesake(&self, site: &Site) -> bool {
        let header = site.header.attributes(Slot::Function);
        (header.has_keyword(Keyword::Internal) || header.has_keyword(Keyword::Private))
            && same_types(&site.header, &self.lowered, self.target).is_err()
    }

    /// Holds a definition or a call, to which nothing is added, against this and the project's
    /// rules. It gives the table's declaration in the site's types, unless those travel in another
    /// way.
    pub(super) fn check(
        &self,
        site: &Site,
        rules: &Conflicts,
        diagnostics: &mut Diagnostics,
    ) -> Option<Declaration> {
        let table = self.in_types_of(site, diagnostics)?;
        if let Some(fault) = difference(&site.header, &table, site.side, self.target) {
            self.report(Verdict::Error(code::MISMATCH), site, &table, &fault, diagnostics);
        }
        if let Some(fault) = site.header.never_returns_beside(&table) {
            self.report(Verdict::Lint(code::NEVER_RETURNS), site, &table, &fault, diagnostics);
        }
        for rule in rules.concerning(&[&site.header, &table]) {
            for fault in broken_beside(&site.header, &table, &rule.sides) {
                self.report(Verdict::Error(code::CONFLICT), site, &table, &fault, diagnostics)
                    .label(rule.statement, "this rule forbids it");
            }
        }
        Some(table)
    }

    /// The table's function with a declaration's attributes after its own, for the checker to
    /// merge. `None` if the declaration passes its values in another way. One that `escapes` may
    /// have indirect calls, so it cannot gain `byval` or its kin.
    pub(super) fn merger(
        &self,
        site: &Site,
        escapes: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<Merger> {
        let table = self.in_types_of(site, diagnostics)?;
        let for_unseen_calls =
            || difference(&site.header, &table, Side::Call, self.target).filter(|_| escapes);
        if let Some(fault) = surplus(&site.header, &table, self.target).or_else(for_unseen_calls) {
            self.report(Verdict::Error(code::MISMATCH), site, &table, &fault, diagnostics);
            return None;
        }
        let table = spelt_like(table, &site.header, self.target);

        let (mut slots, mut parameter_names) = (Vec::new(), Vec::new());
        for (slot, attributes) in table.slots() {
            let source = table.source_slot(slot);
            let mut listed = self.listed(source, attributes);
            listed.items.extend(site.declared.attributes().filter(|each| each.slot == slot).map(
                |each| {
                    Item::attribute(
                        each.attribute.clone(),
                        Span::new(site.file, each.range.clone()),
                    )
                },
            ));
            slots.push(listed);
            parameter_names.extend(match (slot, source) {
                (_, Slot::Parameter(index)) => Some(self.function.parameter_names[index].clone()),
                (Slot::Parameter(_), _) => Some(None),
                _ => None,
            });
        }
        let row = model::Row { slots, ..self.function.row.clone() };
        Some(Merger {
            function: Function { parameter_names, ..Function::new(row, signature(&table)) },
            sides: [table, site.header.clone()],
        })
    }

    /// The items that give a slot these attributes. If the target has changed none of them, they
    /// are the author's own items, so that an error can name the set that brought one in.
    fn listed(&self, source: Slot, attributes: &Attributes) -> Listed {
        let (listed, own) =
            (&self.function.slots[source.position()], &self.slots[source.position()]);
        // On a type with a sign, the checker has dropped any extension that the author wrote.
        let is_as_written = self.function.signature.ty(source).and_then(Type::is_signed).is_none()
            && own.iter().all(|each| attributes.find(each.key()) == Some(each));
        let mut items = if is_as_written { listed.items.clone() } else { Vec::new() };
        let missing =
            attributes.iter().filter(|each| !is_as_written || own.find(each.key()).is_none());
        items.extend(missing.map(|each| Item::attribute(each.clone(), listed.span)));
        Listed { span: listed.span, items }
    }

    /// The table's declaration, with each struct spelt as the site has it.
    fn in_types_of(&self, site: &Site, diagnostics: &mut Diagnostics) -> Option<Declaration> {
        let (what, symbol) = (site.noun(), site.header.symbol());
        let (span, message) = match same_types(&site.header, &self.lowered, self.target) {
            Ok(table) => return Some(table),
            Err(Error::Conflict(conflict)) => {
                let (own, tables) = (&conflict.existing, &conflict.added);
                let message = format!(
                    "the {what} of `{symbol}` has the calling convention `{own}`, but the table has \
                     `{tables}`"
                );
                (site.span(Slot::Function, Some(own)), message)
            }
            Err(Error::Signature { existing, expected, .. }) => {
                let message = format!(
                    "the {what} has the types of `{existing}`, but the table has `{expected}`"
                );
                (site.symbol_span(), message)
            }
            Err(error) => (site.symbol_span(), error.to_string()),
        };
        diagnostics
            .error(code::MISMATCH, span, message)
            .label(self.function.name.span, "in the table");
        None
    }

    fn report<'d>(
        &self,
        verdict: Verdict,
        site: &Site,
        table: &Declaration,
        fault: &Fault,
        diagnostics: &'d mut Diagnostics,
    ) -> &'d mut Report {
        let source = table.source_slot(fault.slot);
        let (what, place) = (site.noun(), place(Member::Function(self.function), source));
        let message = format!("this {what} disagrees with the table: {} ({place})", fault.message);
        verdict
            .report(site.span(fault.slot, fault.attribute.as_deref()), message, diagnostics)
            .label(self.function.slots[source.position()].span, "in the table")
    }
}

/// A declaration's types, each as it is.
fn signature(declaration: &Declaration) -> Signature {
    let parameters = declaration.parameters().iter().cloned().map(Type::from);
    Signature::new(parameters, declaration.result().clone().into())
        .variadic(declaration.is_variadic())
}
