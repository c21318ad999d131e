//! Reaches the attributes and types that one value holds directly. Walking, replacing and dropping
//! all go through here.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::mem::{ManuallyDrop, take};
use core::ops::Deref;

use super::builtin::{AffineMap, UnitAttr};
use super::definition::{Erased, is_type};
use super::node::Node;
use crate::error::error;
use crate::{Attribute, Definition, Error, Float, Integer, Part, Text, Type};

/// How much a value holds. Both numbers stop at 255.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    /// How many handles nest in it.
    height: u8,
    /// How many values it holds with all that is shared written out. Text counts too.
    weight: u8,
}

impl Size {
    /// The size of a type such as `i32`.
    const SCALAR: Self = Self { height: 0, weight: 1 };
    /// The size of what cannot be measured.
    const UNKNOWN: Self = Self { height: u8::MAX, weight: u8::MAX };

    /// Such a value is taken apart in a loop when it is dropped. For a lower one, the recursion of
    /// `drop` is faster, and needs little stack.
    pub(super) fn is_tall(self) -> bool {
        self.height >= 32
    }

    /// Such a value is gone through once, however often it is shared.
    pub(super) fn is_large(self) -> bool {
        self.weight > 32
    }

    fn add(&mut self, part: Self) {
        self.height = self.height.max(part.height);
        self.weight = self.weight.saturating_add(part.weight);
    }
}

/// In measuring a value, this many bytes of text or data count as one nested value.
const BYTES_PER_VALUE: usize = 16;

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
    size: Size,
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
    /// Adds up the sizes of the parts.
    Measure,
    /// Moves the handles out.
    Detach,
}

impl Visitor {
    /// Says that the value may hold attributes or types that cannot be visited.
    pub fn mark_opaque(&mut self) {
        self.is_opaque = true;
    }

    #[inline]
    pub(super) fn measure(value: &mut impl Erased) -> Size {
        // Measuring allocates nothing, and runs for each value that is made.
        let mut visitor = ManuallyDrop::new(Self { task: Task::Measure, ..Self::default() });
        value.visit_erased(&mut visitor);
        let Size { height, weight } = visitor.size;
        Size { height: height.saturating_add(1), weight: weight.saturating_add(1) }
    }

    /// Counts text or data towards the size of the value.
    #[inline]
    pub(crate) fn weigh(&mut self, bytes: usize) {
        let weight = u8::try_from(bytes / BYTES_PER_VALUE).unwrap_or(u8::MAX);
        self.size.add(Size { height: 0, weight });
    }

    fn exchange(&mut self, part: Part) -> Option<Part> {
        self.found.push(part);
        self.replacements.pop().flatten()
    }

    #[cold]
    fn refuse(&mut self, new: &Part) {
        if let (None, Some(old)) = (&self.error, self.found.last()) {
            self.error = Some(error!("`{new:.200}` cannot stand in the place of `{old:.200}`"));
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
    fn cut<T: Visit + Default + 'static>(&mut self, link: &mut T) -> bool {
        let is_cut = self.task == Task::Detach && self.inline_levels > 0;
        if is_cut {
            self.chains.push(Box::new(take(link)));
        }
        is_cut
    }

    /// Drops the parts that `visit` meets one by one, each after its own parts have been detached.
    #[cold]
    pub(super) fn dismantle(visit: &mut dyn FnMut(&mut Self)) {
        let mut visitor = Self { task: Task::Detach, ..Self::default() };
        visit(&mut visitor);
        loop {
            while let Some(mut chain) = visitor.chains.pop() {
                chain.visit(&mut visitor);
            }
            let Some(mut part) = visitor.found.pop() else {
                return;
            };
            let node = match &mut part {
                Part::Attribute(attribute) => Some(&mut attribute.0),
                Part::Type(ty) => ty.node_mut(),
            };
            if let Some(node) = node.and_then(Arc::get_mut) {
                node.size = Size::default();
                node.value.visit_erased(&mut visitor);
            }
        }
    }
}

impl Visit for Attribute {
    #[inline]
    fn visit(&mut self, visitor: &mut Visitor) {
        match visitor.task {
            Task::Measure => visitor.size.add(self.0.size),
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
            Task::Measure => visitor.size.add(self.node().map_or(Size::SCALAR, |node| node.size)),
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
            visitor.size = Size::UNKNOWN;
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
            // What is shared cannot be measured, so it may have any size.
            visitor.size = Size::UNKNOWN;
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

hold_nothing!(bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize Integer Float AffineMap);

impl Visit for Text {
    #[inline]
    fn visit(&mut self, visitor: &mut Visitor) {
        visitor.weigh(self.as_bytes().len());
    }
}

impl Visit for String {
    fn visit(&mut self, visitor: &mut Visitor) {
        visitor.weigh(self.len());
    }
}

impl Visit for Part {
    fn visit(&mut self, visitor: &mut Visitor) {
        match self {
            Self::Attribute(attribute) => attribute.visit(visitor),
            Self::Type(ty) => ty.visit(visitor),
        }
    }
}

/// A field whose type may lack [`Visit`]. If it does, rustc finds `visit` on `Unvisitable`.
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
