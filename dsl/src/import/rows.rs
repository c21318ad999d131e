//! Makes a row of each exported definition.

use std::collections::BTreeMap;

use attrgen_functions::front::ll::{self, Declared, Found, Module, Names};
use attrgen_functions::model::{Function, Item, Listed, Runtime, Variable};
use attrgen_runtime::function::__compiler::{
    DEFAULT_LLVM, Deviation, Partner, Policy, Prototype, Side, difference, merge, same_types,
};
use attrgen_runtime::function::{
    Attribute, Attributes, Declaration, Global, Kind, Passing, Signature, Slot, Target, Type,
};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::source::Span;

use super::scalars::Reason;
use super::source_types::{Outcome, SourceTypes, Translated};
use crate::module::{Described, Node, Site, exports};

/// Why a row is only for the module's target.
pub(super) struct Bound {
    pub(super) reason: Reason,
    pub(super) span: Span,
}

pub(super) struct Rows<'a> {
    module: &'a Module<'a>,
    target: &'a Target,
    described: Described<'a>,
    types: SourceTypes<'a>,
    names: Names,
}

impl<'a> Rows<'a> {
    pub(super) fn new(module: &'a Module<'a>, target: &'a Target, runtime: &str) -> Self {
        Self {
            module,
            target,
            described: Described::new(module),
            types: SourceTypes::new(target, runtime),
            names: Names::default(),
        }
    }

    /// Gives the symbols of the rows that are bound.
    pub(super) fn add_to(
        mut self,
        runtime: &mut Runtime,
        is_wanted: &dyn Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) -> BTreeMap<String, Bound> {
        let mut bound = BTreeMap::new();
        for export in exports(self.module)
            .into_iter()
            .filter(|it| is_wanted(it.symbol) && is_stable(it.symbol))
        {
            let span = Span::new(self.module.file, export.at..export.at + 1);
            let reason = if export.is_function {
                let Some(mut declared) = self.module.read(export.definition, diagnostics) else {
                    continue;
                };
                export.symbol.clone_into(&mut declared.written.symbol);
                let (function, reason) = self.function(declared, span, export.is_alias);
                runtime.functions.push(function);
                reason
            } else {
                let Some((variable, reason)) =
                    self.variable(export.symbol, export.definition, span, diagnostics)
                else {
                    continue;
                };
                runtime.variables.push(variable);
                reason
            };
            bound.extend(reason.map(|reason| (export.symbol.to_owned(), Bound { reason, span })));
        }
        bound
    }

