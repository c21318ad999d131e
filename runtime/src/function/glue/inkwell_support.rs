//! What `inkwell_glue!` decides without inkwell.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::invalid;
use crate::function::kind::Role;
use crate::function::{
    Attribute, Declaration, Error, Kind, Profiles, Runtime, Slot, Target, Type, Value, rules,
};

/// What a function in a module is to get.
pub struct Change {
    /// The whole header, and the attributes that are new or have a new value.
    added: Declaration,
    /// Whether the function has all of it, but perhaps for `dso_local`.
    pub is_present: bool,
    pub is_dso_local: bool,
}

impl Change {
    fn between(old: &Declaration, new: &Declaration) -> Result<Self, Error> {
        // Under an intrinsic's name, LLVM's parser would put in attributes of its own.
        let (parameters, result) = (new.parameters().to_vec(), new.result().clone());
        let mut added = Declaration::new("f", parameters, result, new.is_variadic());
        let mut is_present = true;
        for (slot, attributes) in new.slots() {
            for attribute in attributes.iter().filter(|each| !is_default(each)) {
                if matches!(attribute.kind, Kind::AddrSpace | Kind::Partition) {
                    return Err(new.invalid(slot, format!("LLVM's C API cannot set `{attribute}`")));
                }
                let is_new = old.attributes(slot).find(attribute.key()) != Some(attribute);
                is_present &= !is_new || attribute.kind == Kind::DsoLocal;
                // Setting the others again would turn `byval(%name)` into `byval({ … })`.
                if is_new || is_header(slot, attribute.kind) {
                    added.slots[slot.position()].set(attribute.clone());
                }
            }
        }
        let is_dso_local = added.attributes(Slot::Function).has(Kind::DsoLocal);
        Ok(Self { added, is_present, is_dso_local })
    }

    /// For LLVM's parser. Some versions of inkwell want the final NUL, and LLVM skips it.
    pub fn text(&self) -> String {
        format!("{}\n\0", self.added)
    }
}

fn is_header(slot: Slot, kind: Kind) -> bool {
    kind.row().role == Role::Header || (slot, kind) == (Slot::Function, Kind::Align)
}

/// Whether it says what LLVM assumes, and so never prints.
fn is_default(attribute: &Attribute) -> bool {
    matches!(
        (attribute.kind, &attribute.value),
        (_, Value::Keyword("external" | "default" | "dso_preemptable") | Value::Convention(0))
            | (Kind::AddrSpace, Value::Integer(0))
    )
}

/// For a function that the module lacks.
pub fn declare<R: Runtime>(
    function: R,
    profiles: Profiles,
    target: &Target,
) -> Result<Change, Error> {
    let declaration = function.declaration(profiles, target)?;
    Change::between(&declaration.bare(), &declaration)
}

/// For a declaration in the module. `copy` is a module with a copy of it, which lacks `dso_local`.
/// `print` gives the function itself, at the cost of a walk over its whole module.
pub fn append<R: Runtime>(
    function: R,
    profiles: Profiles,
    target: &Target,
    copy: &str,
    print: impl FnOnce() -> String,
) -> Result<Change, Error> {
    let mut old: Declaration = copy.parse()?;
    let header = function.attributes(Slot::Function, profiles);
    let is_excluded = header.iter().any(|each| match each.value {
        Value::Keyword("dllimport") => !old.attributes(Slot::Function).has(Kind::DllStorage),
        Value::Keyword("dso_preemptable") => true,
        _ => false,
    });
    if is_excluded && print().split('@').next().is_some_and(|head| head.contains(" dso_local ")) {
        old.slots[Slot::Function.position()].set("dso_local".parse()?);
    }
    let mut new = old.clone();
    function.append(&mut new, profiles, target)?;
    // Reading has upgraded the spellings of an older LLVM.
    rules::weaken(&mut old, target.llvm()).map_err(|fault| fault.into_error(&new))?;
    Change::between(&old, &new)
}

/// A body speaks for itself, but it must fit the table and the project's rules. `copy` is as for `append`.
pub fn check_definition<R: Runtime>(
    function: R,
    profiles: Profiles,
    target: &Target,
    copy: &str,
) -> Result<(), Error> {
    let table = R::TABLE.on_target(function.index(), profiles, target)?;
    rules::check_definition(&copy.parse()?, &table, &R::TABLE.conflicts(), target)
}

/// Requires an argument for each parameter, and more only in place of `...`.
pub fn check_count<R: Runtime>(function: R, fixed: usize, rest: usize) -> Result<(), Error> {
    let signature = function.signature();
    let expected = signature.parameters.len();
    let noun = if expected == 1 { "argument" } else { "arguments" };
    let reason = if fixed > expected && signature.is_variadic {
        format!("it takes {expected} fixed {noun}; give the others to `call_variadic` as `rest`")
    } else if fixed != expected {
        format!("it takes {expected} {noun}, but the call has {fixed}")
    } else if rest > 0 && !signature.is_variadic {
        "it is not variadic".into()
    } else {
        return Ok(());
    };
    Err(invalid(function.name(), Slot::Function, reason))
}

pub fn mismatch(symbol: &str, index: usize, expected: &str, found: &str) -> Error {
    let reason = format!("the argument is `{found}`, but should be `{expected}`");
    invalid(symbol, Slot::Parameter(index), reason)
}

/// The position and the extension of each variadic argument that needs one. `rest` has the type
/// that the caller names and the type of the value.
pub fn extensions<'a>(
    symbol: &str,
    target: &Target,
    fixed: usize,
    rest: impl Iterator<Item = (&'a Type, String)>,
) -> Result<Vec<(u32, Kind)>, Error> {
    let mut extensions = Vec::new();
    for (index, (ty, found)) in (fixed..).zip(rest) {
        let slot = Slot::Parameter(index);
        let promoted = match ty {
            Type::Bool | Type::I8 | Type::U8 | Type::I16 | Type::U16 => Some(Type::I32),
            Type::F32 => Some(Type::F64),
            _ => None,
        };
        if let Some(promoted) = promoted {
            let reason = format!("C passes a variadic `{ty}` as `{promoted}`; convert it first");
            return Err(invalid(symbol, slot, reason));
        }
        let expected = ty.to_llvm(target.pointer_bits()).to_string();
        // A named struct's text does not compare with its body.
        let is_named = matches!(ty, Type::Llvm(_)) && found.contains('%');
        if expected != found && !is_named {
            return Err(mismatch(symbol, index, &expected, &found));
        }
        extensions.extend(target.extension(ty, slot).map(|kind| (index as u32, kind)));
    }
    Ok(extensions)
}

/// Those attributes of a parameter or a result that a call must repeat.
pub fn on_call<T>(find: impl Fn(Kind) -> Option<T>) -> Vec<T> {
    // Beside these, `align` is a part of the ABI.
    let is_in_memory = find(Kind::ByVal).is_some() || find(Kind::ByRef).is_some();
    let is_needed = |kind: &Kind| kind.is_abi() || (*kind == Kind::Align && is_in_memory);
    Kind::ALL.iter().copied().filter(is_needed).filter_map(find).collect()
}
