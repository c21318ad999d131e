//! Walks through all that a value holds, and replaces parts of it. Neither recurses, so a value may
//! have any depth.

use alloc::vec::Vec;

use crate::{Attribute, Error, Part, Type, Visitor, builtin};

impl Part {
    /// A visitor that has seen the direct parts. It holds them last first, as a stack needs them.
    fn open(&self) -> Visitor {
        let mut visitor = Visitor::default();
        self.erased().visit_copy(&mut visitor);
        visitor.found.reverse();
        visitor
    }

    /// Returns the values that it could not look into.
    fn walk(self, meet: &mut dyn FnMut(&Self)) -> Vec<Self> {
        let (mut pending, mut opaque) = (alloc::vec![self], Vec::new());
        while let Some(part) = pending.pop() {
            meet(&part);
            let mut visitor = part.open();
            pending.append(&mut visitor.found);
            if visitor.is_opaque {
                opaque.push(part);
            }
        }
        opaque
    }

    /// Returns `None` if nothing was replaced.
    fn replace(self, choose: &mut dyn FnMut(&Self) -> Option<Self>) -> Result<Option<Self>, Error> {
        let mut outer: Vec<(Self, Level)> = Vec::new();
        let mut level = Level { pending: alloc::vec![self], done: Vec::new() };
        loop {
            if let Some(part) = level.pending.pop() {
                if let Some(new) = choose(&part) {
                    level.done.push(Some(new));
                } else {
                    let inner = Level { pending: part.open().found, done: Vec::new() };
                    outer.push((part, core::mem::replace(&mut level, inner)));
                }
            } else if let Some((owner, around)) = outer.pop() {
                let rebuilt = owner.with_parts(core::mem::replace(&mut level, around).done)?;
                level.done.push(rebuilt);
            } else {
                return Ok(level.done.pop().flatten());
            }
        }
    }

    /// A verified copy with these direct parts, or `None` if they are all `None`.
    fn with_parts(&self, mut parts: Vec<Option<Self>>) -> Result<Option<Self>, Error> {
        if parts.iter().all(Option::is_none) {
            return Ok(None);
        }
        parts.reverse();
        let mut visitor = Visitor::default();
        visitor.replacements = parts;
        let node = self.erased().visit_copy(&mut visitor);
        if let Some(error) = visitor.error {
            return Err(error);
        }
        node.value.verify_erased()?;
        builtin::rebuilt(self, Self::of(node, self.as_type().is_some())).map(Some)
    }
}

/// The direct parts of one value while they are being replaced.
struct Level {
    pending: Vec<Part>,
    done: Vec<Option<Part>>,
}

macro_rules! walks {
    ($($handle:ident)*) => {$(
        impl $handle {
            /// Calls `meet` on each type that this is or holds, the outer ones first. Returns the
            /// [opaque parts](Self::opaque_parts), in which there may be more.
            pub fn walk_types(&self, mut meet: impl FnMut(&Type)) -> Vec<Part> {
                Part::$handle(self.clone()).walk(&mut |part| _ = part.as_type().map(&mut meet))
            }

            /// As [`walk_types`](Self::walk_types), for attributes.
            pub fn walk_attributes(&self, mut meet: impl FnMut(&Attribute)) -> Vec<Part> {
                Part::$handle(self.clone()).walk(&mut |part| _ = part.as_attribute().map(&mut meet))
            }

            /// The values in it that walking and replacing cannot wholly look into: those that keep
            /// text, or have a field without [`Visit`](crate::Visit).
            pub fn opaque_parts(&self) -> Vec<Part> {
                Part::$handle(self.clone()).walk(&mut |_| {})
            }

            /// A copy in which each type that `choose` gives `Some(new)` for is `new`. It goes on
            /// into a type only if it gets `None`. It fails if a value that it rebuilds is not
            /// valid. The text in [opaque parts](Self::opaque_parts) stays as it is.
            pub fn replace_types(
                &self,
                mut choose: impl FnMut(&Type) -> Option<Type>,
            ) -> Result<Self, Error> {
                self.replace(&mut |part| choose(part.as_type()?).map(Part::Type))
            }

            /// As [`replace_types`](Self::replace_types), for attributes.
            pub fn replace_attributes(
                &self,
                mut choose: impl FnMut(&Attribute) -> Option<Attribute>,
            ) -> Result<Self, Error> {
                self.replace(&mut |part| choose(part.as_attribute()?).map(Part::Attribute))
            }

            fn replace(&self, choose: &mut dyn FnMut(&Part) -> Option<Part>) -> Result<Self, Error> {
                match Part::$handle(self.clone()).replace(choose)? {
                    Some(Part::$handle(new)) => Ok(new),
                    _ => Ok(self.clone()),
                }
            }
        }
    )*};
}

walks!(Attribute Type);
