//! Reads what the operation table needs of an `Op`.

use attrgen_rust::names;
use attrgen_tablegen::source::{Span, Spanned};
use rustc_hash::FxHashSet;

use super::rules::OperationClasses;
use super::shape::{Requirements, constraint_of, is_attribute};
use super::traits::{expand, flatten, trait_name};
use super::upstream::{EFFECTS, OTHER_EFFECT};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{
    Condition, Constant, Effect, EffectTarget, Kind, Operation, Part, Trait, ValueType,
};

fn is_about_memory(def: Def) -> bool {
    def.text("baseEffectName").ends_with("MemoryEffects::Effect")
}

impl<'a> Lowering<'a> {
    /// `all` also has the operations of the dialects that are only included.
    pub(super) fn operations(&mut self, defs: &[Def<'a>], all: &[Def<'a>]) {
        let (classes, mut requirements) = (OperationClasses::new(all), Requirements::default());
        let (mut seen, mut hooks) = (FxHashSet::default(), FxHashSet::default());
        for &def in defs {
            let dialect = self.dialect_id(def.dialect().unwrap_or(def));
            let own_name = def.text("opName");
            let name = format!("{}.{own_name}", self.model[dialect].name.value);
            let mut hook = names::snake(&format!("{own_name}_speculatability"));
            // A second operation of one name is an error, so its hook needs no name of its own.
            let is_new = seen.insert((dialect, name.clone()));
            while is_new && !hooks.insert((dialect, hook.clone())) {
                hook.push('_');
            }
            let item = self.item(def, if def.is_anonymous() { &name } else { def.name() }, hook);
            let mut operation = Operation {
                item,
                name,
                traits: Vec::new(),
                effects: None,
                constant: None,
                variables: Vec::new(),
                rules: Vec::new(),
            };
            self.add_traits(def, &mut operation);
            self.add_variables(def, dialect, &mut operation, &mut requirements);
            self.add_rules(def, &mut operation, &classes);
            self.add_variable_effects(def, &mut operation);
            if operation.has_recursive_effects()
                && operation.find(Trait::MEMORY_INTERFACE).is_none()
            {
                operation.effects = Some(Vec::new());
            }
            if operation.is_constant_like() {
                operation.constant = self.constant(def, &operation);
            }
            self.model.dialects[dialect.0].operations.push(operation);
        }
    }

    fn place_of(&self, operation: &Operation, word: &str) -> Span {
        self.places.words(operation.item.statement, word).next().unwrap_or(operation.item.span)
    }

    fn add_traits(&self, def: Def<'a>, operation: &mut Operation) {
        let mut seen = FxHashSet::default();
        for listed in def.defs("traits") {
            let written = if listed.is_anonymous() { trait_name(listed) } else { listed.name() };
            let through =
                Spanned { value: written.to_owned(), span: self.place_of(operation, written) };
            let mut flat = Vec::new();
            expand(listed, true, &mut seen, &mut flat);
            for each in flat {
                let needed = flatten(each.defs("dependentTraits")).into_iter().map(trait_name);
                let lacks =
                    needed.filter(|name| !name.is_empty() && operation.find(name).is_none());
                operation.traits.push(Trait {
                    lacks: lacks.map(str::to_owned).collect(),
                    name: trait_name(each).to_owned(),
                    is_interface: each.is_a("Interface"),
                    through: through.clone(),
                });
                if each.is_a("SideEffectsTraitBase") && is_about_memory(each) {
                    self.add_effects(
                        operation,
                        &each.defs("effects"),
                        EffectTarget::Anything,
                        None,
                    );
                }
            }
        }
    }

    fn add_variable_effects(&self, def: Def<'a>, operation: &mut Operation) {
        for field in ["arguments", "results"] {
            let group =
                if field == "results" { EffectTarget::Result } else { EffectTarget::Operand };
            let mut groups = (0..).map(group);
            for (variable, name) in def.dag(field) {
                let Some(variable) = variable.def() else { continue };
                let is_group = !is_attribute(constraint_of(variable));
                let target = is_group.then(|| groups.next()).flatten();
                let mut effects = variable.defs("decorators");
                effects.retain(|each| is_about_memory(*each));
                if !effects.is_empty() {
                    let place = name.map(|name| self.place_of(operation, &format!("${name}")));
                    let target = target.unwrap_or(EffectTarget::Anything);
                    self.add_effects(operation, &effects, target, place);
                }
            }
        }
    }

