//! What `inkwell_glue!` decides without inkwell.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ptr::null_mut;

use super::{invalid, wrong_argument, wrong_count};
use crate::declare::Calls;
use crate::ir::{
    Attribute, Declaration, Error, Global, Keyword, Kind, LlvmType, Passing, Role, Signature, Slot,
    Type, Value,
};
use crate::rules;
use crate::table::{Profiles, Runtime, Variable, View};
use crate::targets::Target;

/// What a function in a module is to get.
pub struct Change {
    /// The whole header, and the attributes that are new or have a new value.
    added: Declaration,
    /// Whether the function has all of it, but perhaps for `dso_local`.
    pub is_present: bool,
    pub locality: Locality,
}

/// What a table says about `dso_local`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Locality {
    Any,
    Local,
    Preemptable,
}

impl Locality {
    pub fn of(attribute: Option<&Attribute>) -> Self {
        match attribute.map(Attribute::value) {
            None => Self::Any,
            Some(Value::Keyword(Keyword::DsoLocal)) => Self::Local,
            Some(_) => Self::Preemptable,
        }
    }
}

impl Change {
    fn between(old: &Declaration, new: &Declaration) -> Result<Self, Error> {
        // Under an intrinsic's name, LLVM's parser would put in attributes of its own.
        let (parameters, result) = (new.parameters().to_vec(), new.result().clone());
        let mut added = Declaration::new("f", parameters, result, new.is_variadic());
        let mut is_present = true;
        for (slot, attributes) in new.slots() {
            for attribute in attributes.iter().filter(|each| !is_default(each)) {
                if matches!(attribute.kind, Kind::AddrSpace | Kind::Partition | Kind::PrefAlign) {
                    return Err(invalid(
                        new.symbol(),
                        slot,
                        format!("LLVM's C API cannot set `{attribute}`"),
                    ));
                }
                let is_new = old.attributes(slot).find(attribute.key()) != Some(attribute);
                is_present &= !is_new || attribute.kind == Kind::DsoLocal;
                // Setting the others again would turn `byval(%name)` into `byval({ … })`.
                if is_new || is_header(slot, attribute.kind) {
                    added.slots[slot.position()].set(attribute.clone());
                }
            }
        }
        let locality = Locality::of(new.attributes(Slot::Function).get(Kind::DsoLocal));
        Ok(Self { added, is_present, locality })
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
        (
            _,
            Value::Keyword(Keyword::External | Keyword::Default | Keyword::DsoPreemptable)
                | Value::Convention(0)
        ) | (Kind::AddrSpace, Value::Integer(0))
    )
}

/// The symbol of the row that is present.
pub fn symbol<R: Runtime>(
    function: R,
    profiles: Profiles,
    target: &Target,
) -> Result<Cow<'static, str>, Error> {
    Ok(View::new(profiles, target.clone()).function(function)?.name())
}

/// The type of the row that is present.
pub fn variable_type<V: Variable>(
    variable: V,
    profiles: Profiles,
    target: &Target,
) -> Result<Type, Error> {
    Ok(View::new(profiles, target.clone()).variable(variable)?.ty())
}

/// What a module's variable is to become. `copy` is a module with a copy of it.
pub fn append_variable(
    table: &Global,
    copy: &str,
    is_definition: bool,
    target: &Target,
) -> Result<Global, Error> {
    table.appended_to(&copy.parse()?, is_definition, target)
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
    has_uses: bool,
    print: impl FnOnce() -> String,
) -> Result<Change, Error> {
    let mut old: Declaration = copy.parse()?;
    let view = View::new(profiles, target.clone());
    let row = view.function(function)?;
    let header = row.attributes(Slot::Function);
    let is_excluded = header.iter().any(|each| match each.value {
        Value::Keyword(Keyword::DllImport) => !old.attributes(Slot::Function).has(Kind::DllStorage),
        Value::Keyword(Keyword::DsoPreemptable) => true,
        _ => false,
    });
    if is_excluded && print().split('@').next().is_some_and(|head| head.contains(" dso_local ")) {
        old.slots[Slot::Function.position()].set("dso_local".parse()?);
    }
    let mut new = old.clone();
    row.append_with(&mut new, if has_uses { Calls::Unseen } else { Calls::None })?;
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
    View::new(profiles, target.clone()).function(function)?.check_definition(&copy.parse()?)
}

/// How the values of a function's calls travel.
pub struct Plan {
    pub symbol: Cow<'static, str>,
    pub result: Passing,
    pub parameters: Vec<Passing>,
    /// Whether each value travels as it is.
    pub is_direct: bool,
    signature: Signature,
}

impl Plan {
    pub fn new<R: Runtime>(
        function: R,
        profiles: Profiles,
        target: &Target,
    ) -> Result<Self, Error> {
        let view = View::new(profiles, target.clone());
        let row = view.function(function)?;
        let signature = row.signature();
        let is_beyond = |ty: &Type| {
            use LlvmType::{Label, Metadata, Target, Token, X86Amx};
            matches!(ty, Type::Llvm(Label | Metadata | Target(_) | Token | X86Amx))
        };
        if let Some((slot, ty)) = signature.types().find(|(_, ty)| is_beyond(ty)) {
            let reason = format!("inkwell has no `BasicValueEnum` for `{ty}`");
            return Err(invalid(&row.name(), slot, reason));
        }
        let needs_rule = signature.types().any(|(_, ty)| ty.needs_rule());
        let lowered = needs_rule.then(|| function.declaration(profiles, target)).transpose()?;
        let passing = |slot| {
            lowered.as_ref().and_then(|each| each.passing(slot)).unwrap_or(Passing::Direct(slot))
        };
        Ok(Self {
            symbol: row.name(),
            result: passing(Slot::Result),
            parameters: (0..signature.parameters.len()).map(Slot::Parameter).map(passing).collect(),
            is_direct: !needs_rule,
            signature,
        })
    }

