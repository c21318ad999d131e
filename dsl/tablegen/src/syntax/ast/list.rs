//! Sequences of syntax of one type.

use std::marker::PhantomData;

use crate::syntax::tree::Children;

/// The nodes of a [`List`] that have not been read yet.
pub struct Siblings<'a>(pub(super) Children<'a>);

/// Syntax that is made of one node, or of a few that follow each other.
pub trait Element<'a> {
    fn take(from: &mut Siblings<'a>) -> Self;
}

pub struct List<'a, T>(Siblings<'a>, PhantomData<T>);

impl<'a, T> List<'a, T> {
    #[inline]
    pub(super) fn new(children: Children<'a>) -> Self {
        Self(Siblings(children), PhantomData)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }
}

impl<T> Clone for List<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.0.0)
    }
}

impl<'a, T: Element<'a>> Iterator for List<'a, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.is_empty() { None } else { Some(T::take(&mut self.0)) }
    }
}
