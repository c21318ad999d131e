//! Keeps what the glue has worked out for each row of each table.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::cell::RefCell;
use core::fmt;

use crate::table::Profiles;

/// A variant of a generated enum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(usize, TypeId);

impl Key {
    /// The variant with this index.
    pub fn of<Enum: 'static>(index: usize) -> Self {
        Self(index, TypeId::of::<Enum>())
    }
}

/// Values by variant. They are shared, so that no borrow lasts while one is in use.
pub struct Memo<T>(RefCell<BTreeMap<Key, Rc<T>>>);

impl<T> Memo<T> {
    /// The value that was set last.
    pub fn get(&self, key: Key) -> Option<Rc<T>> {
        self.0.borrow().get(&key).cloned()
    }

    /// Keeps a value, and gives it back.
    pub fn set(&self, key: Key, value: T) -> Rc<T> {
        let value = Rc::new(value);
        self.0.borrow_mut().insert(key, Rc::clone(&value));
        value
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}

/// A memo for each target and choice of profiles, for glue that has no object to keep one in.
pub struct Settings<T>(RefCell<Vec<Setting<T>>>);

struct Setting<T> {
    /// Of a type that the glue cannot name.
    triple: Box<dyn Any>,
    profiles: Profiles,
    memo: Rc<Memo<T>>,
}

impl<T> Settings<T> {
    /// A compiler uses few at a time, and the search through them stays short.
    const MOST: usize = 16;

    /// The memo for a setting. A new one starts empty.
    pub fn memo<Triple: Any + Clone + PartialEq>(
        &self,
        triple: &Triple,
        profiles: &Profiles,
    ) -> Rc<Memo<T>> {
        let mut settings = self.0.borrow_mut();
        let is_same = |each: &&Setting<T>| {
            each.triple.downcast_ref() == Some(triple) && each.profiles == *profiles
        };
        if let Some(known) = settings.iter().find(is_same) {
            return Rc::clone(&known.memo);
        }
        let (triple, memo) = (Box::new(triple.clone()), Rc::default());
        settings.truncate(Self::MOST - 1);
        settings.insert(0, Setting { triple, profiles: *profiles, memo: Rc::clone(&memo) });
        memo
    }
}

impl<T> Default for Settings<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}
