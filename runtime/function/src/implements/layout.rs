//! Whether a Rust type may stand in for a table's: it has the same layout and the same scalars, so
//! that every ABI passes it in the same way. It may name and group them as it likes.

use super::description::{Description, Field, Form, Traits};

/// Arm's ABIs go by the alignment that the fields give, without the type's own `align`.
const GOES_BY_NATURAL_ALIGN: bool = cfg!(any(target_arch = "aarch64", target_arch = "arm"));
/// s390x passes a struct of one float as a float, and rustc does not if it has an empty field too.
const UNWRAPS_ONE_FLOAT: bool = cfg!(target_arch = "s390x");

/// How a Rust type differs from a table's.
#[derive(Clone, Copy)]
pub(super) enum Difference {
    /// It is another sort of type.
    Whole,
    /// It lacks this field of the table's struct or union.
    Lacks(&'static Field),
    /// It has this field, which the table's lacks.
    Has(&'static Field),
    Layout,
    /// It has the table's fields, but this target passes the two in different ways.
    Grouping,
    /// It is a callback whose types cannot be seen.
    HiddenCallback,
}

/// `None` if `found` travels as `wanted` does.
pub(super) const fn difference(wanted: &Description, found: &Description) -> Option<Difference> {
    if wanted.id == found.id {
        return None;
    }
    match (wanted.form, found.form) {
        (Form::Pointer, Form::Callback(_)) | (Form::Callback(_), Form::Pointer) => None,
        (Form::Callback(_), Form::Callback(None)) => Some(Difference::HiddenCallback),
        (Form::Callback(Some(mut wanted)), Form::Callback(Some(mut found))) => {
            while let ([one, more @ ..], [other, others @ ..]) = (wanted, found)
                && difference(one, other).is_none()
            {
                (wanted, found) = (more, others);
            }
            if wanted.is_empty() && found.is_empty() { None } else { Some(Difference::Whole) }
        }
        (Form::Struct(_, one), Form::Struct(_, other))
        | (Form::Union(_, one), Form::Union(_, other)) => {
            if let Some(field) = missing(wanted, found, true) {
                Some(Difference::Lacks(field))
            } else if let Some(field) = missing(found, wanted, false) {
                Some(Difference::Has(field))
            } else if wanted.size != found.size || wanted.align != found.align {
                Some(Difference::Layout)
            } else if (GOES_BY_NATURAL_ALIGN && one != other)
                || (UNWRAPS_ONE_FLOAT && is_one_float(wanted) != is_one_float(found))
            {
                Some(Difference::Grouping)
            } else {
                None
            }
        }
        _ => Some(Difference::Whole),
    }
}

/// The first field of `one` that the other struct or union lacks.
const fn missing(
    one: &Description,
    other: &Description,
    is_tables: bool,
) -> Option<&'static Field> {
    match one.form {
        Form::Union(mut members, _) => {
            while let [member, rest @ ..] = members {
                if member.ty.size > 0 && !has_member(other, &member.ty, is_tables) {
                    return Some(member);
                }
                members = rest;
            }
            None
        }
        _ => missing_from(one, 0, other, is_tables),
    }
}

const fn has_member(union: &Description, member: &Description, is_tables: bool) -> bool {
    let (mut members, (member, count)) = (fields(union), run(member));
    while let [each, rest @ ..] = members {
        let (own, own_count) = run(&each.ty);
        if own_count == count && agree(member, own, is_tables) {
            return true;
        }
        members = rest;
    }
    false
}

/// The first scalar or union of a struct at `start` that `whole` lacks in that place.
const fn missing_from(
    part: &Description,
    start: usize,
    whole: &Description,
    is_tables: bool,
) -> Option<&'static Field> {
    let mut left = fields(part);
    while let [field, rest @ ..] = left {
        let ((element, count), mut index) = (run(&field.ty), 0);
        while index < count && element.size > 0 {
            let at = start + field.offset + index * element.size;
            index += match (count_at(whole, at, element, is_tables), element.form) {
                (0, Form::Struct(..)) => match missing_from(element, at, whole, is_tables) {
                    None => 1,
                    inner => return inner,
                },
                (0, _) => return Some(field),
                (found, _) => found,
            };
        }
        left = rest;
    }
    None
}

/// How many values like `wanted` stand one after the other at an offset of a struct.
const fn count_at(whole: &Description, at: usize, wanted: &Description, is_tables: bool) -> usize {
    let mut left = fields(whole);
    while let [Field { offset, ty, .. }, rest @ ..] = left {
        if *offset <= at && at < *offset + ty.size {
            let (element, count) = run(ty);
            let (index, inside) = ((at - *offset) / element.size, (at - *offset) % element.size);
            return match element.form {
                _ if inside == 0 && agree(wanted, element, is_tables) => count - index,
                Form::Struct(..) => count_at(element, inside, wanted, is_tables),
                _ => 0,
            };
        }
        left = rest;
    }
    0
}

const fn agree(one: &Description, other: &Description, is_tables: bool) -> bool {
    if is_tables { difference(one, other) } else { difference(other, one) }.is_none()
}

const fn fields(aggregate: &Description) -> &'static [Field] {
    match aggregate.form {
        Form::Struct(fields, _) | Form::Union(fields, _) => fields,
        _ => &[],
    }
}

/// The type of a field without its arrays, and how many of that it holds. A union of one type of
/// integers counts as that type, as the payload of an enum often is. RISC-V tells floats apart.
const fn run(ty: &Description) -> (&Description, usize) {
    match ty.form {
        Form::Array(element, length) => {
            let (element, count) = run(element);
            (element, count * length)
        }
        Form::Union([first, others @ ..], _)
            if first.ty.size == ty.size && !ty.has(Traits::FLOATS) =>
        {
            let mut left = others;
            while let [member, rest @ ..] = left
                && member.ty.id == first.ty.id
            {
                left = rest;
            }
            if left.is_empty() { run(&first.ty) } else { (ty, 1) }
        }
        _ => (ty, 1),
    }
}

/// Whether rustc takes it for one float, which is so inside any types that have just one field.
const fn is_one_float(ty: &Description) -> bool {
    match ty.form {
        Form::Float => true,
        Form::Array(element, 1) => is_one_float(element),
        Form::Struct([only], _) | Form::Union([only], _) => is_one_float(&only.ty),
        _ => false,
    }
}
