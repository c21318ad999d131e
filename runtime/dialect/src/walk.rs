//! Walks through all that a value holds, and replaces parts of it. Neither recurses, so a value may
//! have any depth.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::error;
use crate::{Attribute, Error, Part, Type, Visitor, builtin};

impl Part {
    /// A visitor that has seen the direct parts. It holds them last first, as a stack needs them.
    fn open(&self) -> Visitor {
        let mut visitor = Visitor::default();
        self.erased().visit_copy(&mut visitor);
        visitor.found.reverse();
        visitor
    }

    /// What tells a large value from all others for as long as it lives.
    fn identity(&self) -> Option<usize> {
        self.node().filter(|node| node.is_large()).map(|node| Arc::as_ptr(node).addr())
    }

    /// Returns the values that it could not look into.
    fn walk(self, meet: &mut dyn FnMut(&Self)) -> Vec<Self> {
        let (mut pending, mut opaque) = (alloc::vec![self], Vec::new());
        let mut met = BTreeMap::new();
        while let Some(part) = pending.pop() {
            if part.identity().is_some_and(|identity| met.insert(identity, part.clone()).is_some())
            {
                continue;
            }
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
    fn replace(
        self,
        choose: &mut dyn FnMut(&Self) -> Option<Self>,
        passes_opaque: bool,
    ) -> Result<Option<Self>, Error> {
        let mut outer: Vec<(Self, Level)> = Vec::new();
        let mut level = Level { pending: alloc::vec![self], done: Vec::new() };
        // Each large value, which is kept alive here, and what became of it.
        let mut results: BTreeMap<usize, (Self, Option<Self>)> = BTreeMap::new();
        loop {
            let (old, new) = if let Some(part) = level.pending.pop() {
                if let Some((_, new)) = part.identity().and_then(|identity| results.get(&identity))
                {
                    (part, new.clone())
                } else if let Some(new) = choose(&part) {
                    (part, Some(new))
                } else {
                    let visitor = part.open();
                    if visitor.is_opaque && !passes_opaque {
                        return Err(error!(
                            "cannot replace anything in `{part:.200}`, which is opaque"
                        ));
                    }
                    let inner = Level { pending: visitor.found, done: Vec::new() };
                    outer.push((part, core::mem::replace(&mut level, inner)));
                    continue;
                }
            } else if let Some((owner, around)) = outer.pop() {
                let rebuilt = owner.with_parts(core::mem::replace(&mut level, around).done)?;
                (owner, rebuilt)
            } else {
                return Ok(level.done.pop().flatten());
            };
            results.extend(old.identity().map(|identity| (identity, (old, new.clone()))));
            level.done.push(new);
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
            /// Calls `meet` on each type that this is or holds, the outer ones first. A large value
            /// that is shared is met only once. Returns the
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
            /// valid, and if it comes to an [opaque part](Self::opaque_parts).
            pub fn replace_types(
                &self,
                mut choose: impl FnMut(&Type) -> Option<Type>,
            ) -> Result<Self, Error> {
                self.replace(&mut |part| choose(part.as_type()?).map(Part::Type), false)
            }

            /// As [`replace_types`](Self::replace_types), for attributes.
            pub fn replace_attributes(
                &self,
                mut choose: impl FnMut(&Attribute) -> Option<Attribute>,
            ) -> Result<Self, Error> {
                self.replace(&mut |part| choose(part.as_attribute()?).map(Part::Attribute), false)
            }

            /// As [`replace_types`](Self::replace_types), but leaves what is opaque as it is.
            pub fn replace_visible_types(
                &self,
                mut choose: impl FnMut(&Type) -> Option<Type>,
            ) -> Result<Self, Error> {
                self.replace(&mut |part| choose(part.as_type()?).map(Part::Type), true)
            }

            /// As [`replace_visible_types`](Self::replace_visible_types), for attributes.
            pub fn replace_visible_attributes(
                &self,
                mut choose: impl FnMut(&Attribute) -> Option<Attribute>,
            ) -> Result<Self, Error> {
                self.replace(&mut |part| choose(part.as_attribute()?).map(Part::Attribute), true)
            }

            fn replace(
                &self,
                choose: &mut dyn FnMut(&Part) -> Option<Part>,
                passes_opaque: bool,
            ) -> Result<Self, Error> {
                match Part::$handle(self.clone()).replace(choose, passes_opaque)? {
                    Some(Part::$handle(new)) => Ok(new),
                    _ => Ok(self.clone()),
                }
            }
        }
    )*};
}

walks!(Attribute Type);
