//! The strongest promises that a function keeps.

use attrgen_runtime::function::{Access, Attribute, Kind, Location, Memory, Value};

use super::report::Verdict;
use super::rules::{On, Subject};

/// Promises of which a slot needs only one, from the strongest down.
type Family = &'static [&'static str];

const OF_FUNCTION: &[Family] =
    &[&["nofree"], &["nosync"], &["nounwind"], &["noreturn", "willreturn"], &["norecurse"]];
const OF_RESULT: &[Family] = &[&["noalias"], &["nonnull"]];
const OF_PARAMETER: &[Family] = &[
    &["readnone", "readonly", "writeonly"],
    &[
        "captures(none)",
        "captures(address_is_null)",
        "captures(ret: address, provenance)",
        "captures(address)",
    ],
    &["nofree"],
    &["returned"],
];

/// A proved promise, and the others that it stands in place of.
pub(super) struct Earned {
    pub(super) attribute: Attribute,
    family: Family,
}

impl Earned {
    /// Whether it says more than an attribute that its slot has, and nothing against that.
    pub(super) fn adds_to(&self, other: &Attribute) -> bool {
        match (self.attribute.value(), other.value()) {
            _ if *other == self.attribute => false,
            (&Value::Memory(new), &Value::Memory(old)) => new.intersection(old) == new,
            _ if !is_in(self.family, other.kind()) => true,
            _ => ["readnone", "captures(none)"].contains(&&*self.attribute.to_string()),
        }
    }
}

/// What is proved of the function, or of a result or a parameter that is a pointer.
pub(super) fn earned(subject: Subject<'_>, on: On) -> Vec<Earned> {
    let is_proved = |attribute: &Attribute| subject.verdict(on, attribute) == Verdict::Proved;
    let memory = (on == On::Function).then(|| least_memory(&is_proved)).flatten();
    let memory = memory.map(|memory| Earned { attribute: memory.into(), family: &[] });
    let strongest = families(on)
        .iter()
        .filter_map(|&family| Some(Earned { attribute: members(family).find(is_proved)?, family }));
    // If a function never returns, any promise on its result is proved, and useless.
    let is_of_result = |it: &Earned| on == On::Result || it.attribute.kind() == Kind::Returned;
    let returns = subject.can_return();
    memory.into_iter().chain(strongest).filter(|it| returns || !is_of_result(it)).collect()
}

/// A weaker promise than a false one, that holds at least on each path that comes back.
pub(super) fn replacement(subject: Subject<'_>, on: On, broken: &Attribute) -> Option<Attribute> {
    let holds = |attribute: &Attribute| {
        matches!(subject.verdict(on, attribute), Verdict::Proved | Verdict::ProvedOnReturn)
    };
    match (on, broken.value()) {
        (_, &Value::Memory(promised)) => {
            let widened = least_memory(&holds)?.union(promised);
            (widened != Memory::everywhere(Access::ReadWrite)).then(|| widened.into())
        }
        (On::Parameter(_), _) => {
            members(families(on).iter().find(|family| is_in(family, broken.kind()))?).find(holds)
        }
        _ => None,
    }
}

fn families(on: On) -> &'static [Family] {
    match on {
        On::Function => OF_FUNCTION,
        On::Result => OF_RESULT,
        On::Parameter(_) => OF_PARAMETER,
    }
}

fn members(family: Family) -> impl Iterator<Item = Attribute> {
    family.iter().map(|text| text.parse().expect("these are attributes"))
}

fn is_in(family: Family, kind: Kind) -> bool {
    members(family).any(|member| member.kind() == kind)
}

/// The tightest `memory` that holds, unless that allows everything.
fn least_memory(holds: &dyn Fn(&Attribute) -> bool) -> Option<Memory> {
    const ACCESSES: [Access; 4] = [Access::None, Access::Read, Access::Write, Access::ReadWrite];
    let holds = |memory: &Memory| holds(&(*memory).into());
    // Other memory is narrowed first, so that the runtime's own counts as inaccessible.
    let named = [Location::Errno, Location::Inaccessible, Location::Arguments];
    let widened = |other| {
        named.iter().fold(Memory::everywhere(other), |it, &at| it.with(at, Access::ReadWrite))
    };
    let mut memory = ACCESSES.into_iter().map(widened).find(holds)?;
    for location in named {
        // A location is only named where it differs from the rest, and `errno` only to allow more.
        let usual = (location == Location::Errno).then(|| memory.at(Location::Other));
        let choices = usual.into_iter().chain(ACCESSES);
        memory = choices.map(|access| memory.with(location, access)).find(holds)?;
    }
    (memory != Memory::everywhere(Access::ReadWrite)).then_some(memory)
}
