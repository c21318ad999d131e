//! The types and the attribute lists in declarations.

use super::spell::{Lone, Speller, as_written};
use crate::diagnostic::catalog::language;
use crate::eval::declared::{Condition, FieldType, Item, Slot, Type};
use crate::eval::fault::{Fault, Located, Outcome};
use crate::source::Spanned;
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::{
    self, Branch, ConditionKind, ItemKind, Items, List, ValueType, ValueTypeKind,
};

impl Speller<'_> {
    pub(super) fn slot(&mut self, slot: ast::Slot<'_>) -> Outcome<Slot> {
        let name = match slot.name.map(|name| (name, name.kind())) {
            None => None,
            Some((_, ValueTypeKind::Named(name))) => Some(self.spell(name, Lone::IsLiteral)?),
            Some((other, _)) => {
                let message = "expected a parameter's name before `:`";
                return Err(Fault::new(language::SYNTAX, message).at(other));
            }
        };
        let mut items = Some(slot.items);
        let ty = self.value_type(slot.ty, &mut items)?;
        Ok(Slot { name, ty, items: items.map_or(Ok(Vec::new()), |items| self.items(items))? })
    }

    /// A type that is no array. `items` follow it, and are taken if they are really a subscript.
    pub(super) fn value_type(
        &mut self,
        ty: ValueType<'_>,
        items: &mut Option<Items<'_>>,
    ) -> Outcome<Spanned<Type>> {
        let value = match ty.kind() {
            ValueTypeKind::Named(name) => Type::Named(self.type_name(name, items)?),
            ValueTypeKind::Llvm(tokens) => Type::Llvm(self.tokens(tokens)?),
            ValueTypeKind::Complex(part) => Type::Complex(self.value_type(part, &mut None)?.into()),
            ValueTypeKind::Callback { parameters, is_variadic, result } => Type::Callback {
                parameters: parameters
                    .map(|slot| Ok(self.slot(slot)?.ty))
                    .collect::<Outcome<_>>()?,
                is_variadic,
                result: result.map(|ty| self.value_type(ty, &mut None)).transpose()?.map(Box::new),
            },
            ValueTypeKind::Array { .. } => {
                let message = "an array can only be the type of a field";
                let help =
                    "C passes no array by value; use `ptr`, or a struct that holds the array";
                return Err(Fault::new(language::SYNTAX, message).help(help).at(ty));
            }
        };
        Ok(Spanned { value, span: ty.span() })
    }

    pub(super) fn field_type(&mut self, ty: ValueType<'_>) -> Outcome<Spanned<FieldType>> {
        let value = match ty.kind() {
            ValueTypeKind::Array { element, length } => FieldType::Array {
                element: Box::new(self.field_type(element)?),
                length: self.tokens(length)?,
            },
            _ => FieldType::Plain(self.value_type(ty, &mut None)?.value),
        };
        Ok(Spanned { value, span: ty.span() })
    }

    pub(super) fn items(&mut self, items: Items<'_>) -> Outcome<Vec<Item>> {
        self.nested_items(items, 0)
    }

    pub(super) fn item(&mut self, item: ast::Item<'_>) -> Outcome<Item> {
        self.nested_item(item, 0)
    }

    /// `depth` counts the `if`s around the items. Each `else if` is one more.
    fn nested_items(&mut self, items: Items<'_>, depth: usize) -> Outcome<Vec<Item>> {
        items.map(|item| self.nested_item(item, depth)).collect()
    }

    fn nested_item(&mut self, item: ast::Item<'_>, depth: usize) -> Outcome<Item> {
        let span = item.span();
        match item.kind() {
            ItemKind::Word { name, arguments } => Ok(Item::Word {
                span,
                name: self.name(name)?,
                arguments: arguments.map(|tokens| self.tokens(tokens)).transpose()?,
            }),
            ItemKind::Text { key, value } => Ok(Item::Text {
                span,
                key: self.string(key)?.value,
                value: value.map(|value| self.string(value)).transpose()?.map(|value| value.value),
            }),
            ItemKind::If { first, rest, otherwise } => {
                self.branches(first, rest, otherwise, depth + 1).at(span)
            }
        }
    }

    /// An `else if` becomes an `if` that is the only item of the `else`.
    fn branches<'t>(
        &mut self,
        first: Branch<'_>,
        mut rest: List<'t, Branch<'t>>,
        last: Items<'_>,
        depth: usize,
    ) -> Outcome<Item> {
        if depth > MAX_NESTING {
            let message = format!("`if` and `else if` nest deeper than the limit of {MAX_NESTING}");
            return Err(Fault::past_limit(&message));
        }
        let (condition, then) =
            (self.condition(first.condition)?, self.nested_items(first.items, depth)?);
        let otherwise = match rest.next() {
            Some(next) => vec![self.branches(next, rest, last, depth + 1)?],
            None => self.nested_items(last, depth)?,
        };
        Ok(Item::If { condition, then, otherwise })
    }

    pub(super) fn when(
        &mut self,
        when: Option<ast::Condition<'_>>,
    ) -> Outcome<Option<Spanned<Condition>>> {
        let Some(condition) = when else { return Ok(None) };
        Ok(Some(Spanned { value: self.condition(condition)?, span: condition.span() }))
    }

    fn condition(&mut self, condition: ast::Condition<'_>) -> Outcome<Condition> {
        Ok(match condition.kind() {
            ConditionKind::Profile(name) => Condition::Profile(self.name(name)?),
            ConditionKind::Target { key, value } => {
                Condition::Target { key: as_written(key), value: self.string(value)? }
            }
            ConditionKind::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
            ConditionKind::All(terms) => Condition::All(self.conditions(terms)?),
            ConditionKind::Any(terms) => Condition::Any(self.conditions(terms)?),
        })
    }

    fn conditions(&mut self, terms: List<'_, ast::Condition<'_>>) -> Outcome<Vec<Condition>> {
        terms.map(|term| self.condition(term)).collect()
    }
}
