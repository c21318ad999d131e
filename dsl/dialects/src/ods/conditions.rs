//! Translates the predicates of constraints, as far as their C++ is of a known shape.

use super::expressions::squeezed;
use super::scope::Named;
use super::subjects::Subject;
use super::upstream::{self, FAMILIES, meaning};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{Bounds, Builtin, Condition, Kind, Property, ValueType};

/// Predicates may share their parts, so that following them all could take exponential time.
const MOST_STEPS: usize = 2000;

/// The test for a base class lists its heirs at each use. With more, the hook `verify` decides.
const MOST_HEIRS: usize = 100;

/// Reads a `Concat` that wraps its child in a lambda, as ODS's containers do. It gives the C++ that
/// the lambda is applied to, and whether that is a list.
fn lambda_argument(concat: Def<'_>, parameter: &str) -> Option<(String, bool)> {
    let (prefix, suffix) = (squeezed(concat.text("prefix"))?, squeezed(concat.text("suffix"))?);
    if prefix.starts_with("[](") && prefix.ends_with(&format!("{parameter}){{return")) {
        return Some((suffix.strip_prefix(";}(")?.strip_suffix(')')?.to_owned(), false));
    }
    let (list, lambda) = cpp::bare(&prefix).strip_prefix("all_of(")?.split_once(",[")?;
    let is_plain =
        lambda.ends_with(&format!("{parameter}){{return{parameter}&&(")) && suffix == ");})";
    is_plain.then(|| (list.to_owned(), true))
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
    Condition::Any(vec![condition, Condition::builtin(opaque)])
}

impl<'a> Lowering<'a> {
    /// What an attribute or a type must be to meet a constraint.
    pub(super) fn constraint(&self, constraint: Def<'a>, kind: Kind) -> Bounds {
        let predicate = constraint.def("predicate");
        let own =
            predicate.map_or(Bounds::UNKNOWN, |it| self.predicate(it, kind, &mut { MOST_STEPS }));
        match upstream::builtin(cpp::bare(constraint.text("storageType"))) {
            Some(storage) if !own.is_exact() && storage.kind() == kind => {
                Bounds::all([Condition::builtin(storage).into(), own])
            }
            _ => own,
        }
    }

    fn predicate(&self, predicate: Def<'a>, kind: Kind, steps: &mut usize) -> Bounds {
        let Some(left) = steps.checked_sub(1) else {
            return Bounds::UNKNOWN;
        };
        *steps = left;
        if predicate.is_a("CPred") {
            let text = squeezed(predicate.text("predExpr"));
            return text.map_or(Bounds::UNKNOWN, |text| self.expression(&text, kind));
        }
        let mut children = predicate.defs("children");
        let mut replacement = None;
        if predicate.is_a("Concat") {
            let Some(child) = children.pop().filter(|child| child.text("pattern") == "$_self")
            else {
                return Bounds::UNKNOWN;
            };
            replacement = lambda_argument(predicate, child.text("replacement"));
            children = child.defs("children");
        } else if predicate.text("pattern") == "$_self" {
            replacement = squeezed(predicate.text("replacement")).map(|text| (text, false));
        }
        let subject = replacement.as_ref().and_then(|(text, is_list)| {
            Subject::read(text, kind).and_then(|it| if *is_list { it.each() } else { Some(it) })
        });
        let kind = subject.as_ref().map_or(kind, |subject| subject.kind);
        let parts = children.into_iter().map(|child| self.predicate(child, kind, steps));
        if predicate.is_a("Or") {
            return Bounds::any(parts);
        }
        match (Bounds::all(parts), subject) {
            (all, Some(subject)) => subject.meets(all),
            (all, None) if predicate.is_a("And") => all,
            (all, None) if predicate.is_a("Neg") => all.negated(),
            // A test of some unknown part of the value is known only if it is always true.
            (all, None) if predicate.is_a("SubstLeaves") && all.sufficient == Condition::ALWAYS => {
                all
            }
            _ => Bounds::UNKNOWN,
        }
    }

    /// The test for a base class of definitions. C++ may derive one base class from another, which
    /// ODS does not show. So it passes each definition of the dialect that has any base class.
    pub(super) fn derived_from(&mut self, class: &str, namespace: &str) -> Option<Bounds> {
        let heir = self.scope.heir_of(class, namespace).filter(|_| !self.no_hooks)?;
        if self.scope.heirs_beside(heir).len() > MOST_HEIRS {
            return Some(Bounds::UNKNOWN);
        }
        let (mut necessary, mut sufficient) = (Vec::new(), Vec::new());
        for def in self.scope.heirs_beside(heir).to_vec() {
            if def.kind() == heir.kind() {
                let is_it = Condition::IsA(ValueType::Definition(self.definition_id(def)));
                sufficient.extend((def.base_class() == heir.base_class()).then(|| is_it.clone()));
                necessary.push(is_it);
            }
        }
        Some(Bounds {
            necessary: Condition::any(necessary),
            sufficient: Condition::any(sufficient),
        })
    }

    /// The test that a value is of a C++ class. It is `None` if the test would need a definition
    /// that the model does not have yet.
    pub(super) fn is_a_class(&self, class: &str, namespace: &str, kind: Kind) -> Option<Condition> {
        let name = cpp::bare(class);
        let has_interface = |name: &str| Some(Condition::HasInterface(name.to_owned()));
        match self.scope.find(class, namespace) {
            Some(Named::Definition(def)) if def.kind() == kind => {
                let (dialect, mnemonic) = (def.dialect()?.text("name"), def.text("mnemonic"));
                if self.tests_by_name && dialect != "builtin" && !mnemonic.is_empty() {
                    return Some(Condition::Named(kind, dialect.into(), mnemonic.into()));
                }
                return Some(Condition::IsA(ValueType::Definition(*self.definitions.get(&def)?)));
            }
            // MLIR's builtins may have an interface of its own that the runtime's lack.
            Some(Named::Interface(def))
                if cpp::last_segment(def.text("cppNamespace")) != "mlir" =>
            {
                return has_interface(def.text("cppInterfaceName"));
            }
            Some(Named::EnumAsInteger(def)) if kind == Kind::Attribute => {
                return Some(Condition::CaseOf(*self.enums.get(&def)?));
            }
            Some(Named::Interface(_)) | None => {}
            Some(_) => return None,
        }
        let builtin =
            upstream::builtin(name).filter(|each| each.kind() == kind).map(Condition::builtin);
        let is_scalable = Condition::Has(Property::AnyScalable);
        if upstream::runtime_interface(name).is_some() {
            has_interface(name)
        } else if meaning(upstream::CLASSES, name) == Some(&ValueType::Any(kind)) {
            Some(Condition::ALWAYS)
        } else if kind == Kind::Attribute {
            builtin
        } else if name == "ScalableVectorType" {
            Some(is_scalable)
        } else if name == "FixedVectorType" {
            Some(Condition::all([Condition::builtin(Builtin::VectorType), is_scalable.negated()]))
        } else if let Some(&[first, second]) = meaning(FAMILIES, name) {
            Some(Condition::Any(vec![Condition::builtin(first), Condition::builtin(second)]))
        } else {
            upstream::float_spelling(name).map(Condition::Spelt).or(builtin)
        }
    }
}
