//! The strongest promises that a function is proved to keep.

use attrgen_runtime::function::{Access, Attribute, Location, Memory};

use super::rules::{On, Subject};

/// Each list has promises of which a slot needs only one, from the strongest down.
const OF_FUNCTION: &[&[&str]] =
    &[&["nofree"], &["nosync"], &["nounwind"], &["noreturn", "willreturn"], &["norecurse"]];
const OF_RESULT: &[&[&str]] = &[&["noalias"], &["nonnull"]];
const OF_PARAMETER: &[&[&str]] = &[
    &["readnone", "readonly", "writeonly"],
    &["captures(none)", "captures(address_is_null)", "captures(ret: address, provenance)", "captures(address)"],
    &["nofree"],
    &["returned"],
];

/// A proved promise, and the others that it stands in place of.
pub(super) struct Earned {
    pub(super) attribute: Attribute,
    family: &'static [&'static str],
}

impl Earned {
    /// Whether a slot with this attribute already says something on the same matter.
    pub(super) fn competes_with(&self, other: &Attribute) -> bool {
        other.kind() == self.attribute.kind() || self.family.contains(&other.kind().name())
    }
}

/// What is proved of the function, or of a result or a parameter that is a pointer.
pub(super) fn earned(subject: Subject<'_>, on: On) -> Vec<Earned> {
    let (families, memory) = match on {
        On::Function => (OF_FUNCTION, least_memory(subject)),
        On::Result => (OF_RESULT, None),
        On::Parameter(_) => (OF_PARAMETER, None),
    };
    let strongest = families.iter().filter_map(|&family| {
        let mut each = family.iter().map(|text| text.parse().expect("these are attributes"));
        Some(Earned { attribute: each.find(|it| subject.proves(on, it))?, family })
    });
    let memory = memory.map(|memory| Earned { attribute: memory.into(), family: &[] });
    // Of a function that never returns, all that is said of its result is proved and of no use.
    let is_of_result = |it: &Earned| on == On::Result || it.family == ["returned"];
    let returns = !subject.proves(On::Function, &"noreturn".parse().expect("this is an attribute"));
    memory.into_iter().chain(strongest).filter(|it| returns || !is_of_result(it)).collect()
}

/// The tightest `memory`, unless that allows everything.
fn least_memory(subject: Subject<'_>) -> Option<Memory> {
    const ACCESSES: [Access; 4] = [Access::None, Access::Read, Access::Write, Access::ReadWrite];
    let holds = |memory: &Memory| subject.proves(On::Function, &(*memory).into());
    // Other memory is narrowed first, so that the runtime's own counts as inaccessible.
    let named = [Location::Errno, Location::Inaccessible, Location::Arguments];
    let widened = |other| named.iter().fold(Memory::everywhere(other), |it, &at| it.with(at, Access::ReadWrite));
    let mut memory = ACCESSES.into_iter().map(widened).find(holds)?;
    for location in named {
        // A location is only named where it differs from the rest, and `errno` only to allow more.
        let usual = (location == Location::Errno).then(|| memory.at(Location::Other));
        let choices = usual.into_iter().chain(ACCESSES);
        memory = choices.map(|access| memory.with(location, access)).find(holds)?;
    }
    (memory != Memory::everywhere(Access::ReadWrite)).then_some(memory)
}
