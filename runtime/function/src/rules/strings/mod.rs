//! The string attributes whose values LLVM's verifier looks at.

pub(crate) mod denormals;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::vector_variant;
use crate::ir::{Attribute, Attributes, Declaration, Fault, Kind, LlvmType, Rule, Slot, Value};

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

const MODULAR_FORMAT: &str = "modular-format";
const ZEROED_VARIANT: &str = "alloc-variant-zeroed";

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

pub(super) fn verify(declaration: &Declaration, slot: Slot, faults: &mut Vec<Fault>) {
    let attributes = declaration.attributes(slot);
    for attribute in attributes {
        let Value::String(key, value) = &attribute.value else {
            continue;
        };
        if let Some(wanted) = unmet(declaration, slot, key, value) {
            let message = format!("`{attribute}` needs {wanted}");
            faults.push(Fault::new(Rule::Value, slot, attribute, message));
        }
    }
    faults.extend(denormals::disagreement(attributes));
    for keys in EXCLUSIVE.iter().filter(|_| slot == Slot::Function) {
        let found: Vec<&Attribute> =
            keys.iter().filter_map(|key| attributes.find((Kind::String, key))).collect();
        if let [first, second, ..] = found[..] {
            faults.push(Fault::between(Rule::Pair, (slot, second), (slot, first)));
        }
    }
}

fn unmet(declaration: &Declaration, slot: Slot, key: &str, value: &str) -> Option<String> {
    let one_of = |choices: &[&str], value: &str| {
        (!choices.contains(&value)).then(|| format!("one of the values {choices:?}"))
    };
    let need = match key {
        _ if BOOLEANS.contains(&key) => return one_of(BOOLEAN, value),
        _ if slot != Slot::Function => return None,
        "aarch64_zt0_undef" => "a call to stand on",
        ZEROED_VARIANT | "patchable-function-entry-section" if value.is_empty() => "a name",
        _ if denormals::KEYS.contains(&key) => {
            let mut modes = value.splitn(2, ',').filter(|mode| !mode.is_empty());
            return modes.find_map(|mode| one_of(denormals::MODES, mode));
        }
        MODULAR_FORMAT => unmet_by_format(value, declaration)?,
        "patchable-function-entry" | "patchable-function-prefix" | "warn-stack-size"
            if number(value).is_none() =>
        {
            "a number"
        }
        "sign-return-address-key"
            if declaration.attributes(slot).string("sign-return-address").is_none() =>
        {
            "`\"sign-return-address\"` too"
        }
        "target-features"
            if !value.is_empty() && !value.split(',').all(|each| each.starts_with(['+', '-'])) =>
        {
            "a `+` or a `-` before each feature"
        }
        "vector-function-abi-variant" if vector_variant::fits(value, declaration).is_none() => {
            "a name of the Vector Function ABI that fits the parameters"
        }
        _ => return CHOICES.iter().find(|row| row.0 == key).and_then(|row| one_of(row.1, value)),
    };
    Some(need.into())
}

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// The parts are the kind of format, its position, that of its first argument, and two names.
fn unmet_by_format(value: &str, declaration: &Declaration) -> Option<&'static str> {
    let [_, _, first_argument, _, _, ..] = value.split(',').collect::<Vec<_>>()[..] else {
        return Some("at least five parts, with commas between them");
    };
    let last = declaration.parameters().len() + usize::from(declaration.is_variadic());
    let is_argument = number(first_argument).is_some_and(|at| (1..=last).contains(&(at as usize)));
    (!is_argument).then_some("an argument's position, counted from 1, as its third part")
}

/// What LLVM asks from version 23 on of a `"modular-format"` that `verify` has passed.
pub(super) fn verify_format(declaration: &Declaration) -> Option<Fault> {
    let function = declaration.attributes(Slot::Function);
    let parts: Vec<&str> = function.string(MODULAR_FORMAT)?.split(',').collect();
    let [_, format, _, implementation, name, ..] = parts[..] else { return None };
    let last = declaration.parameters().len();
    let need = if !number(format).is_some_and(|at| (1..=last).contains(&(at as usize))) {
        "a parameter's position, counted from 1, as its second part"
    } else if implementation.is_empty() || name.is_empty() {
        "names as its fourth and fifth parts"
    } else {
        return None;
    };
    let attribute = function.find((Kind::String, MODULAR_FORMAT))?;
    let message = format!("from LLVM 23 on, `{attribute}` needs {need}");
    Some(Fault::new(Rule::Version, Slot::Function, attribute, message))
}

/// The symbol of the function that allocates as this one does, but gives zeroed memory.
pub fn zeroed_variant(function: &Attributes) -> Option<&str> {
    function.string(ZEROED_VARIANT).filter(|symbol| !symbol.is_empty())
}

/// What LLVM would refuse if a module had both a function and its [`zeroed_variant`].
pub fn verify_variant(
    declaration: &Declaration,
    variant: &Declaration,
    llvm: u32,
) -> Option<Fault> {
    let [own, other] = [declaration, variant].map(|each| each.attributes(Slot::Function));
    let family = own.string("alloc-family");
    let need = match other.get(Kind::AllocKind).map(Attribute::value) {
        _ if family.is_some() && family != other.string("alloc-family") => {
            "the same `\"alloc-family\"`"
        }
        _ if declaration.function_type() != variant.function_type() => "the same types",
        _ if llvm >= 23 && own.convention() != other.convention() => "the same calling convention",
        Some(Value::AllocKind(kind)) if kind.has("zeroed") => return None,
        _ => "`zeroed` in its `allockind`",
    };
    let attribute = own.find((Kind::String, ZEROED_VARIANT))?;
    let message = format!("`{attribute}` needs `{}` to have {need}", variant.symbol());
    Some(Fault::new(Rule::Context, Slot::Function, attribute, message))
}

impl Declaration {
    fn function_type(&self) -> (&LlvmType, &[LlvmType], bool) {
        (self.result(), self.parameters(), self.is_variadic())
    }
}
