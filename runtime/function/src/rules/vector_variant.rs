//! Reads a name of the Vector Function ABI, such as `_ZGVnN4vu_powf(vector_powf)`: an instruction
//! set, `M` or `N` for the mask, the number of lanes, a letter for each parameter, and the names.

use crate::ir::{Declaration, LlvmType};

/// Whether LLVM takes the name for one of a vector form of this function.
pub(super) fn fits(name: &str, declaration: &Declaration) -> Option<()> {
    let rest = name.strip_prefix("_ZGV")?;
    let (set, rest) = rest.split_at_checked(if rest.starts_with("_LLVM_") { 6 } else { 1 })?;
    let (shape, names) = rest.strip_prefix(['M', 'N'])?.split_once('_')?;
    let has_names = match names.split_once('(') {
        Some((scalar, vector)) => !scalar.is_empty() && vector.len() > 1 && vector.ends_with(')'),
        None => !names.is_empty() && set != "_LLVM_",
    };
    let is_scalable = shape.starts_with('x');
    let mut letters = match number(shape) {
        (Some(1..), letters) => letters,
        _ => shape.strip_prefix('x').filter(|_| matches!(set, "r" | "s"))?,
    };
    let mut in_lanes = match declaration.result() {
        LlvmType::Void => alloc::vec![],
        LlvmType::Struct(fields) => fields.iter().collect(),
        result => alloc::vec![result],
    };
    for ty in declaration.parameters() {
        in_lanes.extend(letters.starts_with('v').then_some(ty));
        letters = after_parameter(letters)?;
    }
    // Scalable lanes are counted from the widest type in them.
    let has_lanes = !is_scalable || (!in_lanes.is_empty() && in_lanes.into_iter().all(is_lane));
    let has_parameters = letters.is_empty() && !declaration.parameters().is_empty();
    (has_names && has_lanes && has_parameters).then_some(())
}

/// A parameter is a vector, uniform, or linear with a step; an alignment may follow.
fn after_parameter(letters: &str) -> Option<&str> {
    let rest = match letters.strip_prefix(['l', 'L', 'R', 'U']) {
        None => letters.strip_prefix(['v', 'u'])?,
        Some(step) => match step.strip_prefix('s').map(number) {
            Some((position, rest)) => position.map(|_| rest)?,
            None => number(step.strip_prefix('n').unwrap_or(step)).1,
        },
    };
    match rest.strip_prefix('a').map(number) {
        Some((bytes, rest)) => bytes?.is_power_of_two().then_some(rest),
        None => Some(rest),
    }
}

fn number(text: &str) -> (Option<u32>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (digits.parse().ok(), rest)
}

fn is_lane(ty: &LlvmType) -> bool {
    use LlvmType::{BFloat, Double, Float, Half, Integer, Pointer};
    matches!(ty, Integer(8 | 16 | 32 | 64) | Half | BFloat | Float | Double | Pointer(_))
}
