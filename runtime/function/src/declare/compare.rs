//! Whether a declaration, a definition or a call passes its values as the table does.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use crate::abi::{Offsets, regrouped};
use crate::ir::{
    Attribute, Attributes, Declaration, Error, Fault, Kind, LlvmType, Rule, Slot, Value,
};
use crate::targets::{Arch, Target};

/// What a module has of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Its `declare` line, which stands for its callers.
    Declaration,
    /// Its body.
    Definition,
    /// One call.
    Call,
}

/// The table's declaration with the types of `found`, which may spell a struct in another way.
///
/// # Errors
///
/// If the symbols or the conventions differ, or a value does not travel alike in the two.
pub fn same_types(
    found: &Declaration,
    table: &Declaration,
    target: &Target,
) -> Result<Declaration, Error> {
    respelt(found, table, target, Offsets::Free)
}

/// As [`same_types`], where each piece of `found` can also be loaded from its value's bytes.
pub(crate) fn loadable_types(
    found: &Declaration,
    table: &Declaration,
    target: &Target,
) -> Result<Declaration, Error> {
    respelt(found, table, target, Offsets::Kept)
}

pub(super) fn respelt(
    found: &Declaration,
    table: &Declaration,
    target: &Target,
    offsets: Offsets,
) -> Result<Declaration, Error> {
    // On 32-bit x86, a `ptr` may be a struct's one field on one side and its `byval` copy on the
    // other. On PowerPC, only clang marks a struct's one float with `inreg`.
    let marks = |each: &'_ Declaration| {
        each.slots().map(|(_, it)| (it.has(Kind::ByVal), it.has(Kind::InReg))).collect::<Vec<_>>()
    };
    let is_spelt_alike = found.bare() == table.bare() && marks(found) == marks(table);

    let may_differ = !is_spelt_alike && found.symbol() == table.symbol() && !table.is_intrinsic();
    let regrouped = may_differ.then(|| regrouped(table, found, target, offsets)).flatten();
    let table = regrouped.unwrap_or_else(|| table.clone());
    same_prototype(found, &table).map(|()| table)
}

/// Requires the same symbol, types and calling convention, which calls that exist rely on.
pub(super) fn same_prototype(existing: &Declaration, table: &Declaration) -> Result<(), Error> {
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

/// An attribute of a declaration that its callers go by, and that the table lacks.
pub fn surplus(found: &Declaration, table: &Declaration, target: &Target) -> Option<Fault> {
    let has_more = only_in(found, table, target)
        .or_else(|| unmet_extension(found, table, Slot::Result, target));
    has_more.map(|(slot, attribute)| has(slot, attribute))
}

/// The first attribute that sends a value another way in the table than in `found`.
pub(super) fn lack(found: &Declaration, table: &Declaration, target: &Target) -> Option<Fault> {
    only_in(table, found, target).map(|(slot, attribute)| lacks(slot, attribute))
}

fn has(slot: Slot, attribute: &Attribute) -> Fault {
    Fault::new(
        Rule::Context,
        slot,
        attribute,
        format!("it has `{attribute}`, but the table does not"),
    )
}

fn lacks(slot: Slot, attribute: &Attribute) -> Fault {
    Fault::new(
        Rule::Context,
        slot,
        attribute,
        format!("it lacks `{attribute}`, which the table has"),
    )
}

/// The extension on a slot that the receiver of its value relies on, if the giver makes none.
fn unmet_extension<'a>(
    receiver: &'a Declaration,
    giver: &Declaration,
    slot: Slot,
    target: &Target,
) -> Option<(Slot, &'a Attribute)> {
    let of = |attributes: &'a Attributes| {
        attributes.get(Kind::SignExt).or(attributes.get(Kind::ZeroExt))
    };
    let is_given =
        [Kind::SignExt, Kind::ZeroExt].iter().any(|&kind| giver.attributes(slot).has(kind));
    let convention = receiver.attributes(Slot::Function).convention();
    let is_relied_on =
        !is_given && target.relies_on_extension(convention, receiver.ty(slot)?, slot);
    Some((slot, of(receiver.attributes(slot)).filter(|_| is_relied_on)?))
}

/// How a definition or a call with the table's types passes a value in another way.
///
/// An extension may be on one side alone, unless that side receives the value and relies on it. A
/// call needs none on its arguments, since LLVM gives it those of its callee.
pub fn difference(
    found: &Declaration,
    table: &Declaration,
    side: Side,
    target: &Target,
) -> Option<Fault> {
    let on_parameter = |index| unmet_extension(found, table, Slot::Parameter(index), target);
    let extension = match side {
        Side::Definition => (0..found.parameters().len())
            .find_map(on_parameter)
            .map(|(slot, attribute)| has(slot, attribute))
            .or_else(|| {
                unmet_extension(table, found, Slot::Result, target)
                    .map(|(slot, it)| lacks(slot, it))
            }),
        Side::Declaration | Side::Call => {
            unmet_extension(found, table, Slot::Result, target).map(|(slot, it)| has(slot, it))
        }
    };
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
    let has_more = only_in(found, table, target).map(|(slot, attribute)| has(slot, attribute));
    has_more.or_else(|| lack(found, table, target)).or(clash).or(extension)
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
    // On WebAssembly the caller copies a struct either way, and only clang marks that with `byval`.
    let is_own_copy = |slot: Slot, kind: Kind| {
        let is_struct = |each: &Declaration| {
            each.passing(each.source_slot(slot)).is_some_and(|it| it.buffer().is_some())
        };
        kind == Kind::ByVal
            && target.platform.arch == Arch::Wasm32
            && (is_struct(one) || is_struct(other))
    };
    one.slots().skip(1).find_map(|(slot, attributes)| {
        let others = other.attributes(slot);
        let mut alone = attributes.iter().filter(|each| !others.has(each.kind));
        Some((slot, alone.find(|each| decides(each) && !is_own_copy(slot, each.kind))?))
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
        let align = attributes.integer(Kind::Align).or(layout(ty).map(|(_, align)| align));
        align.unwrap_or(1).max(stack_slot(target))
    };
    (a == b || (size(a).is_some() && size(a) == size(b)))
        && (kind != Kind::ByVal || placed(one, a) == placed(other, b))
}

/// The bytes that each argument on the stack is aligned to anyway.
fn stack_slot(target: &Target) -> u64 {
    u64::from(target.pointer_bits() / 8)
}
