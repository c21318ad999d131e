//! How a function treats denormals: two string attributes up to LLVM 22, and then `denormal_fpenv`.

use alloc::format;

use crate::ir::{Attribute, Attributes, Fault, Kind, Rule, Slot, Value};

/// The modes for all types, and those for `float`.
pub(super) const KEYS: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];
/// In the order of their numbers in `denormal_fpenv`.
pub(super) const MODES: &[&str] = &["ieee", "preserve-sign", "positive-zero", "dynamic"];

/// The fault of a function that has both spellings, with different meanings.
pub(super) fn disagreement(function: &Attributes) -> Option<Fault> {
    let new = function.get(Kind::DenormalFpEnv)?;
    let old = function.iter().find(|each| is_string(each))?;
    (new.value != Value::Denormals(of_strings(function)?))
        .then(|| Fault::between(Rule::Pair, (Slot::Function, new), (Slot::Function, old)))
}

fn is_string(attribute: &Attribute) -> bool {
    attribute.kind == Kind::String && KEYS.contains(&attribute.key().1)
}

/// The value of `denormal_fpenv` that says what a function's strings do, if it has any.
fn of_strings(function: &Attributes) -> Option<u8> {
    let pair = |key: &str| {
        let value = function.string(key)?;
        let (output, input) = value.split_once(',').unwrap_or((value, ""));
        let mode = |name: &str| MODES.iter().position(|each| *each == name);
        let output = mode(output).unwrap_or(0);
        Some((output | mode(input).unwrap_or(output) << 2) as u8)
    };
    let [all, float] = KEYS.map(pair);
    Some(all.unwrap_or(0) | float.or(all)? << 4)
}

/// Says how a function treats denormals in the one way that a version heeds. LLVM 23 would take the
/// strings in silence, and ignore them.
pub fn respell(function: &mut Attributes, llvm: u32) {
    let kind = Kind::DenormalFpEnv;
    if llvm >= kind.row().since {
        let Some(bits) = of_strings(function) else { return };
        function.retain(|each| !is_string(each));
        function.set(Attribute { kind, value: Value::Denormals(bits) });
    } else if let Some(&Value::Denormals(bits)) = function.get(kind).map(Attribute::value) {
        function.remove(kind);
        // Strings that stand beside it say the same already.
        if of_strings(function).is_some() {
            return;
        }
        let mode = |shift: u8| MODES[usize::from(bits >> shift & 3)];
        let pair =
            |key, shift| Attribute::string(key, format!("{},{}", mode(shift), mode(shift + 2)));
        function.set(pair(KEYS[0], 0));
        if bits >> 4 != bits & 15 {
            function.set(pair(KEYS[1], 4));
        }
    }
}
