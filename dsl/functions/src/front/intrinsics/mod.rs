//! LLVM's intrinsics, from the records of `Intrinsics.td` and without any library of LLVM's.

mod overloads;
mod properties;
mod rows;
mod signature;
mod table;

use attrgen_runtime_function::{LlvmType, Signature, Slot, Type};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::eval::Evaluated;
use attrgen_tablegen::records::{Origin, Record};
use attrgen_tablegen::source::{FileId, Span, Spanned};
use rustc_hash::FxHashSet;

use self::rows::Rows;
use self::signature::{Pattern, Patterns};
use self::table::Table;
use crate::model::{Function, Listed, Row, Runtime, Tables};

fn is_intrinsic(function: &Function) -> bool {
    function.is_intrinsic() && !function.is_broken
}

/// Completes each row that is named `llvm.…`. If `root` is `Intrinsics.td` itself, adds the runtime
/// of all intrinsics that are not overloaded.
pub fn lower(
    evaluated: &Evaluated,
    root: FileId,
    tables: &mut Tables,
    diagnostics: &mut Diagnostics,
) {
    let rows = || {
        tables.runtimes.iter().flat_map(|runtime| &runtime.functions).filter(|it| is_intrinsic(it))
    };
    let Some(class) = table::base_class(&evaluated.records) else {
        // After an error, the include may be there and have failed.
        let is_sure = !evaluated.excuses.covers("Intrinsic");
        return rows().filter(|_| is_sure).for_each(|row| report_unchecked(row, diagnostics));
    };
    if class.span().file == root && tables.runtimes.is_empty() {
        tables.runtimes.push(fixed(
            &Table::new(&evaluated.records),
            Span::new(root, 0..0),
            diagnostics,
        ));
    } else if rows().next().is_some() {
        let table = Table::new(&evaluated.records);
        let rows = Rows::new(&table);
        for runtime in &mut tables.runtimes {
            for function in runtime.functions.iter_mut().filter(|it| is_intrinsic(it)) {
                rows.complete(function, diagnostics);
            }
            rows::refuse_twins(&runtime.functions, diagnostics);
        }
    }
}

fn report_unchecked(row: &Function, diagnostics: &mut Diagnostics) {
    let message =
        format!("`{}` is named like an intrinsic, and nothing checks it", row.symbol.value);
    let report = diagnostics.lint(code::UNCHECKED_INTRINSIC, row.symbol.span, message);
    report.help("include \"llvm/IR/Intrinsics.td\", and name LLVM's include folder with `-I`");
    row.statements.iter().for_each(|&statement| _ = report.within(statement));
}

fn fixed(table: &Table<'_>, span: Span, diagnostics: &mut Diagnostics) -> Runtime {
    let mut variants = FxHashSet::default();
    let (mut functions, mut unreadable) = (Vec::new(), Vec::new());
    for intrinsic in table.all() {
        match table.patterns(intrinsic) {
            Some(patterns) => functions.extend(fixed_row(table, intrinsic, &patterns, diagnostics)),
            None => unreadable.push(intrinsic),
        }
    }
    report_unreadable(&unreadable, diagnostics);
    for function in &mut functions {
        // Some names differ only in their capitals or underscores.
        while !variants.insert(function.variant.clone()) {
            function.variant.push('_');
        }
    }
    Runtime {
        functions,
        ..Runtime::of_file(
            "Intrinsics".to_owned(),
            "LLVM's intrinsics that are not overloaded.",
            span,
        )
    }
}

/// One warning for all, since a version that is not known here may have thousands.
fn report_unreadable(intrinsics: &[Record<'_>], diagnostics: &mut Diagnostics) {
    let [first, rest @ ..] = intrinsics else { return };
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    let message = format!(
        "`Intrinsics` leaves out `{}`{more}, whose types attrgen cannot read",
        table::symbol(*first)
    );
    diagnostics
        .lint(code::LEFT_OUT, first.span(), message)
        .note("attrgen knows how LLVM 17 to 23 encode the types of their intrinsics");
}

/// None if the intrinsic is overloaded.
fn fixed_row<'a>(
    table: &Table<'a>,
    intrinsic: Record<'a>,
    patterns: &Patterns,
    diagnostics: &mut Diagnostics,
) -> Option<Function> {
    let result = fixed_type(&patterns.result)?;
    let parameters: Vec<LlvmType> =
        patterns.parameters.iter().map(fixed_type).collect::<Option<_>>()?;
    let (span, name) = (intrinsic.span(), table::short_name(intrinsic));
    let signature =
        Signature::new(parameters.iter().cloned().map(Type::from), result.clone().into());
    let [name, symbol] =
        [name.to_owned(), table::symbol(intrinsic)].map(|value| Spanned { value, span });
    let row =
        Row::new(name, symbol, Slot::all(parameters.len()).map(|_| Listed::empty(span)).collect());
    let mut function = Function::new(row, signature.variadic(patterns.is_variadic));

    table.add_attributes(intrinsic, &mut function, diagnostics, &|slot| match slot {
        Slot::Parameter(index) => parameters.get(index).cloned(),
        _ => Some(result.clone()),
    });
    Some(function)
}

fn fixed_type(pattern: &Pattern) -> Option<LlvmType> {
    match pattern {
        Pattern::Fixed(ty) => Some(ty.clone()),
        Pattern::Struct(fields) => {
            fields.iter().map(fixed_type).collect::<Option<_>>().map(LlvmType::Struct)
        }
        _ => None,
    }
}
