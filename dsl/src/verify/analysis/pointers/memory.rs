//! What each piece of memory may hold during a call, and who else can reach it.

use super::Pointers;
use crate::verify::analysis::origin::Certainty::{self, Maybe, Sure, Trace};
use crate::verify::analysis::origin::{Origin, Origins, Root};
use crate::verify::program::Entity;

/// In a set with more origins than this, the further ones escape, which keeps the work linear.
/// Arguments never escape in this way, since the rules need a store to see that one has.
const MOST_ORIGINS: usize = 12;

impl Pointers<'_> {
    /// The pointers that memory may hold.
    pub(super) fn load(&self, address: &Origins) -> Origins {
        let mut loaded = Origins::default();
        for (object, certainty) in address.iter() {
            loaded.add(self.held_by(object).at_most(certainty.max(Maybe)));
        }
        loaded
    }

    pub(super) fn held_by(&self, object: Origin) -> Origins {
        let stored = &self.stored_in(object);
        match object.root {
            Root::Local(_) | Root::Fresh(_) => self.pick(stored),
            Root::Literal | Root::Function(_) | Root::Errno | Root::Null => Origins::default(),
            Root::Unknown | Root::Number | Root::Made | Root::Vtable => {
                Origins::of(Root::Unknown, Maybe)
            }
            Root::Variable(id) if object.depth == 0 && self.instance.program[id].is_constant => {
                let named = self.instance.program[id].initialiser.as_deref();
                let named = named.unwrap_or(&[Entity::Unknown]).iter();
                self.pick(&named.map(|&entity| (self.root_of(entity).into(), Sure)).collect())
            }
            Root::Variable(_) | Root::Argument(_) => {
                // What is loaded may be a pointer that this call has put there.
                let is_ours = |each @ (origin, _): (Origin, Certainty)| {
                    let is_named = match origin.root {
                        Root::Argument(_) => origin.depth == 0,
                        Root::Variable(id) => {
                            origin.depth == 0 && !self.instance.program[id].is_constant
                        }
                        Root::Unknown => self.has_escaped(object),
                        _ => origin.is_new(),
                    };
                    is_named && self.is_pointer(each)
                };
                let is_sure = self.is_settled && !stored.iter().any(is_ours);
                let before = (object.deeper(), if is_sure { Sure } else { Maybe });
                stored.at_most(Maybe).chain([before]).collect()
            }
        }
    }

    pub(super) fn store(&mut self, address: &Origins, stored: &Origins) {
        for (object, certainty) in address.objects() {
            let object = if object.root == Root::Number { Root::Unknown.into() } else { object };
            // A load that is not of a pointer gives a number anyway.
            let stored =
                stored.at_most(certainty.max(Maybe)).filter(|it| it.0.root != Root::Number);
            if object.root == Root::Unknown {
                self.escape(stored);
            } else if self.has_escaped(object) {
                let unknown = Origins::of(Root::Unknown, Maybe);
                self.grow(|all| all.contents.entry(object).or_default(), unknown);
                self.escape(stored);
            } else {
                self.grow(|all| all.contents.entry(object).or_default(), stored);
            }
        }
    }

    fn escape(&mut self, origins: impl Iterator<Item = (Origin, Certainty)>) {
        self.has_changed |= self.contents.entry(Root::Unknown.into()).or_default().add(origins);
    }

    pub(super) fn grow(
        &mut self,
        set: impl FnOnce(&mut Self) -> &mut Origins,
        more: impl IntoIterator<Item = (Origin, Certainty)>,
    ) {
        let (set, mut is_new, mut excess) = (set(self), false, Vec::new());
        for (origin, certainty) in more {
            let is_spared = matches!(origin.root, Root::Argument(_) | Root::Null | Root::Number);
            if set.len() < MOST_ORIGINS || is_spared || set.certainty(origin).is_some() {
                is_new |= set.insert(origin, certainty);
            } else {
                is_new |= set.insert(Root::Unknown.into(), Maybe);
                excess.push((origin, certainty.min(Maybe)));
            }
        }
        self.has_changed |= is_new;
        if !excess.is_empty() {
            self.escape(excess.into_iter());
        }
    }

    pub(super) fn settle_homes(&mut self) {
        let mut has_changed = self.has_changed;
        while std::mem::take(&mut self.has_changed) {
            self.expose();
            has_changed |= self.has_changed;
        }
        self.has_changed = has_changed;
    }

    /// New memory that is stored in older memory, or returned, becomes a part of what lies there.
    /// Others can then take what it holds, and put their own pointers in it.
    fn expose(&mut self) {
        let loose = self.contents.iter().filter(|(object, _)| self.has_escaped(**object));
        let loose: Vec<_> = loose.flat_map(|(_, stored)| stored.iter()).collect();
        self.escape(loose.into_iter());
        let older = self.contents.iter().filter(|(object, _)| !object.is_new());
        let exposed: Vec<_> = (older.map(|(object, stored)| (object.deeper(), stored)))
            .chain([(Root::Made.into(), &self.returned)])
            .flat_map(|(home, all)| all.iter().filter(|it| it.0.is_new()).map(move |it| (it, home)))
            .collect();
        for ((object, certainty), home) in exposed {
            self.has_changed |= self.homes.entry(object).or_default().insert(home, certainty);
            self.store(&Origins::of(home, certainty), &self.stored_in(object));
            if home.root != Root::Made {
                self.store(&Origins::of(object, Sure), &Origins::of(home.deeper(), Maybe));
            }
        }
    }

    /// Whether unknown code may have the address of new memory or of an argument's.
    fn has_escaped(&self, object: Origin) -> bool {
        let escaped = self.contents.get(&Origin::from(Root::Unknown));
        (object.is_new() || matches!(object.root, Root::Argument(_)))
            && escaped.and_then(|all| all.certainty(object)).is_some_and(|it| it > Trace)
    }

    /// What the call has stored in some memory. All that is stored in memory that has escaped
    /// escapes too, so the unknown origin stands for it. That keeps tangled objects from making
    /// each set as large as the function.
    pub(super) fn stored_in(&self, object: Origin) -> Origins {
        match self.contents.get(&object) {
            Some(_) if self.has_escaped(object) => Origins::of(Root::Unknown, Maybe),
            stored => stored.cloned().unwrap_or_default(),
        }
    }

    pub(crate) fn homes(&self, object: Origin) -> impl Iterator<Item = (Origin, Certainty)> {
        self.homes.get(&object).into_iter().flat_map(Origins::iter)
    }
}
