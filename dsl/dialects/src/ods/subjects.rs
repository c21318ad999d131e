//! Reads what a C++ predicate asks about: `$_self` or a part of it, as in
//! `cast<TypeAttr>($_self).getValue()`. The text has lost its spaces.

use super::cpp;
use super::upstream::{self, FAMILIES, SHAPED_CLASSES, meaning};
use crate::model::{Bounds, Builtin, Kind, Part};

/// The prelude casts to this class, which has the methods of every builtin.
const ANY_BUILTIN: &str = "AnyBuiltin";

pub(super) struct Subject<'t> {
    /// The steps that lead from `$_self` to this part.
    parts: Vec<Part>,
    pub(super) kind: Kind,
    /// The class that it was cast to. A method of a dialect's own class may mean anything, even if
    /// a builtin has one of that name.
    class: &'t str,
}

impl<'t> Subject<'t> {
    /// `kind` is that of `$_self`.
    pub(super) fn read(text: &'t str, kind: Kind) -> Option<Self> {
        if text == "$_self" {
            return Some(Self { parts: Vec::new(), kind, class: "" });
        } else if let Some((array, index)) =
            text.strip_suffix(']').and_then(|it| it.rsplit_once('['))
        {
            return Some(Self::read(array, kind)?.array()?.step(Part::Item(index.parse().ok()?)));
        }
        let (receiver, function) = match cpp::method(text) {
            Some((receiver, method, arguments)) => {
                arguments.is_empty().then_some((receiver, method))?
            }
            None => match cpp::call(text)? {
                (function, arguments) if arguments.len() == 1 => (arguments[0], function),
                _ => return None,
            },
        };
        let subject = Self::read(receiver, kind)?;
        Some(match cpp::bare(function) {
            "getType" => subject.ty()?,
            "getElementType" => subject.shaped()?.step(Part::ElementType),
            "getTypes" => subject.of_class(Builtin::TupleType)?.step(Part::Members),
            "getFlattenedTypes" => subject.of_class(Builtin::TupleType)?.step(Part::Leaves),
            "getValue" if subject.class == "TypeAttr" => subject.step(Part::HeldType),
            "getValue" | "asArrayRef" if subject.kind == Kind::Attribute => subject,
            _ => {
                let (_, classes) =
                    cpp::template(function).filter(|it| cpp::bare(it.0) == "cast")?;
                Self { class: cpp::bare(classes.first()?), ..subject }
            }
        })
    }

    /// The steps that lead from `$_self` to this part.
    pub(super) fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn step(mut self, part: Part) -> Self {
        self.parts.push(part);
        let is_item = matches!(part, Part::Items | Part::Item(_));
        Self { kind: if is_item { Kind::Attribute } else { Kind::Type }, class: "", ..self }
    }

    fn only_if(self, kind: Kind, test: impl Fn(&str) -> bool) -> Option<Self> {
        (self.kind == kind && (self.class == ANY_BUILTIN || test(self.class))).then_some(self)
    }

    pub(super) fn of_class(self, class: Builtin) -> Option<Self> {
        self.only_if(class.kind(), |name| name == class.name())
    }

    /// Keeps the subject only if it is an array of attributes, dense or not.
    pub(super) fn array(self) -> Option<Self> {
        self.only_if(Kind::Attribute, |it| {
            it.ends_with("ArrayAttr") && Builtin::named(it).is_some()
        })
    }

    /// As [`array`](Self::array), if its items are integers.
    pub(super) fn integers(self) -> Option<Self> {
        self.array().filter(|it| it.class.starts_with("DenseI"))
    }

    /// Each of its items, if it is an array or the types of a tuple.
    pub(super) fn each(self) -> Option<Self> {
        match self.parts.last() {
            Some(Part::Members | Part::Leaves) => Some(self),
            _ => Some(self.array()?.step(Part::Items)),
        }
    }

    fn ty(self) -> Option<Self> {
        let is_typed = |class: &str| {
            ["TypedAttr", "ElementsAttr"].contains(&class)
                || upstream::builtin(class).is_some_and(Builtin::is_typed)
        };
        let is_shaped = self.class.ends_with("ElementsAttr") || self.class == ANY_BUILTIN;
        let ty = self.only_if(Kind::Attribute, is_typed)?.step(Part::Type);
        Some(Self { class: if is_shaped { "ShapedType" } else { "" }, ..ty })
    }

    /// Keeps the subject only if it is a builtin type, or the type of an attribute such as
    /// `dense<…>`.
    pub(super) fn shaped(self) -> Option<Self> {
        let ty = if self.kind == Kind::Attribute { self.ty()? } else { self };
        ty.only_if(Kind::Type, |class| {
            SHAPED_CLASSES.contains(&class)
                || meaning(FAMILIES, class).is_some()
                || Builtin::named(class).is_some()
        })
    }

    /// Turns a condition on this part into one on `$_self`.
    pub(super) fn meets(&self, bounds: impl Into<Bounds>) -> Bounds {
        self.parts.iter().rfold(bounds.into(), |bounds, part| bounds.of(*part))
    }
}