    /// What debug information says of a symbol.
    fn source_of(&self, symbol: &str, is_alias: bool) -> Result<Node<'a>, Reason> {
        self.described.get(symbol).ok_or_else(|| match is_alias {
            true => {
                "an alias has no debug information; rustc makes none at `-C opt-level=1`".to_owned()
            }
            false => "there is no debug information; compile with `-g`".to_owned(),
        })
    }

    fn function(
        &mut self,
        declared: Declared,
        span: Span,
        is_alias: bool,
    ) -> (Function, Option<Reason>) {
        let source = self.source_of(&declared.written.symbol, is_alias);
        let mut lowered = ll::function(&declared, span, &mut self.names);
        lowered.slots.iter_mut().for_each(keep_what_calls_need);
        let site = Site::new(Side::Definition, self.module.file, declared);
        let translated = source.and_then(|source| Ok((self.signature(&source, &site)?, source)));
        let (Translated { value: signature, varies }, source) = match translated {
            Ok(translated) => translated,
            Err(reason) => return (lowered, Some(reason)),
        };
        let mut row = lowered.row;
        row.slots.truncate(1);
        row.slots.extend(signature.types().map(|_| Listed::empty(span)));
        let convention = site
            .header
            .attributes(Slot::Function)
            .get(Kind::Convention)
            .filter(|it| it.to_string() != "ccc");
        let convention = convention.map(|it| format!("other targets may lack `{it}`"));
        let deviation =
            self.described.is_rust(&source).then(|| rustc_deviation(&signature)).flatten();

        let mut function = Function::new(row, signature);
        for (index, name) in self.described.parameter_names(&source) {
            if name == names::word(&name)
                && function.parameter(&name).is_none()
                && index < function.parameter_names.len()
            {
                function.parameter_names[index] = Some(name);
            }
        }
        (function, varies.or(convention).or(deviation))
    }

    /// The source's signature, if it lowers to the definition's.
    fn signature(&mut self, source: &Node<'_>, site: &Site) -> Outcome<Signature> {
        let routine =
            source.node("type").ok_or("the debug information has no types; compile with `-g`")?;
        // With each wrapper taken for its field, the values of the source are matched with the
        // definition's.
        let matched = self
            .types
            .signature(&routine, &|_| Some(true))
            .ok()
            .and_then(|it| self.lowered(&it.value, site).ok());
        let is_optimised = source.has_flag("DISPFlagOptimized");
        let is_transparent = |position: usize| {
            let slot = position.checked_sub(1).map_or(Slot::Result, Slot::Parameter);
            let Some(Passing::Direct(slot)) = matched.as_ref()?.passing(slot) else { return None };
            is_scalar(site, slot, is_optimised)
        };
        let signature = self.types.signature(&routine, &is_transparent)?;
        let table = self.lowered(&signature.value, site)?;
        match same_types(&site.header, &table, self.target) {
            Ok(table)
                if difference(&site.header, &table, Side::Definition, self.target).is_none() =>
            {
                Ok(signature)
            }
            _ => Err("the source's types do not lower to the definition's".to_owned()),
        }
    }

    /// A signature's declaration under the convention of a definition.
    fn lowered(&self, signature: &Signature, site: &Site) -> Result<Declaration, Reason> {
        if let Some(reason) = signature.types().find_map(|(_, ty)| ty.unfit_for_value()) {
            return Err(reason);
        }
        let mut slots = vec![Attributes::default(); signature.parameters.len() + 2];
        let convention = site.header.attributes(Slot::Function).get(Kind::Convention);
        slots[Slot::Function.position()] = merge(Slot::Function, convention.as_slice()).0;
        let prototype = Prototype {
            symbol: site.header.symbol(),
            signature,
            slots: &slots,
            policy: Policy::default(),
        };
        prototype.lowered(self.target).map_err(|fault| fault.message)
    }

    fn variable(
        &mut self,
        symbol: &str,
        found: &Found,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Variable, Option<Reason>)> {
        let mut written = self
            .module
            .read_variable(found)
            .map_err(|error| self.module.report(error, diagnostics))
            .ok()?;
        let is_alias = written.symbol != symbol;
        symbol.clone_into(&mut written.symbol);
        let defined = written.global();
        let source = self
            .source_of(symbol, is_alias)
            .and_then(|source| self.variable_type(&source, &defined));
        // A source type brings its own alignment, and the definition may have more than that.
        written.attributes.retain(|it| match it.attribute.kind() {
            Kind::Align => source.is_err(),
            kind => [Kind::ThreadLocal, Kind::Constant, Kind::AddrSpace].contains(&kind),
        });
        let mut variable = ll::variable(&written, span, &mut self.names);
        let reason = source.map_or_else(Some, |ty| {
            variable.ty.value = ty.value;
            ty.varies
        });
        Some((variable, reason))
    }

    fn variable_type(&mut self, source: &Node<'_>, defined: &Global) -> Outcome {
        let ty = self.types.of(
            &source.node("type").ok_or("the debug information has no type")?,
            &names::upper_camel(defined.symbol()),
        )?;
        if let Type::Array(..) | Type::Void = ty.value {
            return Err("only a field can be an array".to_owned());
        }

        let table =
            Global::on_target(defined.symbol(), &ty.value, defined.attributes(), self.target)
                .map_err(|fault| fault.message)?;
        table
            .appended_to(defined, true, self.target)
            .map(|_| ty)
            .map_err(|_| "the source's type is not the definition's".to_owned())
    }
}

/// A symbol that rustc mangled holds a hash, so no table can name it. LLVM's own are no part of a
/// runtime.
fn is_stable(symbol: &str) -> bool {
    let has_hash = symbol.starts_with("_R") || symbol.contains("17h");
    !(symbol.starts_with("llvm.") || has_hash && rustc_demangle::try_demangle(symbol).is_ok())
}

/// A definition's promises are not trusted, and its hints are not the callers' concern.
fn keep_what_calls_need(listed: &mut Listed) {
    let kind = |item: &Item| item.as_llvm().map(Attribute::kind);

    let is_copied =
        listed.items.iter().filter_map(kind).any(|it| matches!(it, Kind::ByVal | Kind::StructRet));
    listed.items.retain(|item| match kind(item) {
        Some(Kind::Convention | Kind::ReturnsTwice) => true,
        Some(Kind::Align) => is_copied,
        kind => kind.is_some_and(Kind::is_abi),
    });
}

/// Whether rustc passes a scalar on a slot, and not a struct of that size. It names only a scalar
/// parameter, extends only a scalar, and marks each one `noundef` when it optimises.
fn is_scalar(site: &Site, slot: Slot, is_optimised: bool) -> Option<bool> {
    let is_named = match slot {
        Slot::Parameter(index) => site
            .declared
            .written
            .parameters
            .get(index)?
            .name
            .as_ref()
            .is_some_and(|it| it.parse::<u32>().is_err()),
        _ => false,
    };
    let is_marked = [Kind::NoUndef, Kind::SignExt, Kind::ZeroExt]
        .iter()
        .any(|&it| site.header.attributes(slot).has(it));
    if is_named || is_marked { Some(true) } else { is_optimised.then_some(false) }
}

/// Why a Rust body of these types would not fit its row on some other target.
fn rustc_deviation(signature: &Signature) -> Option<Reason> {
    Deviation::of(Partner::Rustc).find_map(|deviation| {
        let target = Target::new(deviation.example, DEFAULT_LLVM).ok()?;
        deviation.find(signature, &target).map(|_| {
            format!(
                "on {}, rustc passes one of its values in another way than C",
                deviation.example
            )
        })
    })
}
