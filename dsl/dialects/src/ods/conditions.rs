//! Translates the predicates of constraints, as far as their C++ is of a known shape.

use super::scope::Named;
use super::upstream::{self, FAMILIES, TYPE_TESTS, TypeTest, meaning};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{Builtin, Condition, Kind, Signedness, ValueType};

/// Predicates may share their parts, so that following them all could take exponential time.
const MOST_STEPS: usize = 2000;

/// The test for a base class lists its heirs at each use. With more, the hook `verify` decides.
const MOST_HEIRS: usize = 100;

/// A predicate as a condition. Every valid value meets it, and invalid ones may too.
pub(super) struct Translation {
    pub(super) condition: Condition,
    /// Whether only valid values meet it.
    pub(super) is_exact: bool,
}

impl Translation {
    const UNKNOWN: Self = Self { condition: Condition::ALWAYS, is_exact: false };

    pub(super) fn exact(condition: Condition) -> Self {
        Self { condition, is_exact: true }
    }

    fn all(parts: Vec<Self>) -> Self {
        let is_exact = parts.iter().all(|part| part.is_exact);
        let conditions =
            parts.into_iter().map(|part| part.condition).filter(|each| *each != Condition::ALWAYS);
        Self { condition: joined(conditions, Condition::All), is_exact }
    }

    fn any(parts: Vec<Self>) -> Self {
        let is_exact = parts.iter().all(|part| part.is_exact);
        if parts.iter().any(|part| part.condition == Condition::ALWAYS) {
            return Self { condition: Condition::ALWAYS, is_exact };
        }
        let conditions =
            parts.into_iter().map(|part| part.condition).filter(|each| !each.is_constant());
        Self { condition: joined(conditions, Condition::Any), is_exact }
    }
}

fn joined(
    conditions: impl Iterator<Item = Condition>,
    join: fn(Vec<Condition>) -> Condition,
) -> Condition {
    let mut distinct = Vec::new();
    for condition in conditions {
        if !distinct.contains(&condition) {
            distinct.push(condition);
        }
    }
    if distinct.len() == 1 { distinct.remove(0) } else { join(distinct) }
}

