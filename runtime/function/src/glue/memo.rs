//! Keeps what the glue has worked out for each function and variable.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::callee::{Key, Source};
use crate::ir::Signature;

/// Its values are shared, so that no borrow lasts while one is in use.
pub(super) struct Memo<T> {
    rows: RefCell<BTreeMap<Key, Rc<T>>>,
    /// The results by symbol. All calls through pointers share one key, so each key has a list by
    /// signature.
    made: RefCell<BTreeMap<String, BySignature<T>>>,
}

type BySignature<T> = Vec<(Signature, Rc<T>)>;

impl<T> Memo<T> {
    pub(super) fn new() -> Self {
        Self { rows: RefCell::default(), made: RefCell::default() }
    }

    #[inline]
    pub(super) fn row(&self, key: Key) -> Option<Rc<T>> {
        self.rows.borrow().get(&key).cloned()
    }

    pub(super) fn set_row(&self, key: Key, value: T) -> Rc<T> {
        let value = Rc::new(value);
        self.rows.borrow_mut().insert(key, Rc::clone(&value));
        value
    }

    #[inline]
    pub(super) fn get(&self, source: Source<'_>) -> Option<Rc<T>> {
        match source {
            Source::Row(key, _) => self.row(key),
            Source::Made(symbol, signature) => {
                let made = self.made.borrow();
                let (_, value) = made.get(symbol)?.iter().find(|each| each.0 == *signature)?;
                Some(Rc::clone(value))
            }
        }
    }

    pub(super) fn set(&self, source: Source<'_>, value: T) -> Rc<T> {
        let (symbol, signature) = match source {
            Source::Row(key, _) => return self.set_row(key, value),
            Source::Made(symbol, signature) => (symbol, signature),
        };
        let (value, mut made) = (Rc::new(value), self.made.borrow_mut());
        let list = made.entry(symbol.into()).or_default();
        list.retain(|each| each.0 != *signature);
        list.push((signature.clone(), Rc::clone(&value)));
        value
    }
}
