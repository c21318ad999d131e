//! Declares functions and variables in a module.

use alloc::format;

use super::backend::{Clash, Convention, Module};
use super::lower::{Lowered, cannot, view};
use super::scalar::Lane;
use crate::ir::{Attribute, Error, Global, Keyword, Kind, Slot, Value};
use crate::table::{Profiles, Variable};
use crate::targets::Arch;

/// Declares a function, unless the module has it already.
///
/// # Errors
///
/// If the module has the symbol with another signature or as data, or lacks a flag for it.
pub fn declare<M: Module>(
    module: &mut M,
    function: &Lowered,
    linkage: M::Linkage,
) -> Result<M::Function, Error> {
    function.check_flags(module)?;
    let symbol = &function.symbol;
    module.declare_function(symbol, linkage, &function.signature()).map_err(|clash| match clash {
        Clash::Signature { existing, expected } => Error::Signature {
            existing: format!("{symbol}{existing}"),
            expected: format!("{symbol}{expected}"),
        },
        Clash::Other(reason) => Error::invalid(symbol, Slot::Function, reason),
    })
}

impl Lowered {
    /// Without its flag, Cranelift would panic when it compiles a call.
    pub(super) fn check_flags(&self, module: &impl Module) -> Result<(), Error> {
        if self.target.platform.arch != Arch::X86_64 || module.has_llvm_extensions() {
            return Ok(());
        }
        let operands = self.result.iter().chain(&self.parameters).flat_map(|way| &way.operands);
        let needy =
            operands.filter(|each| each.ty.lanes == 1).find_map(|each| match each.ty.lane {
                Lane::I128 => Some("i128"),
                Lane::F16 if self.convention == Convention::Windows => Some("f16"),
                _ => None,
            });
        needy.map_or(Ok(()), |ty| {
            let reason =
                format!("on x86-64, `{ty}` needs Cranelift's flag `enable_llvm_abi_extensions`");
            Err(Error::invalid(&self.symbol, Slot::Function, reason))
        })
    }
}

/// Imports a variable, unless the module has it already.
///
/// # Errors
///
/// If Cranelift cannot express it, or the module has the symbol as a function or differs on
/// `thread_local`.
pub fn import_variable<M: Module, V: Variable>(
    module: &mut M,
    variable: V,
    profiles: Profiles,
) -> Result<M::Variable, Error> {
    let global = view(&module.triple(), profiles)?.variable(variable)?.declaration()?;
    import_global(module, &global)
}

pub(super) fn import_global<M: Module>(
    module: &mut M,
    global: &Global,
) -> Result<M::Variable, Error> {
    let (symbol, is_thread_local) = (global.symbol(), global.is_thread_local());
    let refuse = |reason: &str| Error::invalid(symbol, Slot::Function, reason);
    if let Some(attribute) = global.attributes().iter().find(|each| is_beyond(each)) {
        return Err(cannot(symbol, Slot::Function, &format_args!("`{attribute}`")));
    }
    if global.ty().layout().is_none() {
        return Err(cannot(symbol, Slot::Function, &format_args!("the type `{}`", global.ty())));
    }
    // Cranelift would panic at each of these.
    if module.is_thread_local(symbol) == Some(!is_thread_local) {
        return Err(refuse("the module and the table differ on `thread_local`"));
    }
    if is_thread_local && !module.has_tls_model() {
        return Err(refuse("`thread_local` needs Cranelift's flag `tls_model`, and no JIT has it"));
    }
    let imported = module.import_variable(symbol, !global.is_constant(), is_thread_local);
    imported.map_err(|reason| refuse(&reason))
}

fn is_beyond(attribute: &Attribute) -> bool {
    matches!(
        (attribute.kind, &attribute.value),
        (Kind::AddrSpace, Value::Integer(1..))
            | (_, Value::Keyword(Keyword::ExternWeak | Keyword::DllImport))
    )
}
