//! Whether a declaration, a definition or a call passes its values as the table does.

use alloc::format;
use alloc::string::ToString;

use super::{Fault, Rule};
use crate::{Attribute, Attributes, Declaration, Error, Kind, LlvmType, Slot, Target, Value};

/// Requires the same symbol, types and calling convention, which calls that exist rely on.
pub fn same_prototype(existing: &Declaration, table: &Declaration) -> Result<(), Error> {
    if existing.bare() != table.bare() {
        let (existing, expected) = (existing.bare().to_string(), table.bare().to_string());
        return Err(Error::Signature { existing, expected });
    }
    let [old, new] = [existing, table].map(|declaration| Attribute {
        kind: Kind::Convention,
        value: Value::Convention(declaration.attributes(Slot::Function).convention()),
    });
    if old == new {
        return Ok(());
    }
    let fault = Fault::between(Rule::Twice, (Slot::Function, &new), (Slot::Function, &old));
    Err(fault.into_error(existing))
}

/// An attribute of `found` that sends a value another way, and that the table lacks. A declaration
/// may gain one, but not have one more.
pub fn surplus(found: &Declaration, table: &Declaration, target: &Target) -> Option<Fault> {
    let (slot, attribute) = only_in(found, table, target)?;
    let message = format!("it has `{attribute}`, but the table does not");
    Some(Fault::new(Rule::Context, slot, attribute, message))
}

/// How a definition or a call with the table's types passes a value in another way.
///
/// An extension may be on one side alone: LLVM gives a direct call those of its callee, and front
/// ends differ on the ones that an ABI leaves open.
pub fn difference(found: &Declaration, table: &Declaration, target: &Target) -> Option<Fault> {
    let lack = only_in(table, found, target).map(|(slot, attribute)| {
        let message = format!("it lacks `{attribute}`, which the table has");
        Fault::new(Rule::Context, slot, attribute, message)
    });
    let clash = found.slots().skip(1).find_map(|(slot, own)| {
        let tables = table.attributes(slot);
        let mut pairs = own.iter().flat_map(|one| tables.iter().map(move |other| (one, other)));
        let (one, other) = pairs.find(|(one, other)| match (one.kind, other.kind) {
            (Kind::SignExt, Kind::ZeroExt) | (Kind::ZeroExt, Kind::SignExt) => true,
            _ if one.kind != other.kind || !one.kind.is_abi() => false,
            _ => !means_the_same(one.kind, own, tables, target),
        })?;
        // Two copies of one size differ in their alignment.
        let aligned =
            |each: &'_ Attributes| each.get(Kind::Align).filter(|_| one == other).cloned();
        let [one, other] = [(own, one), (tables, other)]
            .map(|(all, each)| aligned(all).unwrap_or_else(|| each.clone()));
        Some(Fault::between(Rule::Twice, (slot, &one), (slot, &other)))
    });
    surplus(found, table, target).or(lack).or(clash)
}

/// Spells the table's `byval` and its kin as `found` does, where they mean the same. rustc writes
/// `byval([24 x i8])` for clang's `byval({ i64, i64, i64 })`.
pub(super) fn adopt(table: &mut Declaration, found: &Declaration, target: &Target) {
    for (tables, own) in table.slots.iter_mut().zip(&found.slots).skip(1) {
        for attribute in own.iter().filter(|each| matches!(each.value, Value::Type(_))) {
            if tables.has(attribute.kind) && means_the_same(attribute.kind, own, tables, target) {
                let align = own.get(Kind::Align).filter(|_| attribute.kind == Kind::ByVal);
                [attribute].into_iter().chain(align).for_each(|each| tables.set(each.clone()));
            }
        }
    }
}

/// The first attribute that decides where a value travels, and whose kind `other` lacks there.
fn only_in<'a>(
    one: &'a Declaration,
    other: &Declaration,
    target: &Target,
) -> Option<(Slot, &'a Attribute)> {
    let decides = |attribute: &Attribute| match (attribute.kind, &attribute.value) {
        (Kind::SignExt | Kind::ZeroExt | Kind::NoExt, _) => false,
        (Kind::AlignStack, &Value::Integer(bytes)) => bytes > stack_slot(target),
        (kind, _) => kind.is_abi(),
    };
    one.slots().skip(1).find_map(|(slot, attributes)| {
        let others = other.attributes(slot);
        let mut alone = attributes.iter().filter(|each| !others.has(each.kind));
        Some((slot, alone.find(|each| decides(each))?))
    })
}

/// Whether two slots that both have an attribute of this kind pass their value alike.
fn means_the_same(kind: Kind, one: &Attributes, other: &Attributes, target: &Target) -> bool {
    let [a, b] = [one, other].map(|each| each.get(kind).map(Attribute::value));
    let (Some(Value::Type(a)), Some(Value::Type(b))) = (a, b) else {
        return a == b;
    };
    let layout = |ty: &LlvmType| ty.layout_on(stack_slot(target), target.platform.widest_align()?);
    let size = |ty: &LlvmType| layout(ty).map(|(size, _)| size);
    let placed = |attributes: &Attributes, ty: &LlvmType| {
        let align = match attributes.get(Kind::Align).map(Attribute::value) {
            Some(&Value::Integer(bytes)) => bytes,
            _ => layout(ty).map_or(1, |(_, align)| align),
        };
        align.max(stack_slot(target))
    };
    (a == b || (size(a).is_some() && size(a) == size(b)))
        && (kind != Kind::ByVal || placed(one, a) == placed(other, b))
}

/// The bytes that each argument on the stack is aligned to anyway.
fn stack_slot(target: &Target) -> u64 {
    u64::from(target.pointer_bits() / 8)
}
