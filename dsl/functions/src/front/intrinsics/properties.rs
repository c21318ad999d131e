//! Turns the properties of an intrinsic into the attributes that LLVM gives its declaration.

use attrgen_runtime_function::{Attribute, LlvmType, Slot};
use attrgen_tablegen::records::Record;

use super::overloads::element;

/// Each property of the function that is one attribute.
const FUNCTION: &[(&str, &str)] = &[
    ("IntrCold", "cold"),
    ("IntrConvergent", "convergent"),
    ("IntrNoCallback", "nocallback"),
    ("IntrNoCreateUndefOrPoison", "nocreateundeforpoison"),
    ("IntrNoDuplicate", "noduplicate"),
    ("IntrNoFree", "nofree"),
    ("IntrNoMerge", "nomerge"),
    ("IntrNoReturn", "noreturn"),
    ("IntrNoSync", "nosync"),
    ("IntrSpeculatable", "speculatable"),
    ("IntrStrictFP", "strictfp"),
    ("IntrWillReturn", "willreturn"),
];

/// Each class of property that is one attribute of a slot, and the field that holds its value.
const SLOT: &[(&str, &str, Option<&str>)] = &[
    ("Align", "align", Some("Align")),
    ("Dereferenceable", "dereferenceable", Some("Bytes")),
    ("ImmArg", "immarg", None),
    ("NoAlias", "noalias", None),
    ("NoCapture", "captures(none)", None),
    ("NoUndef", "noundef", None),
    ("NonNull", "nonnull", None),
    ("ReadNone", "readnone", None),
    ("ReadOnly", "readonly", None),
    ("Returned", "returned", None),
    ("WriteOnly", "writeonly", None),
];

/// The records that stand for parts of memory, and their names in `memory(…)`. The first part is
/// all that has no name.
const LOCATIONS: [(&str, &str); 5] = [
    ("", ""),
    ("ArgMem", "argmem: "),
    ("InaccessibleMem", "inaccessiblemem: "),
    ("TargetMem0", "target_mem0: "),
    ("TargetMem1", "target_mem1: "),
];

/// The attributes of an intrinsic with these properties, but for [`range`]. A property that is not
/// known here adds nothing, which is safe because LLVM puts its own attributes on whatever is named
/// like an intrinsic.
pub(super) fn attributes(properties: &[Record<'_>]) -> Vec<(Slot, Attribute)> {
    let has = |name: &str| properties.iter().any(|property| property.name() == name);
    let mut texts: Vec<(Slot, String)> = Vec::new();
    for &(property, attribute) in FUNCTION {
        // `IntrWillReturn` is a default, so it also stands beside its opposite.
        if has(property) && !(property == "IntrWillReturn" && has("IntrNoReturn")) {
            texts.push((Slot::Function, attribute.to_owned()));
        }
    }
    texts.extend((!has("Throws")).then(|| (Slot::Function, "nounwind".to_owned())));
    texts.extend(memory(properties, has("IntrHasSideEffects")).map(|text| (Slot::Function, text)));
    texts.extend(properties.iter().filter_map(|&property| on_slot(property)));
    texts.into_iter().filter_map(|(slot, text)| Some((slot, text.parse().ok()?))).collect()
}

/// The attribute of a `Range`, which spells the type of its slot. `type_of` gives that, unless it
/// depends on the target.
pub(super) fn range(
    property: Record<'_>,
    type_of: &dyn Fn(Slot) -> Option<LlvmType>,
) -> Option<(Slot, Attribute)> {
    let slot = slot_of(property)?;
    let (ty, lower, upper) =
        (type_of(slot)?, property.int("Lower").ok()?, property.int("Upper").ok()?);
    Some((slot, format!("range({} {lower}, {upper})", element(&ty).unwrap_or(&ty)).parse().ok()?))
}

fn slot_of(property: Record<'_>) -> Option<Slot> {
    let number = usize::try_from(property.get("ArgNo")?.as_int()?).ok()?;
    Some(number.checked_sub(1).map_or(Slot::Result, Slot::Parameter))
}

fn on_slot(property: Record<'_>) -> Option<(Slot, String)> {
    let slot = slot_of(property)?;
    match *SLOT.iter().find(|row| property.is_a(row.0))? {
        (_, attribute, Some(field)) => {
            Some((slot, format!("{attribute}({})", property.int(field).ok()?)))
        }
        (_, attribute, None) => Some((slot, attribute.to_owned())),
    }
}

/// Each property takes some access away. None if all is left.
fn memory(properties: &[Record<'_>], has_side_effects: bool) -> Option<String> {
    const READ: usize = 1;
    const WRITE: usize = 2;
    const ALL: usize = READ | WRITE;
    let mut accesses = [ALL; LOCATIONS.len()];
    for &property in properties {
        let is_listed = |location: &str| {
            property.records("MemLoc").is_ok_and(|all| all.iter().any(|it| it.name() == location))
        };
        for (access, (location, _)) in accesses.iter_mut().zip(LOCATIONS) {
            *access &= match (property.name(), location) {
                ("IntrArgMemOnly" | "IntrInaccessibleMemOrArgMemOnly", "ArgMem") => ALL,
                (
                    "IntrInaccessibleMemOnly" | "IntrInaccessibleMemOrArgMemOnly",
                    "InaccessibleMem",
                ) => ALL,
                ("IntrNoMem" | "IntrArgMemOnly", _) => 0,
                ("IntrInaccessibleMemOnly" | "IntrInaccessibleMemOrArgMemOnly", _) => 0,
                ("IntrReadMem", _) => READ,
                ("IntrWriteMem", _) => WRITE,
                _ if property.is_a("IntrRead") && !is_listed(location) => WRITE,
                _ if property.is_a("IntrWrite") && !is_listed(location) => READ,
                _ => ALL,
            };
        }
    }
    // LLVM has no attribute for an effect outside of memory, and takes it for an effect on all of
    // it.
    if accesses == [ALL; LOCATIONS.len()] || has_side_effects && accesses == [0; LOCATIONS.len()] {
        return None;
    }
    let spell = |(access, (_, name)): (usize, (&str, &str))| {
        format!("{name}{}", ["none", "read", "write", "readwrite"][access])
    };
    let parts: Vec<String> = accesses.into_iter().zip(LOCATIONS).map(spell).collect();
    Some(format!("memory({})", parts.join(", ")))
}
