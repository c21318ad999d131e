//! Holds the arguments of a call against what the table's types ask beyond LLVM's.

use attrgen_functions::check::place;
use attrgen_functions::front::ll::{Found, Module};
use attrgen_functions::model::Member;
use attrgen_runtime::function::__compiler::{Side, difference, same_types};
use attrgen_runtime::function::{Declaration, LlvmType, Passing, Signature, Slot, Target, Type};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::source::Span;
use rustc_hash::FxHashMap;

use super::row::Row;
use crate::module::{Argument, Site};

/// A module on its target, and the header of each of its functions.
pub(super) struct Headers<'a> {
    pub(super) module: &'a Module<'a>,
    pub(super) target: &'a Target,
    pub(super) by_symbol: FxHashMap<&'a str, &'a Found>,
}

impl Headers<'_> {
    pub(super) fn site(&self, symbol: &str, diagnostics: &mut Diagnostics) -> Option<Site> {
        let declared = self.module.read(self.by_symbol.get(symbol)?, diagnostics)?;
        Some(Site::new(Side::Definition, self.module.file, declared))
    }

    /// `table` is the row's declaration in the types of the call.
    pub(super) fn check_arguments(
        &self,
        row: &Row<'_>,
        table: &Declaration,
        arguments: &[Argument],
        diagnostics: &mut Diagnostics,
    ) {
        let member = Member::Function(row.function);
        for (slot, ty) in row.function.signature.types() {
            if let (Type::Callback(signature), Some(Passing::Direct(Slot::Parameter(index)))) =
                (ty, table.passing(slot))
                && let Some((symbol, range)) =
                    arguments.get(index).and_then(|it| it.symbol.as_ref())
                && let Some(site) = self.site(symbol, diagnostics)
                && let Some(reason) = self.misfit(&site, signature)
            {
                let message =
                    format!("`{symbol}` is no `{ty}`: {reason} ({})", place(member, slot));
                diagnostics
                    .error(code::MISMATCH, Span::new(site.file, range.clone()), message)
                    .label(site.symbol_span(), "its header")
                    .label(member.span_of(slot), "in the table");
            }
        }
        // An intrinsic is no C function.
        for argument in
            arguments.iter().skip(table.parameters().len()).filter(|_| !row.function.is_intrinsic())
        {
            let promoted = match argument.ty.ty {
                LlvmType::Float => "double",
                LlvmType::Integer(bits) if bits < self.target.pointer_bits().min(32) => "int",
                _ => continue,
            };
            let message = format!(
                "`{}` reads a C `{promoted}` where this call passes `{}` for `...`",
                table.symbol(),
                argument.ty.ty
            );
            diagnostics
                .error(
                    code::MISMATCH,
                    Span::new(self.module.file, argument.ty.range.clone()),
                    message,
                )
                .help("C promotes such an argument; extend it before the call");
        }
    }

    /// Why a function cannot be called through a callback of these types.
    fn misfit(&self, site: &Site, signature: &Signature) -> Option<String> {
        let wanted = signature.declaration(site.header.symbol(), self.target);
        match wanted.and_then(|wanted| same_types(&site.header, &wanted, self.target)) {
            Ok(wanted) => difference(&site.header, &wanted, Side::Definition, self.target)
                .map(|fault| fault.message),
            Err(error) => Some(error.to_string()),
        }
    }
}
