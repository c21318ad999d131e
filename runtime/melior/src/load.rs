//! Chooses the dialects that MLIR lacks, refuses what it cannot be told, and hands over the rest.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use attrgen_runtime::dialect::{Context, Dialect, Error, Operation, host};
use melior::ir::operation::OperationRef;

use crate::Bridge;
use crate::callbacks::Loaded;
use crate::ffi::RawContext;
use crate::row::{self, Row};
use crate::values::Values;

/// Makes each dialect of `dialects` that MLIR lacks a real one there.
///
/// A dialect that MLIR has, loaded or only in its registry, stays MLIR's own. So fill the registry
/// first, and call this before the context parses or builds any IR. After an error, nothing is
/// loaded.
pub fn load(mlir: &melior::Context, dialects: Context) -> Result<Bridge<'_>, Error> {
    Loader::new(dialects).load(mlir)
}

/// What a hook returns. The error's text becomes MLIR's diagnostic.
pub type HookResult = Result<(), Box<dyn std::error::Error>>;

pub(crate) type Hook =
    Box<dyn for<'c> Fn(OperationRef<'c, '_>, &Bridge<'c>) -> HookResult + Send + Sync>;

/// [`load`], with hooks that verify operations.
pub struct Loader {
    dialects: Context,
    hooks: BTreeMap<String, Hook>,
}

/// A part of an operation's definition that only C++ could give a meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignored {
    /// The operation's full name.
    pub operation: &'static str,
    /// The part, such as "the interface `CallOpInterface`".
    pub part: String,
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`: {}", self.operation, self.part)
    }
}

impl Loader {
    /// A loader with no hooks.
    pub fn new(dialects: Context) -> Self {
        Self { dialects, hooks: BTreeMap::new() }
    }

    /// Adds a verifier to the operation of this full name. It runs once the table, the traits, the
    /// operations in the regions and any earlier hook have passed, on any of MLIR's threads.
    #[must_use]
    pub fn verify<F>(mut self, operation: &str, hook: F) -> Self
    where
        F: for<'c> Fn(OperationRef<'c, '_>, &Bridge<'c>) -> HookResult + Send + Sync + 'static,
    {
        let hook: Hook = match self.hooks.remove(operation) {
            None => Box::new(hook),
            Some(earlier) => Box::new(move |operation, bridge| {
                earlier(operation, bridge).and_then(|()| hook(operation, bridge))
            }),
        };
        self.hooks.insert(operation.to_owned(), hook);
        self
    }

    /// As [`load`]. It also fails if a hook is for no operation that it loads.
    pub fn load(mut self, mlir: &melior::Context) -> Result<Bridge<'_>, Error> {
        let mlir = RawContext::of(mlir);
        let tables = self.dialects.dialects().map(Dialect::name);
        let mut names: Vec<_> =
            tables.chain(host::definitions(&self.dialects).map(|info| info.dialect())).collect();
        names.sort_unstable();
        names.dedup();
        names.retain(|name| !mlir.has_dialect(name));

        let operations: Vec<_> = names.iter().map(|name| self.operations_of(name)).collect();
        let all: Vec<_> = operations.iter().flatten().copied().collect();
        let refusals = self.refusals(&names, &all);
        if !refusals.is_empty() {
            return Err(refusals.join("\n").into());
        }

        let unhooked = all.into_iter().filter(|each| !self.hooks.contains_key(each.name()));
        let ignored = unhooked.flat_map(row::ignored).collect();
        let values = Arc::new(Values::new(mlir, self.dialects.clone(), names.clone(), ignored));
        let mut loaded = Vec::new();
        for (name, operations) in names.into_iter().zip(operations) {
            let row = |each: &'static Operation| {
                Row::new(each, self.hooks.remove(each.name()), values.clone())
            };
            let rows = operations.into_iter().map(row).collect();
            let tables = self.dialects.dialects().filter(|table| table.name() == name).collect();
            loaded.push(Loaded { name, tables, rows, values: values.clone() });
        }
        mlir.add_dialects(loaded);
        Ok(Bridge::new(values))
    }

    /// A dialect may come in several tables. Of two operations with one name the later counts, as
    /// it does in the context.
    fn operations_of(&self, dialect: &str) -> Vec<&'static Operation> {
        let tables = self.dialects.dialects().filter(|table| table.name() == dialect);
        let by_name: BTreeMap<_, _> =
            tables.flat_map(Dialect::operations).map(|each| (each.name(), each)).collect();
        by_name.into_values().collect()
    }

    fn refusals(&self, dialects: &[&str], operations: &[&Operation]) -> Vec<String> {
        let mut refusals = Vec::new();
        for info in host::definitions(&self.dialects) {
            if dialects.contains(&info.dialect()) && info.has_interface("MemRefLayoutAttrInterface")
            {
                refusals.push(format!(
                    "`#{info}` has `MemRefLayoutAttrInterface`, whose affine map only C++ can give: \
                     MLIR would take it for a memory space"
                ));
            }
        }
        for operation in operations {
            if operation.has_interface("RegionKindInterface")
                && !row::has_trait(operation, "HasOnlyGraphRegion")
            {
                refusals.push(format!(
                    "`{}` has `RegionKindInterface`, so only C++ knows which of its regions are \
                     graphs: add `HasOnlyGraphRegion` if all are, or drop the interface if none is",
                    operation.name()
                ));
            }
        }
        for name in self.hooks.keys() {
            if !operations.iter().any(|operation| operation.name() == name) {
                refusals.push(match self.dialects.operation(name) {
                    Some(_) => format!("a hook is for `{name}`, whose dialect MLIR already has"),
                    None => format!("a hook is for `{name}`, which no registered dialect has"),
                });
            }
        }
        refusals
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("hooks", &self.hooks.keys()).finish_non_exhaustive()
    }
}
