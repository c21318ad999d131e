//! The string attributes whose values LLVM's verifier looks at.

use alloc::format;
use alloc::vec::Vec;

use super::{Fault, Rule};
use crate::function::{Attribute, Attributes, Kind, Slot, Value};

const BOOLEAN: &[&str] = &["", "true", "false"];

/// Keys that are checked on every slot.
const BOOLEANS: &[&str] = &[
    "allow_direct_access_in_hot_patch_function",
    "less-precise-fpmad",
    "loader-replaceable",
    "marked_for_windows_hot_patching",
    "no-infs-fp-math",
    "no-inline-line-tables",
    "no-jump-tables",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "profile-sample-accurate",
    "use-sample-profile",
];

const CHOICES: &[(&str, &[&str])] = &[
    ("branch-protection-pauth-lr", BOOLEAN),
    ("branch-target-enforcement", BOOLEAN),
    ("guarded-control-stack", BOOLEAN),
    ("frame-pointer", &["all", "non-leaf", "non-leaf-no-reserve", "none", "reserved"]),
    ("sign-return-address", &["all", "non-leaf", "none"]),
    ("sign-return-address-key", &["a_key", "b_key"]),
];

const NUMBERS: &[&str] =
    &["patchable-function-entry", "patchable-function-prefix", "warn-stack-size"];

const DENORMAL_KEYS: &[&str] = &["denormal-fp-math", "denormal-fp-math-f32"];
const DENORMAL_MODES: &[&str] = &["", "ieee", "preserve-sign", "positive-zero", "dynamic"];

/// A function has at most one key of each of these sets.
const EXCLUSIVE: &[&[&str]] = &[
    &["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"],
    &[
        "aarch64_new_za",
        "aarch64_in_za",
        "aarch64_inout_za",
        "aarch64_out_za",
        "aarch64_preserves_za",
        "aarch64_za_state_agnostic",
    ],
    &[
        "aarch64_new_zt0",
        "aarch64_in_zt0",
        "aarch64_inout_zt0",
        "aarch64_out_zt0",
        "aarch64_preserves_zt0",
        "aarch64_za_state_agnostic",
    ],
];

pub(super) fn verify(slot: Slot, attributes: &Attributes, faults: &mut Vec<Fault>) {
    for attribute in attributes {
        let Value::String(key, value) = &attribute.value else {
            continue;
        };
        if let Some(wanted) = unmet(slot, key, value, attributes) {
            let message = format!("`{attribute}` needs {wanted}");
            faults.push(Fault::new(Rule::Value, slot, attribute, message));
        }
    }
    for keys in EXCLUSIVE.iter().filter(|_| slot == Slot::Function) {
        let found: Vec<&Attribute> =
            keys.iter().filter_map(|key| attributes.find((Kind::String, key))).collect();
        if let [first, second, ..] = found[..] {
            faults.push(Fault::between(Rule::Pair, (slot, second), (slot, first)));
        }
    }
}

fn unmet(slot: Slot, key: &str, value: &str, all: &Attributes) -> Option<alloc::string::String> {
    let one_of = |choices: &[&str], value: &str| {
        (!choices.contains(&value)).then(|| format!("one of the values {choices:?}"))
    };
    if BOOLEANS.contains(&key) {
        one_of(BOOLEAN, value)
    } else if slot != Slot::Function {
        None
    } else if key == "sign-return-address-key" && all.string("sign-return-address").is_none() {
        Some("`\"sign-return-address\"` too".into())
    } else if NUMBERS.contains(&key) {
        (value.starts_with('+') || value.parse::<u32>().is_err()).then(|| "a number".into())
    } else if DENORMAL_KEYS.contains(&key) {
        value.splitn(2, ',').find_map(|mode| one_of(DENORMAL_MODES, mode))
    } else {
        CHOICES.iter().find(|row| row.0 == key).and_then(|row| one_of(row.1, value))
    }
}
