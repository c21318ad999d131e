//! One function of the table on the module's target, and what the module may say of it.

use attrgen_functions::check::place;
use attrgen_functions::front::ll::Declared;
use attrgen_functions::model::function::{Conflict, Function, Item, Listed};
use attrgen_runtime::function::__compiler::{
    Fault, broken_beside, difference, merge, same_prototype, spelt_like, surplus,
};
use attrgen_runtime::function::{
    Attribute, Attributes, Declaration, Error, Kind, Signature, Slot, Target, Type, Value,
};
use attrgen_tablegen::diagnostic::catalog::{Code, function as code, types};
use attrgen_tablegen::diagnostic::{Diagnostics, Report};
use attrgen_tablegen::source::{FileId, Span};

/// A declaration, a definition or a call in the module.
pub(super) struct Site {
    /// Which of the three, for messages.
    what: &'static str,
    file: FileId,
    pub(super) declared: Declared,
    /// Its types, and its attributes as far as they can stand together.
    pub(super) header: Declaration,
}

impl Site {
    pub(super) fn new(what: &'static str, file: FileId, declared: Declared) -> Self {
        let bare = declared.written.bare();
        let merged = |slot: Slot| {
            let on_slot = declared.attributes().filter(|each| each.slot == slot);
            merge(slot, &on_slot.map(|each| &each.attribute).collect::<Vec<_>>()).0
        };
        let slots = Slot::all(bare.parameters().len()).map(merged).collect();
        let header = Declaration::portable(bare.symbol(), &signature(&bare), slots, &mut vec![]);
        Self { what, file, declared, header }
    }

    pub(super) fn symbol_span(&self) -> Span {
        Span::new(self.file, self.declared.written.symbol_range.clone())
    }

    /// Where an attribute of this kind stands, or else the slot's type or the symbol.
    fn span(&self, slot: Slot, attribute: Option<&Attribute>) -> Span {
        let written = &self.declared.written;
        let found = self.declared.attributes().find(|each| {
            let upgraded = each.attribute.upgraded(slot);
            let key = upgraded.as_ref().unwrap_or(&each.attribute).key();
            each.slot == slot && Some(key) == attribute.map(Attribute::key)
        });
        let range = match (found, slot) {
            (Some(found), _) => &found.range,
            (None, Slot::Function) => &written.symbol_range,
            (None, Slot::Result) => &written.result.range,
            (None, Slot::Parameter(index)) => &written.parameters[index].range,
        };
        Span::new(self.file, range.clone())
    }
}

pub(super) struct Row<'a> {
    function: &'a Function,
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
        match Declaration::on_target(
            &function.symbol.value,
            &function.signature,
            slots.into(),
            target,
        ) {
            Ok(lowered) => Some(Self { function, slots, target, lowered }),
            Err(fault) => {
                let message = format!("{} ({})", fault.message, place(function, fault.slot));
                diagnostics.error(
                    types::NO_RULE,
                    function.slots[fault.slot.position()].span,
                    message,
                );
                None
            }
        }
    }

    /// Whether a definition is the module's own function of this name, or one that an optimiser has
    /// reshaped along with all its calls.
    pub(super) fn is_namesake(&self, site: &Site) -> bool {
        let linkage = site.header.attributes(Slot::Function).get(Kind::Linkage);
        matches!(linkage.map(Attribute::value), Some(Value::Keyword("internal" | "private")))
            && same_prototype(&site.header, &self.lowered).is_err()
    }

    /// Holds a definition or a call, to which nothing is added, against this and the project's rules.
    /// It gives whether the types and the convention agree.
    pub(super) fn check(
        &self,
        site: &Site,
        rules: &[Conflict],
        diagnostics: &mut Diagnostics,
    ) -> bool {
        if !self.has_prototype_of(site, diagnostics) {
            return false;
        }
        if let Some(fault) = difference(&site.header, &self.lowered, self.target) {
            self.report(code::MISMATCH, site, &fault, diagnostics);
        }
        for rule in rules {
            for fault in broken_beside(&site.header, &self.lowered, &rule.sides) {
                self.report(code::CONFLICT, site, &fault, diagnostics)
                    .label(rule.statement, "this rule forbids it");
            }
        }
        true
    }

    /// The table's function with a declaration's attributes after its own, for the checker to merge.
    /// `None` if the declaration passes its values in another way.
    pub(super) fn combined(&self, site: &Site, diagnostics: &mut Diagnostics) -> Option<Function> {
        if !self.has_prototype_of(site, diagnostics) {
            return None;
        }
        if let Some(fault) = surplus(&site.header, &self.lowered, self.target) {
            self.report(code::MISMATCH, site, &fault, diagnostics);
            return None;
        }
        let table = spelt_like(self.lowered.clone(), &site.header, self.target);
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
        Some(Function {
            signature: signature(&table),
            parameter_names,
            slots,
            ..self.function.clone()
        })
    }

    /// Items that give a slot these attributes. They are the author's own where the target has
    /// changed none of them, so that an error can say which set brought one in.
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

    fn has_prototype_of(&self, site: &Site, diagnostics: &mut Diagnostics) -> bool {
        let (what, symbol) = (site.what, site.header.symbol());
        let (span, message) = match same_prototype(&site.header, &self.lowered) {
            Ok(()) => return true,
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
        false
    }

    fn report<'d>(
        &self,
        code: &'static Code,
        site: &Site,
        fault: &Fault,
        diagnostics: &'d mut Diagnostics,
    ) -> &'d mut Report {
        let source = self.lowered.source_slot(fault.slot);
        let (what, place) = (site.what, place(self.function, source));
        let message = format!("this {what} disagrees with the table: {} ({place})", fault.message);
        diagnostics
            .error(code, site.span(fault.slot, fault.attribute.as_deref()), message)
            .label(self.function.slots[source.position()].span, "in the table")
    }
}

/// A declaration's types, each as it is.
fn signature(declaration: &Declaration) -> Signature {
    let parameters = declaration.parameters().iter().cloned().map(Type::from).collect();
    Signature::new(parameters, declaration.result().clone().into(), declaration.is_variadic())
}
