//! Reads an operation's operands, results, attributes, regions and successors.

use attrgen_tablegen::diagnostic::catalog::dialect as code;
use rustc_hash::FxHashMap;

use super::conditions::or_unregistered;
use super::expressions::squeezed;
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{
    Builtin, Condition, Count, DialectId, Kind, List, Operation, Requirement, Test, Variable,
};

/// Each field of an `Op`, the list that it fills, and the class that its entries have.
const FIELDS: [(&str, List, &str); 4] = [
    ("arguments", List::Operands, "TypeConstraint"),
    ("results", List::Results, "TypeConstraint"),
    ("regions", List::Regions, "RegionConstraint"),
    ("successors", List::Successors, "SuccessorConstraint"),
];

/// The index among a dialect's requirements of each constraint that has been read, by the name of
/// its record.
pub(super) type Requirements<'a> = FxHashMap<(DialectId, &'a str), usize>;

/// The constraint of an argument or a result, without the `Arg<…>` around it.
pub(super) fn constraint_of(def: Def<'_>) -> Def<'_> {
    def.def("constraint").unwrap_or(def)
}

pub(super) fn is_attribute(constraint: Def<'_>) -> bool {
    constraint.is_a("AttrConstraint") || constraint.is_a("Property")
}

/// The constraint on each value of a `Variadic` or an `Optional`.
fn of_each_value(constraint: Def<'_>) -> Def<'_> {
    let is_group = constraint.is_a("Variadic") || constraint.is_a("Optional");
    constraint.def("baseType").filter(|_| is_group).unwrap_or(constraint)
}

fn count(constraint: Def<'_>) -> Count {
    let has_default = constraint.bit("isOptional") || !constraint.text("defaultValue").is_empty();
    if ["Variadic", "VariadicRegion", "VariadicSuccessor"].iter().any(|it| constraint.is_a(it)) {
        Count::Many
    } else if constraint.is_a("Optional") || is_attribute(constraint) && has_default {
        Count::Optional
    } else {
        Count::One
    }
}

/// The test of a region or a successor, if its C++ is that of one of ODS's own.
fn structural_test(constraint: Def<'_>) -> Option<Test> {
    let Some(predicate) = constraint.def("predicate").filter(|it| !is_true(*it)) else {
        return Some(Test::None);
    };
    let text = squeezed(predicate.text("predExpr"))?;
    let (function, arguments) = cpp::call(cpp::unwrapped(&text))?;
    let ["$_self", number] = arguments[..] else { return None };
    let number = number.parse().ok()?;
    match cpp::bare(function) {
        "hasNItems" => Some(Test::Blocks(number, Some(number))),
        "hasNItemsOrMore" => Some(Test::Blocks(number, None)),
        "hasNItemsOrLess" => Some(Test::Blocks(0, Some(number))),
        _ => None,
    }
}

fn is_true(predicate: Def<'_>) -> bool {
    cpp::unwrapped(predicate.text("predExpr")) == "true"
        || predicate.is_a("And") && predicate.defs("children").is_empty()
}

/// The attribute that stands for a property in the generic form, if its C++ type is a plain one.
fn property_test(property: Def<'_>) -> Option<Test> {
    Some(Test::Attribute(match property.text("storageType").trim() {
        "int32_t" | "int64_t" => Condition::builtin(Builtin::IntegerAttr),
        // A `UnitProp` is stored as a `bool` too.
        "bool" => Condition::any([Builtin::BoolAttr, Builtin::UnitAttr].map(Condition::builtin)),
        "std::string" => Condition::builtin(Builtin::StringAttr),
        _ => return None,
    }))
}

fn summary(constraint: Def<'_>) -> String {
    let own_name = if constraint.is_anonymous() { "" } else { constraint.name() };
    let texts = [constraint.text("summary"), own_name, constraint.text("storageType")];
    let text = texts.into_iter().find(|text| !text.trim().is_empty());
    match (text, constraint.def("baseAttr")) {
        (_, Some(base)) if texts[0].trim().is_empty() => summary(base),
        (text, _) => text
            .unwrap_or("as its definition says")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn add_variables(
        &mut self,
        def: Def<'a>,
        dialect: DialectId,
        operation: &mut Operation,
        known: &mut Requirements<'a>,
    ) {
        for (field, list, class) in FIELDS {
            for (entry, name) in def.dag(field) {
                let name = name.unwrap_or_default();
                let earlier = operation.variables.iter().filter(|each| each.name == name).count();
                let (label, within) = (format!("${name}"), operation.item.statement);
                let span =
                    self.places.words(within, &label).nth(earlier).unwrap_or(operation.item.span);
                let constraint = entry.def().map(constraint_of);
                let (list, constraint) = match constraint {
                    Some(it) if it.is_a(class) => (list, it),
                    Some(it) if list == List::Operands && is_attribute(it) => {
                        (List::Attributes, it)
                    }
                    Some(it) if it.is_broken() => continue,
                    _ => {
                        let wanted = match list {
                            List::Operands => "type, attribute or property",
                            List::Results => "type",
                            _ => list.noun(),
                        };
                        let owner = &operation.item.name;
                        let message =
                            format!("each of the `{field}` of `{owner}` must be a {wanted}");
                        self.diagnostics.error(code::INVALID_SHAPE, span, message);
                        continue;
                    }
                };
                let each = of_each_value(constraint);
                let requirement = *(known.entry((dialect, each.name())))
                    .or_insert_with(|| self.requirement_index(dialect, each, list));
                let (name, count) = (name.to_owned(), count(constraint));
                operation.variables.push(Variable { list, name, span, count, requirement });
            }
        }
    }

    fn requirement_index(&mut self, dialect: DialectId, constraint: Def<'a>, list: List) -> usize {
        let (test, is_exact) = match list {
            List::Regions | List::Successors => {
                structural_test(constraint).map_or((Test::None, false), |test| (test, true))
            }
            _ if constraint.is_a("Property") => {
                let is_free = constraint.def("predicate").is_none_or(is_true);
                property_test(constraint).map_or((Test::None, false), |test| (test, is_free))
            }
            List::Attributes => self.value_test(constraint, Kind::Attribute, Test::Attribute),
            List::Operands | List::Results => self.value_test(constraint, Kind::Type, Test::Type),
        };
        let default = self.default_text(constraint);
        let requirements = &mut self.model.dialects[dialect.0].requirements;
        requirements.push(Requirement { summary: summary(constraint), test, is_exact, default });
        requirements.len() - 1
    }

    fn value_test(
        &mut self,
        constraint: Def<'a>,
        kind: Kind,
        test: fn(Condition) -> Test,
    ) -> (Test, bool) {
        self.tests_by_name = true;
        let bounds = self.constraint(constraint, kind);
        self.tests_by_name = false;
        let is_exact = bounds.is_exact();
        match or_unregistered(bounds.necessary, kind) {
            condition if condition == Condition::ALWAYS => (Test::None, is_exact),
            condition => (test(condition), is_exact),
        }
    }
}
