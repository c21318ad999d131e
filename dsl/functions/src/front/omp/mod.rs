//! Reads LLVM's `OMPKinds.def`, a file of X-macros, as the runtime `OpenMp`.

mod corrections;
mod directives;
mod rows;
mod sets;

use attrgen_runtime_function::{Attribute, LlvmType, Signature, Slot, Type};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::source::{FileId, Sources, Span, Spanned};
use attrgen_tablegen::syntax::starts_line_with_call;
use rustc_hash::FxHashMap;

pub(super) use self::corrections::give_known_signs;
use self::rows::{Argument, Term};
use self::sets::SetValue;
use crate::model::{Function, Item, Listed, Profile, Row, Runtime, Set, SetId, Tables};

const RUNTIME: &str = "OpenMp";
const PROFILE: &str = "optimistic";
/// The row that ends the table for C++.
const SENTINEL: &str = "__last";

/// The types that are no pointers. `LanemaskTy`, in LLVM 13 only, is 64 bits wide on AMD GPUs.
const SCALARS: &[(&str, Type)] = &[
    ("Void", Type::Void),
    ("Int1", Type::Llvm(LlvmType::Integer(1))),
    ("Int8", Type::Llvm(LlvmType::Integer(8))),
    ("Int16", Type::Llvm(LlvmType::Integer(16))),
    ("Int32", Type::Llvm(LlvmType::Integer(32))),
    ("Int63", Type::Llvm(LlvmType::Integer(63))),
    ("Int64", Type::I64),
    ("LanemaskTy", Type::Llvm(LlvmType::Integer(32))),
    ("SizeTy", Type::Usize),
    ("Float", Type::F32),
    ("Double", Type::F64),
];

/// Whether a line of the text starts a row of the table, outside of comments and code blocks.
pub fn recognises(text: &str) -> bool {
    const ROWS: [&str; 3] = ["__OMP_RTL", "__OMP_RTL_ATTRS", "__OMP_ATTRS_SET"];
    text.contains("__OMP_") && starts_line_with_call(text, &ROWS)
}

pub(super) fn profile(file: &FileId) -> Profile {
    let name = Spanned { value: PROFILE.to_owned(), span: Span::new(*file, 0..0) };
    Profile { name, docs: "Trusts the runtime to do no more than it should.".to_owned() }
}

fn check_bytes(term: &Term<'_>, sources: &Sources, diagnostics: &mut Diagnostics) {
    diagnostics.check_bytes(
        term.word,
        term.span,
        sources.decoded(term.span.file).violated_encoding,
    );
    term.arguments.iter().flatten().for_each(|inner| check_bytes(inner, sources, diagnostics));
}

/// Adds the files' sets and their one runtime to tables that have the profile.
pub(super) fn read(
    files: &[FileId],
    sources: &Sources,
    diagnostics: &mut Diagnostics,
    tables: &mut Tables,
) {
    let Some(&first) = files.first() else { return };
    let rows: Vec<Term<'_>> = files
        .iter()
        .flat_map(|&file| rows::rows(sources.decoded(file), file, diagnostics))
        .collect();
    rows.iter().for_each(|row| check_bytes(row, sources, diagnostics));
    let named = |word: &'static str| rows.iter().filter(move |row| row.word == word);
    let mut reader = Reader {
        diagnostics,
        optimistic: tables.profile(PROFILE).unwrap_or(0),
        sets: FxHashMap::default(),
        functions: Vec::new(),
        positions: FxHashMap::default(),
    };
    named("__OMP_ATTRS_SET").for_each(|row| reader.set_row(row, &mut tables.sets));
    named("__OMP_RTL").for_each(|row| reader.function_row(row));
    named("__OMP_RTL_ATTRS").for_each(|row| reader.attribute_row(row));
    let runtime = Runtime::of_file(
        RUNTIME.to_owned(),
        "The functions of the OpenMP runtime.",
        Span::new(first, 0..0),
    );
    let mut functions = reader.functions;
    functions.iter_mut().for_each(|function| corrections::drop_false_promise(function, tables));
    tables.runtimes.push(Runtime { functions, ..runtime });
}

struct Reader<'a> {
    diagnostics: &'a mut Diagnostics,
    optimistic: u64,
    /// A set that is only an extension has no id.
    sets: FxHashMap<String, (Option<SetId>, Option<Attribute>)>,
    functions: Vec<Function>,
    positions: FxHashMap<String, usize>,
}

/// An argument that is one word.
fn word(argument: &Argument<'_>) -> Option<Spanned<String>> {
    let [term] = &argument[..] else { return None };
    let is_word = term.word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
    (is_word && term.arguments.is_empty())
        .then(|| Spanned { value: term.word.to_owned(), span: term.span })
}

