//! Finds the body of each row, and holds the way that its values travel against the row's.

use attrgen_runtime::function::__compiler::{Fault, Side, difference, same_types};
use attrgen_runtime::function::{
    Declaration, Error, Kind, LlvmType, Passing, Signature, Slot, Target, Type,
};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{types, verify as code};

use super::analysis::{Entry, Role};
use super::program::{Entity, FunctionId, Program};
use super::rules::On;
use super::table::{Row, Table};
use crate::module::Site;

/// What the modules have for a row.
pub(super) enum Pair {
    Body(Body),
    /// A body whose promises cannot be held, and why not.
    Unusable(&'static str),
    Missing,
    /// Nothing, and the row says so.
    Extern,
}

/// A definition that takes its values as its row gives them.
pub(super) struct Body {
    pub(super) entry: Entry,
    /// The row's declaration, with the definition's types.
    declaration: Declaration,
}

/// One pair for each row.
pub(super) fn pair(
    table: &Table<'_>,
    program: &Program<'_>,
    target: &Target,
    diagnostics: &mut Diagnostics,
) -> Vec<Pair> {
    const DIFFERS: Pair = Pair::Unusable("the body does not take its values as the row gives them");
    let pair = |row: &Row<'_>| match program.exported(&row.symbol) {
        Some(Entity::Function(id)) => {
            compare(row, id, program, target, diagnostics).map_or(DIFFERS, Pair::Body)
        }
        Some(Entity::Variable(_)) => {
            let message = format!("the runtime defines `{}` as a variable", row.symbol);
            diagnostics.error(code::WRONG_BODY, row.function.name.span, message);
            DIFFERS
        }
        Some(Entity::Unknown) => Pair::Unusable("the body is chosen when the program is loaded"),
        None if row.is_extern() => Pair::Extern,
        None => Pair::Missing,
    };
    table.rows.iter().map(pair).collect()
}

fn compare(
    row: &Row<'_>,
    id: FunctionId,
    program: &Program<'_>,
    target: &Target,
    diagnostics: &mut Diagnostics,
) -> Option<Body> {
    let span_in_row = |slot: Slot| row.function.slots[slot.position()].span;
    let cases = row.lowered(target).map_err(|Fault { slot, message, help, .. }| {
        let message = format!("{message} ({})", row.place(slot));
        let report = diagnostics.error(types::NO_RULE, span_in_row(slot), message);
        help.into_iter().for_each(|help| _ = report.help(help));
    });
    let cases = cases.ok()?;
    let (function, module) = (&program[id], program.units[program[id].unit].module);
    let mut declared = module.read(function.found, diagnostics)?;
    // The row's symbol may be an alias of the definition's.
    declared.written.symbol.clone_from(&row.symbol);
    let site = Site::new(Side::Definition, module.file, declared);
    let respell = |lowered: &Declaration| {
        let table = same_types(&site.header, lowered, target);
        let table = table.map_err(|error| (Slot::Function, site.symbol_span(), phrase(error)))?;
        match difference(&site.header, &table, Side::Definition, target) {
            Some(Fault { slot, attribute, message, .. }) => {
                Err((table.source_slot(slot), site.span(slot, attribute.as_deref()), message))
            }
            None => Ok(table),
        }
    };
    match cases.iter().map(respell).collect::<Result<Vec<_>, _>>() {
        Ok(all) => Some(Body::new(id, &row.function.signature, all.into_iter().next()?)),
        Err((slot, in_body, difference)) => {
            let message = format!("the body of `{}` disagrees with its row", row.symbol);
            let report = diagnostics.error(code::WRONG_BODY, span_in_row(slot), message);
            report.label(in_body, "the body").note(difference);
            None
        }
    }
}

fn phrase(error: Error) -> String {
    match error {
        Error::Conflict(it) => {
            format!(
                "it has the calling convention `{}`, but the table has `{}`",
                it.existing, it.added
            )
        }
        Error::Signature { existing, expected, .. } => {
            format!("it has the types of `{existing}`, but the table has `{expected}`")
        }
        error => error.to_string(),
    }
}

impl Body {
    /// `declaration` is that of `signature`, with the types of the definition.
    pub(super) fn new(
        function: FunctionId,
        signature: &Signature,
        declaration: Declaration,
    ) -> Self {
        let mut roles = vec![Role::Plain; declaration.parameters().len()];
        for (source, ty) in signature.types() {
            let Some(passing) = declaration.passing(source) else { continue };
            for slot in passing.slots() {
                let Slot::Parameter(index) = slot else { continue };
                let has_pointers = holds_pointer(ty);
                roles[index] = match passing {
                    Passing::Memory(..) if source == Slot::Result => Role::Result,
                    Passing::Memory(..) => Role::Copy { has_pointers },
                    Passing::Pieces(..) if has_pointers => Role::Pointers,
                    Passing::Pieces(..) => Role::Number,
                    Passing::Direct(_) if declaration.attributes(slot).has(Kind::ByVal) => {
                        Role::Copy { has_pointers: false }
                    }
                    Passing::Direct(_) => match declaration.parameters()[index] {
                        LlvmType::Pointer(_) => Role::Plain,
                        _ => Role::Number,
                    },
                };
            }
        }
        Self { entry: Entry { function, roles }, declaration }
    }

    /// What a promise on a slot of the row stands on in the definition, unless lowering has split
    /// or copied that value.
    pub(super) fn on(&self, source: Slot) -> Option<On> {
        match (source, self.declaration.passing(source)) {
            (Slot::Function, _) => Some(On::Function),
            (_, Some(Passing::Direct(Slot::Result))) => Some(On::Result),
            (_, Some(Passing::Direct(Slot::Parameter(index)))) => Some(On::Parameter(index as u32)),
            _ => None,
        }
    }

    /// Whether a slot of the row has a pointer that travels as it is.
    pub(super) fn is_pointer(&self, source: Slot) -> bool {
        let ty = match self.on(source) {
            Some(On::Result) => self.declaration.result(),
            Some(On::Parameter(index)) if self.entry.roles[index as usize] == Role::Plain => {
                &self.declaration.parameters()[index as usize]
            }
            _ => return false,
        };
        matches!(ty, LlvmType::Pointer(_))
    }

    /// The slot of the row that a parameter of the definition carries.
    pub(super) fn source(&self, parameter: usize) -> Slot {
        self.declaration.source_slot(Slot::Parameter(parameter))
    }
}

fn holds_pointer(ty: &Type) -> bool {
    ty.holds(&|it| matches!(it, Type::Ptr | Type::Callback(_) | Type::Llvm(LlvmType::Pointer(_))))
}
