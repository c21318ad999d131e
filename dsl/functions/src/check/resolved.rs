//! The attributes that a checked row ends up with.

use attrgen_runtime_function::{Attribute, Attributes, Declaration, Global, Slot, Target};

use crate::model::function::Function;

/// The attributes of one function or variable.
#[derive(Debug, Default)]
pub struct Resolved {
    /// The profiles and the tests of the target that it depends on.
    pub mentioned: u64,
    /// For each part of those that can hold while the row is present, in ascending order, the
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

/// The declaration of a function that was checked for this target.
pub fn declaration(function: &Function, slots: &[Attributes], target: &Target) -> Declaration {
    let declaration =
        Declaration::on_target(&function.symbol.value, &function.signature, slots.to_vec(), target)
            .expect("the checker has lowered it for this target");
    declaration.clone().spelt_for(target).unwrap_or(declaration)
}

/// The declaration of a variable that was checked for this target.
pub fn global(variable: &Function, slots: &[Attributes], target: &Target) -> Global {
    let header = &slots[Slot::Function.position()];
    Global::on_target(&variable.symbol.value, &variable.signature.result, header, target)
        .expect("the checker has laid it out for this target")
}
