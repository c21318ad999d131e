//! Notes on each function the risks that its author has taken by allowing a lint.
//!
//! These lints depend on the target, so a Rust table must know them when it is asked for a
//! declaration.

use attrgen_tablegen::diagnostic::catalog::{Lint, function, types};
use attrgen_tablegen::diagnostic::{Diagnostics, Levels};

use crate::front::omp;
use crate::model::Tables;

pub(super) fn settle(tables: &mut Tables, levels: &Levels, diagnostics: &Diagnostics) {
    for runtime in &mut tables.runtimes {
        for function in &mut runtime.functions {
            let allows = |lint: &Lint| {
                diagnostics.allows(lint, &function.row.statements, levels)
                    || diagnostics.allows(lint, &[runtime.statement], levels)
            };
            let policy = &mut function.policy;
            policy.allows_missing_extension =
                policy.is_openmp && allows(function::MISSING_EXTENSION);
            policy.allows_lossy_union = allows(types::LOSSY_UNION);
            policy.allows_llvm_aggregate = allows(types::LLVM_AGGREGATE);
            if policy.is_openmp && !policy.allows_missing_extension {
                omp::give_known_signs(function);
            }
        }
    }
}
