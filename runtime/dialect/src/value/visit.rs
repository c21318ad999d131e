//! Reaches the attributes and types that one value holds directly. Walking, replacing and dropping
//! all go through here.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::mem::take;
use core::ops::Deref;

use super::builtin::{AffineMap, UnitAttr};
use super::definition::{Erased, is_type};
use crate::error::error;
use crate::{Attribute, Definition, Error, Float, Integer, Part, Text, Type};

/// From this height on, a value is taken apart in a loop when it is dropped. Below it, the
/// recursion of `drop` is faster, and needs little stack.
const TALL: u8 = 32;

/// How far measuring follows definitions that hold each other without a handle in between.
const MOST_INLINE_LEVELS: u8 = 8;

/// The type of a field that walking and replacing can look into.
///
/// Implement it for a type of your own by visiting each of its fields that is or holds an attribute
/// or a type. A definition with a field that lacks this trait counts as opaque.
pub trait Visit {
    /// Hands each attribute and type in `self` to the visitor, which may replace it.
    fn visit(&mut self, visitor: &mut Visitor);
}

/// What [`Visit::visit`] passes on to its fields.
#[derive(Default)]
pub struct Visitor {
    task: Task,
    height: u8,
    inline_levels: u8,
    pub(crate) found: Vec<Part>,
    /// What to put in place of each part, the last part first.
    pub(crate) replacements: Vec<Option<Part>>,
    pub(crate) is_opaque: bool,
    pub(crate) error: Option<Error>,
    /// The rest of each long chain of definitions that has been detached.
    chains: Vec<Box<dyn Visit>>,
}

impl fmt::Debug for Visitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visitor").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Task {
    /// Notes each part, and puts in its replacement if it has one.
    #[default]
    Exchange,
    /// Finds the height of the tallest part.
    Measure,
    /// Moves the handles out.
    Detach,
}

impl Visitor {
    /// Says that the value may hold attributes or types that cannot be visited.
    pub fn mark_opaque(&mut self) {
        self.is_opaque = true;
    }

    fn exchange(&mut self, part: Part) -> Option<Part> {
        self.found.push(part);
        self.replacements.pop().flatten()
    }

    #[cold]
    fn refuse(&mut self, new: &Part) {
        if let (None, Some(old)) = (&self.error, self.found.last()) {
            self.error = Some(error!("`{new}` cannot stand in the place of `{old}`"));
        }
    }

    /// Visits a field that holds only some attributes or types: those that `narrow` accepts.
    pub(crate) fn visit_narrow<T: Clone>(
        &mut self,
        field: &mut T,
        widen: fn(T) -> Part,
        narrow: fn(&Part) -> Option<T>,
    ) {
        if self.is_exchanging()
            && let Some(new) = self.exchange(widen(field.clone()))
        {
            match narrow(&new) {
                Some(value) => *field = value,
                None => self.refuse(&new),
            }
        }
    }

    pub(crate) fn is_exchanging(&self) -> bool {
        self.task == Task::Exchange
    }

    /// While detaching, moves out a field through which a definition may hold another of its kind.
    /// Tells whether it did.
    #[inline]
    pub(crate) fn cut<T: Visit + Default + 'static>(&mut self, link: &mut T) -> bool {
        let is_cut = self.task == Task::Detach && self.inline_levels > 0;
        if is_cut {
            self.chains.push(Box::new(take(link)));
        }
        is_cut
    }

    /// Drops the detached parts one by one, each after its own parts have been detached.
    #[cold]
    fn dismantle(&mut self) {
        loop {
            while let Some(mut chain) = self.chains.pop() {
                chain.visit(self);
            }
            let Some(mut part) = self.found.pop() else {
                return;
            };
            let node = match &mut part {
                Part::Attribute(attribute) => Some(&mut attribute.0),
                Part::Type(ty) => ty.node_mut(),
            };
            if let Some(node) = node.and_then(Arc::get_mut) {
                node.height = 0;
                node.value.visit_erased(self);
            }
        }
    }
}

/// What a handle points to.
pub(crate) struct Node<T: Erased + ?Sized = dyn Erased> {
    /// How many handles nest in it, up to 255.
    height: u8,
    pub(crate) value: T,
}

