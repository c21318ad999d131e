//! The attributes that a checked row ends up with.

use attrgen_runtime_function::__compiler::Fault;
use attrgen_runtime_function::{Attribute, Attributes, Global, Slot, Target};

use crate::model::Member;

/// The attributes of one function or variable.
#[derive(Debug, Default)]
pub struct Resolved {
    /// The profiles and the tests of the target that it depends on.
    pub mentioned: u64,
    /// Each combination of those under which the row is present, in ascending order, and the
    /// attributes of each slot.
    pub cases: Vec<(u64, Vec<Attributes>)>,
}

impl Resolved {
    /// `None` where the row is absent.
    pub fn under(&self, holding: u64) -> Option<&[Attributes]> {
        let at =
            self.cases.binary_search_by_key(&(holding & self.mentioned), |case| case.0).ok()?;
        Some(&self.cases[at].1)
    }
}

/// The attributes of a slot that are the same in each of some cases.
pub fn common<'a>(cases: &[&'a [Attributes]], slot: Slot) -> Vec<&'a Attribute> {
    let first = cases.first().and_then(|slots| slots.get(slot.position()));
    let is_common = |each: &&Attribute| {
        let on_slot = cases[1..].iter().map(|slots| slots.get(slot.position()));
        on_slot.map(|attributes| attributes?.find(each.key())).all(|found| found == Some(each))
    };
    first.into_iter().flatten().filter(is_common).collect()
}

/// The line of LLVM IR that declares a row. The checker lets it fail only for `missing-extension`.
pub fn declaration(
    member: Member<'_>,
    slots: &[Attributes],
    target: &Target,
) -> Result<String, Fault> {
    Ok(match member {
        Member::Function(function) => function.prototype(slots).declaration(target)?.to_string(),
        Member::Variable(variable) => Global::on_target(
            &variable.symbol.value,
            &variable.ty.value,
            &slots[Slot::Function.position()],
            target,
        )?
        .to_string(),
    })
}
