//! Turns the syntax of values and types into interned ones, and knows what each name means.

mod arguments;
mod cases;
mod names;
mod operators;
mod ranges;
mod scopes;
mod types;
mod values;

use rustc_hash::FxHashMap;

pub(super) use self::arguments::Fit;
pub(super) use self::names::already_defined;
use self::scopes::{Mark, Scopes};
pub(super) use self::values::Words;
use super::calculator::{Calculator, Context};
use super::fault::Outcome;
use super::references::References;
use super::resolver::Resolver;
use crate::records::store::{Id, Kind, RecordId, Store, Type};
use crate::syntax::ast::Word;

#[derive(Clone)]
pub(super) struct Expressions {
    pub(super) resolver: Resolver,
    pub(super) scopes: Scopes,
    type_aliases: FxHashMap<Id, Type>,
    /// The record that holds the name and the parameters of each multiclass.
    pub(super) multiclasses: FxHashMap<Id, RecordId>,
    /// The string `NAME`.
    name_word: Id,
    references: Option<References>,
}

impl Expressions {
    /// With `references`, it notes what each name refers to.
    pub(super) fn new(mut resolver: Resolver, references: Option<References>) -> Self {
        Self {
            name_word: resolver.calc.store.values.string("NAME"),
            resolver,
            scopes: Scopes::default(),
            type_aliases: FxHashMap::default(),
            multiclasses: FxHashMap::default(),
            references,
        }
    }

    pub(super) fn finish(self) -> (Resolver, Option<References>) {
        (self.resolver, self.references)
    }

    /// Drops what a failed statement has left half done since `mark`.
    pub(super) fn unwind(&mut self, mark: Mark) {
        self.scopes.leave(mark);
        self.resolver.calc.operands.clear();
    }

    /// Runs `note` only if somebody has asked for references.
    #[inline(always)]
    pub(super) fn note(&mut self, note: impl FnOnce(&mut References, &Store)) {
        if let Some(references) = &mut self.references {
            note(references, &self.resolver.calc.store);
        }
    }

    #[inline(always)]
    pub(super) fn calc(&self) -> &Calculator {
        &self.resolver.calc
    }

    #[inline(always)]
    pub(super) fn store(&self) -> &Store {
        &self.resolver.calc.store
    }

    #[inline(always)]
    pub(super) fn ty(&self, value: Id) -> Type {
        self.store().values.ty(value)
    }

    #[inline]
    pub(super) fn element_type(&self, list: Type) -> Option<Type> {
        self.store().types.element(list)
    }

    pub(super) fn list_type(&mut self, element: Type) -> Type {
        self.resolver.calc.store.types.list(element)
    }

    #[inline]
    fn int(&mut self, number: i64) -> Id {
        self.resolver.calc.store.values.int(number)
    }

    #[inline]
    pub(super) fn string(&mut self, text: &str) -> Id {
        self.resolver.calc.store.values.string(text)
    }

    /// The interned text of a word.
    #[inline]
    pub(super) fn word(&mut self, word: Word<'_>) -> Id {
        self.string(word.text())
    }

    /// Applies an operator that stands in the text at hand.
    pub(super) fn operate(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Outcome<Id> {
        self.resolver.apply(kind, ty, 0, operands, Context::open(self.scopes.record()))
    }
}