impl<T: Erased> Node<T> {
    pub(crate) fn share(mut value: T) -> Arc<Node> {
        let mut visitor = Visitor { task: Task::Measure, ..Visitor::default() };
        value.visit_erased(&mut visitor);
        Arc::new(Self { height: visitor.height.saturating_add(1), value })
    }
}

impl<T: Erased + ?Sized> Drop for Node<T> {
    fn drop(&mut self) {
        if self.height >= TALL {
            let mut visitor = Visitor { task: Task::Detach, ..Visitor::default() };
            self.value.visit_erased(&mut visitor);
            visitor.dismantle();
        }
    }
}

impl Visit for Attribute {
    #[inline]
    fn visit(&mut self, visitor: &mut Visitor) {
        match visitor.task {
            Task::Measure => visitor.height = visitor.height.max(self.0.height),
            Task::Detach => {
                visitor.found.push(Part::Attribute(core::mem::replace(self, UnitAttr.into())));
            }
            Task::Exchange => {
                visitor.visit_narrow(self, Part::Attribute, |new| new.as_attribute().cloned());
            }
        }
    }
}

impl Visit for Type {
    #[inline]
    fn visit(&mut self, visitor: &mut Visitor) {
        match visitor.task {
            Task::Measure => {
                visitor.height = visitor.height.max(self.node_mut().map_or(0, |node| node.height));
            }
            Task::Detach => visitor.found.push(Part::Type(core::mem::replace(self, Self::NONE))),
            Task::Exchange => visitor.visit_narrow(self, Part::Type, |new| new.as_type().cloned()),
        }
    }
}

impl<T: Definition> Visit for T {
    fn visit(&mut self, visitor: &mut Visitor) {
        if visitor.is_exchanging() {
            if let Some(new) = visitor.exchange(Part::of(Node::share(self.clone()), is_type::<T>()))
            {
                match (new.erased() as &dyn Any).downcast_ref() {
                    Some(value) => self.clone_from(value),
                    None => visitor.refuse(&new),
                }
            }
        } else if visitor.inline_levels < MOST_INLINE_LEVELS {
            visitor.inline_levels += 1;
            self.visit_parts(visitor);
            visitor.inline_levels -= 1;
        } else {
            visitor.height = TALL;
        }
    }
}

impl<T: Visit + Clone> Visit for Arc<T> {
    fn visit(&mut self, visitor: &mut Visitor) {
        if visitor.is_exchanging() {
            Arc::make_mut(self).visit(visitor);
        } else if let Some(value) = Arc::get_mut(self) {
            value.visit(visitor);
        } else {
            // What is shared cannot be measured, so it may be tall.
            visitor.height = TALL;
        }
    }
}

impl<T: Visit + 'static> Visit for Option<T> {
    fn visit(&mut self, visitor: &mut Visitor) {
        if !visitor.cut(self)
            && let Some(value) = self
        {
            value.visit(visitor);
        }
    }
}

impl<T: Visit + 'static> Visit for Vec<T> {
    fn visit(&mut self, visitor: &mut Visitor) {
        if visitor.cut(self) {
            return;
        }
        for value in self.as_mut_slice() {
            value.visit(visitor);
        }
    }
}

impl<A: Visit, B: Visit> Visit for (A, B) {
    fn visit(&mut self, visitor: &mut Visitor) {
        self.0.visit(visitor);
        self.1.visit(visitor);
    }
}

macro_rules! hold_nothing {
    ($($name:ident)*) => {$(
        impl Visit for $name {
            #[inline]
            fn visit(&mut self, _: &mut Visitor) {}
        }
    )*};
}

hold_nothing!(bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize Integer Float String Text AffineMap);

/// A field whose type may lack [`Visit`]. If it does, rustc finds `visit` on [`Unvisitable`].
pub struct Field<'a, T>(pub &'a mut T);

impl<T: Visit> Field<'_, T> {
    /// Visits the field.
    pub fn visit(self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

impl<T> Deref for Field<'_, T> {
    type Target = Unvisitable;

    fn deref(&self) -> &Unvisitable {
        &Unvisitable
    }
}

/// What a [`Field`] falls back to.
pub struct Unvisitable;

impl Unvisitable {
    /// Marks the value as opaque.
    pub fn visit(&self, visitor: &mut Visitor) {
        visitor.mark_opaque();
    }
}