    fn add_effects(
        &self,
        operation: &mut Operation,
        effects: &[Def<'a>],
        target: EffectTarget,
        place: Option<Span>,
    ) {
        if operation.find(Trait::MEMORY_INTERFACE).is_none() {
            let through =
                Spanned { value: Trait::MEMORY_INTERFACE.to_owned(), span: operation.item.span };
            operation.traits.push(Trait {
                name: through.value.clone(),
                is_interface: true,
                through,
                lacks: Vec::new(),
            });
        }
        let effects = effects.iter().map(|effect| {
            let class = cpp::last_segment(effect.text("effect"));
            let &(kind, _, written) =
                EFFECTS.iter().find(|row| row.1 == class).unwrap_or(&OTHER_EFFECT);
            let resource = cpp::last_segment(effect.text("resource")).to_owned();
            Effect {
                kind,
                resource,
                target,
                span: place.unwrap_or_else(|| self.place_of(operation, written)),
            }
        });
        let effects: Vec<Effect> = effects.collect();
        operation.effects.get_or_insert_default().extend(effects);
    }

    /// The attribute named `value`, or else the first.
    fn constant(&self, def: Def<'a>, operation: &Operation) -> Option<Constant> {
        let attributes: Vec<(Def, &str)> = (def.dag("arguments").into_iter())
            .filter_map(|(argument, name)| Some((constraint_of(argument.def()?), name?)))
            .filter(|(constraint, _)| constraint.is_a("Attr"))
            .collect();
        let &(attribute, name) =
            attributes.iter().find(|(_, name)| *name == "value").or(attributes.first())?;
        let mut holds = self.constraint(attribute, Kind::Attribute);
        // A second required attribute has no value to take, and a relation between the attribute
        // and the result is in C++. That their types are equal is tested for every operation.
        let is_required =
            |each: Def| !each.bit("isOptional") && each.text("defaultValue").is_empty();
        let wants_more = attributes
            .iter()
            .any(|(each, other)| *other != name && is_required(*each) && !each.is_a("DerivedAttr"));
        let is_relation = |each: &Def| each.is_a("PredOpTrait") && !each.is_a("AllTypesMatch");
        if wants_more || flatten(def.defs("traits")).iter().any(is_relation) {
            holds.sufficient = Condition::NEVER;
        }
        let result = def.dag("results").first().and_then(|(result, _)| result.def());
        let gives = result.map_or(Condition::ALWAYS.into(), |each| {
            self.constraint(constraint_of(each), Kind::Type)
        });
        let span = self.place_of(operation, &format!("${name}"));
        Some(Constant {
            span,
            name: name.to_owned(),
            is_typed: self.is_typed(&holds.necessary),
            holds,
            gives,
        })
    }

    /// Whether only attributes with a type meet the condition.
    fn is_typed(&self, condition: &Condition) -> bool {
        let has_typed = |id| self.derives_from_typed(id);
        match condition {
            Condition::All(all) => all.iter().any(|each| self.is_typed(each)),
            Condition::Any(any) => any.iter().all(|each| self.is_typed(each)),
            Condition::Of(Part::Type, _) | Condition::CaseOf(_) => true,
            Condition::HasInterface(name) => {
                let mut interfaces = self.model.interfaces.iter().enumerate();
                matches!(name.as_str(), "TypedAttr" | "ElementsAttr")
                    || interfaces.any(|(id, each)| {
                        each.item.name == *name && has_typed(crate::model::InterfaceId(id))
                    })
            }
            Condition::IsA(ValueType::Builtin(builtin)) => builtin.is_typed(),
            Condition::IsA(ValueType::Definition(id)) => {
                let definition = &self.model[*id];
                definition.self_type().is_some()
                    || definition.interfaces.iter().any(|each| has_typed(each.interface))
            }
            _ => false,
        }
    }
}
