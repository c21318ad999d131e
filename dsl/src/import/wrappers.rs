//! Rust's types that travel as the one value inside them.

use crate::module::Node;

/// The fields of a struct or a union that take room. C++'s bases count, and its static members do
/// not.
pub(super) fn fields<'m>(composite: &Node<'m>) -> Vec<Node<'m>> {
    let is_field = |it: &Node<'_>| {
        matches!(it.tag(), "DW_TAG_member" | "DW_TAG_inheritance")
            && !it.has_flag("DIFlagStaticMember")
    };
    // Such as a `PhantomData`. Only rustc states the alignment of every field.
    let is_marker = |it: &Node<'_>| it.number("size").is_none() && it.number("align") == Some(8);
    composite
        .list("elements")
        .into_iter()
        .flatten()
        .filter(|it| is_field(it) && !is_marker(it))
        .collect()
}

/// The type of the one field that fills a struct or a union.
pub(super) fn only_field<'m>(composite: &Node<'m>) -> Option<Node<'m>> {
    let [field] = &fields(composite)[..] else { return None };
    field.node("baseType").filter(|_| field.number("size") == composite.number("size"))
}

/// The variants of an enum that has data.
pub(super) fn variants<'m>(composite: &Node<'m>) -> Option<Vec<Node<'m>>> {
    let part = composite
        .list("elements")
        .into_iter()
        .flatten()
        .find(|it| it.tag() == "DW_TAG_variant_part")?;
    fields(&part).iter().map(|variant| variant.node("baseType")).collect()
}

/// What is inside an `Option<&T>` or its like, or inside a wrapper of the standard library such as
/// `NonNull`.
pub(super) fn inside<'m>(composite: &Node<'m>) -> Option<Node<'m>> {
    match variants(composite).as_deref() {
        Some([one, other]) if fields(one).is_empty() => only_field(other),
        Some([one, other]) if fields(other).is_empty() => only_field(one),
        Some(_) => None,
        None => only_field(composite).filter(|_| is_of_standard_library(composite)),
    }
}

fn is_of_standard_library(ty: &Node<'_>) -> bool {
    let outermost = ty.chain("scope").last().filter(|it| it.kind == "DINamespace");
    outermost
        .and_then(|it| it.text("name"))
        .is_some_and(|name| ["core", "alloc", "std"].contains(&&*name))
}
