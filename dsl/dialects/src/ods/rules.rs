//! Reads what an operation's traits ask beyond the constraint of each variable.

use rustc_hash::FxHashMap;

use super::expressions::squeezed;
use super::scope::{qualify, readings};
use super::shape::constraint_of;
use super::subjects::Subject;
use super::traits::{flatten, trait_name};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{Aspect, Kind, Operation, Part, Rule};

const MATCHES: [(&str, Aspect); 5] = [
    ("AllTypesMatch", Aspect::Type),
    ("AllElementTypesMatch", Aspect::ElementType),
    ("AllShapesMatch", Aspect::Shape),
    ("AllRanksMatch", Aspect::Rank),
    ("AllElementCountsMatch", Aspect::ElementCount),
];

/// Parents that dialects often name without including their definitions.
const UPSTREAM_CLASSES: [(&str, &str); 2] =
    [("mlir::ModuleOp", "builtin.module"), ("mlir::func::FuncOp", "func.func")];

/// The full name of each operation, by that of its C++ class.
pub(super) struct OperationClasses(FxHashMap<String, String>);

impl OperationClasses {
    pub(super) fn new(operations: &[Def<'_>]) -> Self {
        let upstream = UPSTREAM_CLASSES.map(|(class, name)| (class.to_owned(), name.to_owned()));
        let defined = operations.iter().filter_map(|def| {
            // ODS leaves the dialect's prefix out of the class, so `Toy_AddOp` gives `AddOp`.
            let prefixed = def.name().split_once('_').filter(|(prefix, _)| !prefix.is_empty());
            let class = qualify(def.namespace(), prefixed.map_or(def.name(), |(_, class)| class));
            Some((class, format!("{}.{}", def.dialect()?.text("name"), def.text("opName"))))
        });
        Self(upstream.into_iter().chain(defined).collect())
    }

    /// The operations in the angle brackets of a trait's name, unless one of them is unknown.
    fn named_by(&self, name: &str, namespace: &str) -> Option<Vec<String>> {
        let find = |class: &str| {
            let mut candidates = readings(class, namespace).chain([qualify("mlir", class)]);
            candidates.find_map(|candidate| self.0.get(&candidate).cloned())
        };
        cpp::template(name)?.1.into_iter().map(find).collect()
    }
}

/// The rule of a `TypesMatchWith`, if it asks for the same type or for the element type.
fn transformed(relation: Def<'_>) -> Option<Rule> {
    // A comparator of its own may accept types that differ.
    let test = relation.def("predicate")?.text("predExpr");
    if !test.contains("std::equal_to<>()") && !cpp::unwrapped(test).starts_with("llvm::equal(") {
        return None;
    }
    let (from, to) = (relation.text("lhs").to_owned(), relation.text("rhs").to_owned());
    match Subject::read(&squeezed(relation.text("transformer"))?, Kind::Type)?.parts() {
        [] => Some(Rule::Same(Aspect::Type, vec![from, to])),
        [Part::ElementType] => Some(Rule::ElementOf { element: to, container: from }),
        _ => None,
    }
}

fn relation(relation: Def<'_>) -> Rule {
    if let Some(&(_, aspect)) = MATCHES.iter().find(|(class, _)| relation.is_a(class)) {
        return Rule::Same(
            aspect,
            relation.strings("values").into_iter().map(Into::into).collect(),
        );
    }
    let known = relation.is_a("TypesMatchWith").then(|| transformed(relation)).flatten();
    known.unwrap_or_else(|| match relation.text("summary") {
        "" => Rule::Untested("a condition among its traits".into()),
        summary => Rule::Untested(format!("the condition \"{summary}\"")),
    })
}

/// The rule for a record that gives one of MLIR's traits a name that ODS does not.
fn renamed(native: Def<'_>) -> Option<Rule> {
    let (written, class) = (native.name(), native.text("trait"));
    let is_usual = class.strip_suffix(written).is_some_and(|it| ["", "Is", "Has"].contains(&it));
    let is_mlirs = native.namespace() == "::mlir::OpTrait" && !class.contains(':');
    (is_mlirs && !is_usual && !native.is_anonymous())
        .then(|| Rule::Trait { written: written.into(), native: class.into() })
}

impl<'a> Lowering<'a> {
    pub(super) fn add_rules(
        &self,
        def: Def<'a>,
        operation: &mut Operation,
        classes: &OperationClasses,
    ) {
        let of_trait = |each: Def<'a>| {
            let class = each.text("trait").trim_end_matches("::Impl");
            let operations = || classes.named_by(class, def.namespace());
            let untested = || Rule::Untested(format!("the trait `{}`", trait_name(each)));
            if each.is_a("PredOpTrait") {
                Some(relation(each))
            } else if class.starts_with("HasParent<") {
                Some(operations().map_or_else(untested, Rule::Parent))
            } else if class.starts_with("SingleBlockImplicitTerminator<") {
                let terminator = operations().and_then(|mut names| names.pop());
                Some(terminator.map_or_else(untested, Rule::RegionsEndIn))
            } else {
                each.is_a("NativeOpTrait").then(|| renamed(each)).flatten()
            }
        };
        let mut rules: Vec<_> =
            flatten(def.defs("traits")).into_iter().filter_map(of_trait).collect();
        for (entry, name) in def.dag("arguments") {
            let sizes = entry.def().and_then(|it| constraint_of(it).string("segmentAttrName"));
            if let Some((operand, sizes)) = name.zip(sizes) {
                rules.push(Rule::Segments { operand: operand.into(), sizes: sizes.into() });
            }
        }
        if def.bit("hasVerifier") || def.bit("hasRegionVerifier") {
            rules.push(Rule::Untested("its verifier".into()));
        }
        operation.rules = rules;
    }
}