    pub fn is_aggregate(&self, parameter: usize) -> bool {
        self.signature.parameters[parameter].is_composite()
    }

    /// Requires an argument for each parameter, and more only in place of `...`.
    pub fn check_count(&self, fixed: usize, rest: usize) -> Result<(), Error> {
        let (expected, is_variadic) = (self.parameters.len(), self.signature.is_variadic);
        let noun = if expected == 1 { "argument" } else { "arguments" };
        let reason = if fixed > expected && is_variadic {
            format!(
                "it takes {expected} fixed {noun}; give the others to `call_variadic` as `rest`"
            )
        } else if fixed != expected {
            return Err(wrong_count(&self.symbol, expected, fixed));
        } else if rest > 0 && !is_variadic {
            "it is not variadic".into()
        } else {
            return Ok(());
        };
        Err(invalid(&self.symbol, Slot::Function, reason))
    }

    /// Under LLVM's default layout, the optimiser would put a struct's fields at other offsets.
    pub fn check_layout(&self, is_unset: impl FnOnce() -> bool) -> Result<(), Error> {
        match self.signature.types().find(|(_, ty)| ty.is_composite()) {
            Some((slot, ty)) if is_unset() => Err(invalid(
                &self.symbol,
                slot,
                format!("to pass `{ty}`, set the module's data layout first"),
            )),
            _ => Ok(()),
        }
    }

    /// For a caller who gets only the instruction, and would take its value for the result.
    pub fn require_direct_result(&self) -> Result<(), Error> {
        let unpacked = |_| {
            let reason =
                format!("`{}` must be unpacked, which `call_value` does", self.signature.result);
            Err(invalid(&self.symbol, Slot::Result, reason))
        };
        self.result.buffer().map_or(Ok(()), unpacked)
    }

    /// Finds the extension of each variadic argument. `rest` has the type that the caller names and
    /// the type of the value.
    pub fn extensions<'a>(
        &self,
        target: &Target,
        convention: u32,
        rest: impl Iterator<Item = (&'a Type, String)>,
    ) -> Result<Vec<Option<Kind>>, Error> {
        let mut extensions = Vec::new();
        for (index, (ty, found)) in (self.parameters.len()..).zip(rest) {
            let slot = Slot::Parameter(index);
            let promoted = match ty {
                Type::Bool | Type::CChar | Type::I8 | Type::U8 | Type::I16 | Type::U16 => {
                    Some(Type::I32)
                }
                Type::F32 => Some(Type::F64),
                _ => None,
            };
            if let Some(promoted) = promoted {
                let reason =
                    format!("C passes a variadic `{ty}` as `{promoted}`; convert it first");
                return Err(invalid(&self.symbol, slot, reason));
            }
            if ty.needs_rule() || matches!(ty, Type::Array(..)) {
                let reason = format!("attrgen has no rule for passing `{ty}` in place of `...`");
                return Err(invalid(&self.symbol, slot, reason));
            }
            let expected = ty.llvm_type(target)?.to_string();
            // A named struct's text does not compare with its body.
            let is_named = matches!(ty, Type::Llvm(_) | Type::Deferred(_)) && found.contains('%');
            if expected != found && !is_named {
                return Err(mismatch(&self.symbol, index, &expected, &found));
            }
            extensions.push(target.extension_under(convention, ty, slot));
        }
        Ok(extensions)
    }
}

pub fn mismatch(symbol: &str, index: usize, expected: &str, found: &str) -> Error {
    wrong_argument(symbol, index, &expected, &found)
}

/// Those attributes of a parameter or a result that a call must repeat.
pub fn on_call<T>(find: impl Fn(Kind) -> Option<T>) -> Vec<T> {
    // Beside these, `align` is a part of the ABI.
    let is_in_memory = find(Kind::ByVal).is_some() || find(Kind::ByRef).is_some();
    let is_needed = |kind: &Kind| kind.is_abi() || (*kind == Kind::Align && is_in_memory);
    Kind::ALL.iter().copied().filter(is_needed).filter_map(find).collect()
}

/// Room for a list of pointers for LLVM's C API. A short one needs no allocation.
pub struct Room<T> {
    short: [*mut T; 16],
    long: Vec<*mut T>,
}

impl<T> Room<T> {
    #[inline]
    pub fn list(&mut self, count: usize) -> &mut [*mut T] {
        self.short.get_mut(..count).unwrap_or_else(|| {
            self.long.resize(count, null_mut());
            &mut self.long
        })
    }
}

impl<T> Default for Room<T> {
    fn default() -> Self {
        Self { short: [null_mut(); 16], long: Vec::new() }
    }
}
