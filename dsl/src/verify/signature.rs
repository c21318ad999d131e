//! Finds the body of each row, and holds the way that its values travel against the row's.

use attrgen_runtime::function::__compiler::{Fault, difference, merge, same_prototype};
use attrgen_runtime::function::{
    Declaration, Error, Kind, LlvmType, Passing, Signature, Slot, Target, Type,
};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{types, verify as code};
use attrgen_tablegen::source::Span;

use super::analysis::{Entry, Role};
use super::program::{Entity, FunctionId, Program};
use super::rules::On;
use super::table::{Row, Table};
use crate::module::Declared;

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
    let cases = row.lowered(target).map_err(|Fault { slot, message, .. }| {
        let message = format!("{message} ({})", row.place(slot));
        diagnostics.error(types::NO_RULE, span_in_row(slot), message);
    });
    let cases = cases.ok()?;
    let (function, module) = (&program[id], program.units[program[id].unit].module);
    let declared = module.read(function.found, diagnostics)?;
    let found = header(&declared, &row.symbol);
    let mut declarations = Vec::new();
    for lowered in cases {
        let (slot, difference) = match same_prototype(&found, &lowered) {
            Ok(()) => match difference(&found, &lowered, target) {
                Some(fault) => (lowered.source_slot(fault.slot), fault.message),
                None => {
                    declarations.push(lowered);
                    continue;
                }
            },
            Err(error) => (Slot::Function, phrase(error)),
        };
        let message = format!("the body of `{}` disagrees with its row", row.symbol);
        diagnostics
            .error(code::WRONG_BODY, span_in_row(slot), message)
            .label(Span::new(module.file, declared.written.symbol_range.clone()), "the body")
            .note(difference);
        return None;
    }
    Some(Body::new(id, &row.function.signature, declarations.into_iter().next()?))
}

/// A definition's types and attributes, under the symbol that may be an alias of it.
fn header(declared: &Declared, symbol: &str) -> Declaration {
    let bare = declared.written.bare();
    let merged = |slot: Slot| {
        let on_slot = declared.attributes().filter(|each| each.slot == slot);
        merge(slot, &on_slot.map(|each| &each.attribute).collect::<Vec<_>>()).0
    };
    let slots = Slot::all(bare.parameters().len()).map(merged).collect();
    let parameters = bare.parameters().iter().cloned().map(Type::from).collect();
    let signature = Signature::new(parameters, bare.result().clone().into(), bare.is_variadic());
    Declaration::portable(symbol, &signature, slots, &mut vec![])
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

    /// What a promise on a slot of the row stands on, if that value travels as it is.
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
    match ty {
        Type::Ptr | Type::Llvm(LlvmType::Pointer(_)) => true,
        Type::Array(element, _) => holds_pointer(element),
        Type::Aggregate(aggregate) => aggregate.fields().iter().any(|(_, ty)| holds_pointer(ty)),
        _ => false,
    }
}