impl Reader<'_> {
    fn malformed(&mut self, row: &Term<'_>, arguments: &str) {
        self.diagnostics.error(
            language::SYNTAX,
            row.span,
            format!("expected `{}({arguments})`", row.word),
        );
    }

    fn set_row(&mut self, row: &Term<'_>, sets: &mut Vec<Set>) {
        let (Some(name), [_, value]) = (row.arguments.first().and_then(word), &row.arguments[..])
        else {
            return self.malformed(row, "NAME, SET");
        };
        let SetValue { items, extension } = self.set(value, row.span);
        let id = (extension.is_none() || !items.is_empty()).then_some(SetId(sets.len()));
        self.sets.insert(name.value.clone(), (id, extension.map(|extension| extension.value)));
        sets.extend(id.map(|_| Set { statement: row.span, name, items }));
    }

    fn function_row(&mut self, row: &Term<'_>) {
        let words: Vec<Spanned<String>> =
            row.arguments.iter().map(word).collect::<Option<_>>().unwrap_or_default();
        let (name, is_variadic, types) = match &words[..] {
            [name, ..] if name.value == SENTINEL => return,
            [name, flag, types @ ..]
                if !types.is_empty() && ["true", "false"].contains(&&*flag.value) =>
            {
                (name, flag.value == "true", types)
            }
            _ => return self.malformed(row, "NAME, true or false, RESULT, PARAMETERS…"),
        };
        let errors = self.diagnostics.error_count();
        let mut parameters: Vec<Type> = types.iter().map(|name| self.ty(name)).collect();
        let result = parameters.remove(0);
        let slots = [name].into_iter().chain(types).map(|at| Listed::empty(at.span));
        let row = Row {
            statements: vec![row.span],
            docs: row.docs.clone(),
            is_broken: self.diagnostics.error_count() > errors,
            ..Row::new(name.clone(), name.clone(), slots.collect())
        };
        let mut function =
            Function::new(row, Signature::new(parameters, result).variadic(is_variadic));
        function.policy.is_openmp = true;
        self.positions.entry(name.value.clone()).or_insert(self.functions.len());
        self.functions.push(function);
    }

    fn ty(&mut self, name: &Spanned<String>) -> Type {
        if let Some((_, ty)) = SCALARS.iter().find(|row| row.0 == name.value) {
            return ty.clone();
        }
        if !name.value.ends_with("Ptr") && !name.value.ends_with("PtrTy") {
            self.diagnostics
                .error(
                    code::INVALID_TYPE,
                    name.span,
                    format!("`{}` is no scalar or pointer type", name.value),
                )
                .suggest(&name.value, SCALARS.iter().map(|row| row.0));
        }
        Type::Ptr
    }

    fn attribute_row(&mut self, row: &Term<'_>) {
        const ARGUMENTS: &str = "NAME, FUNCTION_SET, RESULT_SET, ParamAttrs(SETS…)";
        let (Some(name), [_, function, result, last]) =
            (row.arguments.first().and_then(word), &row.arguments[..])
        else {
            return self.malformed(row, ARGUMENTS);
        };
        let [Term { word: "ParamAttrs" | "", arguments: parameters, .. }] = &last[..] else {
            return self.malformed(row, ARGUMENTS);
        };
        let arguments = [function, result].into_iter().chain(parameters);
        let sets: Vec<(Span, SetValue)> =
            arguments.map(|set| (set[0].span, self.set(set, row.span))).collect();
        let Some(&position) = self.positions.get(&name.value) else {
            if name.value != SENTINEL {
                self.diagnostics
                    .error(
                        code::UNKNOWN_NAME,
                        name.span,
                        format!("there is no function `{}`", name.value),
                    )
                    .suggest(&name.value, self.positions.keys().map(String::as_str));
            }
            return;
        };
        let function = &mut self.functions[position];
        if let Some(&first) = function.statements.get(1) {
            let message = format!("`{}` has two rows of attributes", name.value);
            self.diagnostics.error(code::DUPLICATE, name.span, message).label(first, "the first");
            return;
        }
        function.statements.push(row.span);
        if let Some((span, _)) = sets.get(function.slots.len()) {
            let (has, given) = (function.parameter_names.len(), parameters.len());
            let message = format!(
                "the row of `{}` has {given} parameter sets, but the function takes {has}",
                name.value
            );
            self.diagnostics
                .error(code::ROW_TOO_LONG, *span, message)
                .label(function.name.span, "declared here");
        }
        for (slot, (_, set)) in Slot::all(function.parameter_names.len()).zip(sets) {
            attach(function, slot, set);
        }
    }
}

fn attach(function: &mut Function, slot: Slot, set: SetValue) {
    function.slots[slot.position()].items.extend(set.items);
    if let Some(Spanned { value, span }) = set.extension
        && !corrections::give_sign(function, slot, value.kind())
    {
        // The checker says why it cannot stand here.
        function.slots[slot.position()].items.push(Item::attribute(value, span));
    }
}