/// The test that a `ShapedContainerType` wraps in a C++ lambda, to apply it to the element type.
fn of_elements(predicate: Def<'_>) -> Option<Def<'_>> {
    let suffix = predicate.text("suffix");
    let inner = *predicate.defs("children").first()?;
    let is_lambda = suffix.contains("ShapedType")
        && suffix.ends_with(".getElementType())")
        && inner.text("replacement") == "elementType";
    inner.defs("children").first().copied().filter(|_| is_lambda)
}

fn is_builtin(builtin: Builtin) -> Condition {
    Condition::IsA(ValueType::Builtin(builtin))
}

/// Lets a value that is not registered pass for any interface, since its own are not known.
pub(super) fn or_unregistered(condition: Condition, kind: Kind) -> Condition {
    fn wants_interface(condition: &Condition) -> bool {
        match condition {
            Condition::All(parts) => !parts.is_empty() && parts.iter().all(wants_interface),
            Condition::Any(parts) => parts.iter().any(wants_interface),
            _ => matches!(condition, Condition::HasInterface(_)),
        }
    }
    if !wants_interface(&condition) {
        return condition;
    }
    let opaque = if kind == Kind::Type { Builtin::OpaqueType } else { Builtin::OpaqueAttr };
    Condition::Any(vec![condition, is_builtin(opaque)])
}

impl<'a> Lowering<'a> {
    /// What an attribute or a type must be to meet a constraint.
    pub(super) fn constraint(&self, constraint: Def<'a>, kind: Kind) -> Translation {
        let mut steps = MOST_STEPS;
        let mut of = |def: Def<'a>, kind| {
            def.def("predicate").map_or(Translation::UNKNOWN, |predicate| {
                self.predicate(predicate, kind, &mut steps)
            })
        };
        let storage = upstream::builtin(cpp::bare(constraint.text("storageType")));
        let stored = || storage.map(is_builtin).map_or(Translation::UNKNOWN, Translation::exact);
        // `I32Attr` and its kin say in a field what their C++ checks.
        if let Some(Builtin::IntegerAttr | Builtin::FloatAttr) = storage
            && let Some(ty) = constraint.def("valueType")
        {
            let mut typed = of(ty, Kind::Type);
            if !typed.condition.is_constant() {
                typed.condition = Condition::HasType(Box::new(typed.condition));
            }
            typed.is_exact &= constraint.is_a("TypedAttrBase");
            return Translation::all(vec![stored(), typed]);
        }
        let own = of(constraint, kind);
        if own.is_exact { own } else { Translation::all(vec![stored(), own]) }
    }

    fn predicate(&self, predicate: Def<'a>, kind: Kind, steps: &mut usize) -> Translation {
        let Some(left) = steps.checked_sub(1) else {
            return Translation::UNKNOWN;
        };
        *steps = left;
        if predicate.is_a("CPred") {
            let test = self.test(cpp::unwrapped(predicate.text("predExpr")), kind);
            return test.map_or(Translation::UNKNOWN, Translation::exact);
        }
        if let Some(inner) = of_elements(predicate).filter(|_| kind == Kind::Type) {
            let mut elements = self.predicate(inner, kind, steps);
            if !elements.condition.is_constant() {
                elements.condition = Condition::HasElements(Box::new(elements.condition));
            }
            return elements;
        }
        let parts =
            predicate.defs("children").into_iter().map(|child| self.predicate(child, kind, steps));
        let parts: Vec<Translation> = parts.collect();
        if predicate.is_a("Or") {
            return Translation::any(parts);
        }
        match Translation::all(parts) {
            all if predicate.is_a("And") => all,
            Translation { condition, is_exact: true } if predicate.is_a("Neg") => {
                Translation::exact(match condition {
                    Condition::All(all) if all.is_empty() => Condition::Any(all),
                    Condition::Any(any) if any.is_empty() => Condition::ALWAYS,
                    Condition::Not(inner) => *inner,
                    _ => Condition::Not(Box::new(condition)),
                })
            }
            // Any other combiner tests a part of the value. It is known only if it is always true.
            all if all.is_exact && all.condition == Condition::ALWAYS => all,
            _ => Translation::UNKNOWN,
        }
    }

    fn test(&self, text: &str, kind: Kind) -> Option<Condition> {
        if text == "true" {
            return Some(Condition::ALWAYS);
        }
        let (function, arguments) = cpp::call(text)?;
        if let (Some((isa, classes)), ["$_self"]) = (cpp::template(function), arguments.as_slice())
        {
            let classes = classes
                .iter()
                .map(|class| self.is_a_class(class, "", kind).map(Translation::exact));
            let classes = classes.collect::<Option<_>>().filter(|_| cpp::bare(isa) == "isa")?;
            return Some(Translation::any(classes).condition);
        }
        let method = function.strip_prefix("$_self.is").filter(|_| kind == Kind::Type)?;
        Some(match *meaning(TYPE_TESTS, method)? {
            TypeTest::Integer(signedness) => {
                let width = arguments.first().map(|width| width.parse()).transpose().ok()?;
                Condition::Integer { signedness, width }
            }
            TypeTest::SignlessIntegerOrIndex => Condition::Any(vec![
                Condition::Integer { signedness: Some(Signedness::Signless), width: None },
                is_builtin(Builtin::IndexType),
            ]),
            TypeTest::Spelt => Condition::Spelt(method.to_ascii_lowercase()),
        })
    }

    /// The test for a base class of definitions. C++ may derive one base class from another, which
    /// ODS does not show. So it passes each definition of the dialect that has any base class.
    pub(super) fn derived_from(&mut self, class: &str, namespace: &str) -> Option<Translation> {
        let heir = self.scope.heir_of(class, namespace).filter(|_| !self.no_hooks)?;
        if self.scope.heirs_beside(heir).len() > MOST_HEIRS {
            return Some(Translation::UNKNOWN);
        }
        let (mut heirs, mut is_exact) = (Vec::new(), true);
        for def in self.scope.heirs_beside(heir).to_vec() {
            if def.kind() == heir.kind() {
                is_exact &= def.base_class() == heir.base_class();
                heirs.push(Condition::IsA(ValueType::Definition(self.definition_id(def))));
            }
        }
        Some(Translation { condition: joined(heirs.into_iter(), Condition::Any), is_exact })
    }

    /// The test for a C++ class, if that brings nothing new into the model.
    pub(super) fn is_a_class(&self, class: &str, namespace: &str, kind: Kind) -> Option<Condition> {
        let name = cpp::bare(class);
        let has_interface = |name: &str| Some(Condition::HasInterface(name.to_owned()));
        match self.scope.find(class, namespace) {
            Some(Named::Definition(def)) if def.kind() == kind => {
                return Some(Condition::IsA(ValueType::Definition(*self.definitions.get(&def)?)));
            }
            // MLIR's builtins may have an interface of its own that the runtime's lack.
            Some(Named::Interface(def))
                if cpp::last_segment(def.text("cppNamespace")) != "mlir" =>
            {
                return has_interface(def.text("cppInterfaceName"));
            }
            Some(Named::Interface(_)) | None => {}
            Some(_) => return None,
        }
        let builtin = upstream::builtin(name).filter(|each| each.kind() == kind).map(is_builtin);
        if upstream::runtime_interface(name).is_some() {
            has_interface(name)
        } else if kind == Kind::Attribute {
            builtin
        } else if let Some(&[first, second]) = meaning(FAMILIES, name) {
            Some(Condition::Any(vec![is_builtin(first), is_builtin(second)]))
        } else {
            upstream::float_spelling(name).map(Condition::Spelt).or(builtin)
        }
    }
}
