//! Resolves the names of types, each once and in the order that they need each other.

use attrgen_runtime_function::__compiler::Reader;
use attrgen_runtime_function::{LlvmType, Signature, Type};
use attrgen_tablegen::diagnostic::catalog::{function as code, language, types};
use attrgen_tablegen::eval::declared::{self, Declared, FieldType, Name};
use attrgen_tablegen::source::{Span, Spanned};
use rustc_hash::FxHashMap;

use super::tokens::spelt;
use super::{Lowering, duplicate};
use crate::model::types::Alias;

/// Bounds the recursion over definitions that each name the next.
const MOST_OPEN_DEFINITIONS: usize = 1024;
/// The fields of all types, once for each place where a type is named.
const MOST_FIELDS_IN_ALL: usize = 4 << 20;

#[derive(Clone, Copy)]
enum Statement<'a> {
    Alias(&'a declared::Alias),
    Aggregate(&'a declared::Aggregate),
}

impl<'a> Statement<'a> {
    fn name(self) -> &'a Name {
        match self {
            Self::Alias(alias) => &alias.name,
            Self::Aggregate(aggregate) => &aggregate.name,
        }
    }
}

enum State<'a> {
    Waiting(Statement<'a>),
    Open,
    /// `None` after a mistake in it, which is not reported again at its uses.
    Done(Option<Type>),
}

#[derive(Default)]
pub(super) struct Types<'a> {
    named: FxHashMap<&'a str, (Span, State<'a>)>,
    /// The definitions that are being resolved, outermost first.
    open: Vec<&'a str>,
    fields_in_all: usize,
}

impl Types<'_> {
    pub(super) fn declaration(&self, name: &str) -> Option<Span> {
        Some(self.named.get(name)?.0)
    }

    /// The type with a name, once `named_type` has given it.
    pub(super) fn resolved(&self, name: &str) -> Option<Type> {
        if let State::Done(ty) = &self.named.get(name)?.1 { ty.clone() } else { None }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn type_statements(&mut self, declared: &'a Declared) {
        let aliases = declared.aliases.iter().map(Statement::Alias);
        let mut statements: Vec<_> =
            aliases.chain(declared.aggregates.iter().map(Statement::Aggregate)).collect();
        statements.sort_by_key(|each| (each.name().span.file, each.name().span.start));
        statements.retain(|&statement| self.name_type(statement));
        for statement in statements {
            self.named_type(&statement.name().value, statement.name().span);
        }
    }

    /// Whether the name was free.
    fn name_type(&mut self, statement: Statement<'a>) -> bool {
        let name = statement.name();
        if let Some((first, _)) = self.types.named.get(&*name.value) {
            duplicate(self.diagnostics, "type", name, *first);
            return false;
        }
        if Type::named(&name.value).is_some() || name.value == "llvm" {
            let message = format!("`{}` is a built-in type", name.value);
            self.diagnostics.error(code::DUPLICATE, name.span, message);
            return false;
        }
        self.types.named.insert(&name.value, (name.span, State::Waiting(statement)));
        self.note_type(&name.value, name.span);
        true
    }

    /// The type of a field or of an array's element.
    pub(super) fn field_type(&mut self, written: &Spanned<FieldType>) -> Option<Type> {
        let (element, length) = match &written.value {
            FieldType::Array { element, length } => (self.field_type(element), spelt(length)),
            FieldType::Plain(plain) => {
                let ty = self.written_type(plain, written.span)?;
                return self.unless(ty.unfit_for_field(), written.span).then_some(ty);
            }
        };
        let Ok(count @ 1..) = length.parse::<u128>() else {
            let message = format!("an array's length is a number above 0, not `{length}`");
            self.diagnostics.error(types::INVALID_LAYOUT, written.span, message);
            return None;
        };
        let ty = Type::Array(element?.into(), count.try_into().unwrap_or(u64::MAX));
        self.within_limits(ty, written.span)
    }

    /// The type of a parameter, a result, a variable or an alias.
    pub(super) fn ty(&mut self, written: &Spanned<declared::Type>) -> Option<Type> {
        self.written_type(&written.value, written.span)
    }

    fn written_type(&mut self, written: &declared::Type, span: Span) -> Option<Type> {
        let ty = match written {
            declared::Type::Named(name) => {
                self.note_type(name, span);
                return self.named_type(name, span);
            }
            declared::Type::Llvm(tokens) => {
                let text = self.spelt_with_types(tokens, None, span)?;
                let read = Reader::for_definitions(&text, &|name| self.types.resolved(name))
                    .whole(Reader::open_type);
                return read
                    .map(Type::from)
                    .map_err(|error| self.unless(Some(error.message), span))
                    .ok();
            }
            declared::Type::Complex(part) => Type::Complex(self.ty(part)?.into()),
            declared::Type::Callback { parameters, is_variadic, result } => {
                let parameters: Vec<Option<Type>> =
                    parameters.iter().map(|each| self.ty(each)).collect();
                let result = result.as_ref().map_or(Some(Type::Void), |result| self.ty(result))?;
                Signature::new(parameters.into_iter().collect::<Option<Vec<Type>>>()?, result)
                    .variadic(*is_variadic)
                    .into()
            }
        };
        let ty = self.within_limits(ty, span)?;
        self.unless(ty.unfit_for_value(), span).then_some(ty)
    }

    /// Reports the reason why a type cannot stand somewhere, if there is one. It returns `true` if
    /// there is none.
    fn unless(&mut self, unfit: Option<String>, span: Span) -> bool {
        unfit.map(|reason| self.diagnostics.error(code::INVALID_TYPE, span, reason)).is_none()
    }

    /// The type that a name at `span` stands for.
    pub(super) fn named_type(&mut self, name: &str, span: Span) -> Option<Type> {
        let Some((_, state)) = self.types.named.get_mut(name) else {
            return self.built_in_type(name, span);
        };
        let resolved = match state {
            State::Done(resolved) => resolved.clone(),
            State::Open => return self.report_cycle(name, span),
            State::Waiting(_) if self.types.open.len() >= MOST_OPEN_DEFINITIONS => {
                let message = format!("more than {MOST_OPEN_DEFINITIONS} types each name the next");
                self.diagnostics.error(language::LIMIT, span, message);
                return None;
            }
            &mut State::Waiting(statement) => self.define_type(statement),
        }?;
        let was_within = self.types.fields_in_all <= MOST_FIELDS_IN_ALL;
        self.types.fields_in_all += resolved.parts();
        let is_within = self.types.fields_in_all <= MOST_FIELDS_IN_ALL;
        if was_within && !is_within {
            let message = format!("with `{name}`, the types have more than 4 million fields");
            self.diagnostics
                .error(language::LIMIT, span, message)
                .note("each use of a type counts");
        }
        is_within.then_some(resolved)
    }

    fn define_type(&mut self, statement: Statement<'a>) -> Option<Type> {
        let name = statement.name();
        self.types.named.insert(&name.value, (name.span, State::Open));
        self.types.open.push(&name.value);
        let resolved = match statement {
            Statement::Aggregate(aggregate) => self.aggregate(aggregate),
            Statement::Alias(alias) => self.ty(&alias.ty).inspect(|resolved| {
                let docs = alias.docs.clone();
                self.tables.aliases.push(Alias { name: name.clone(), docs, ty: resolved.clone() });
            }),
        };
        self.types.open.pop();
        self.types.named.insert(&name.value, (name.span, State::Done(resolved.clone())));
        resolved
    }

    fn report_cycle(&mut self, name: &str, span: Span) -> Option<Type> {
        let others = self.types.open.iter().skip_while(|open| **open != name).skip(1);
        let others: Vec<String> = others.map(|open| format!("`{open}`")).collect();
        let through = if others.is_empty() { "" } else { ", through " };
        let message = format!("`{name}` contains itself{through}{}", others.join(", "));
        self.diagnostics.error(types::TYPE_CYCLE, span, message).help("hold it behind a `ptr`");
        None
    }

    fn built_in_type(&mut self, name: &str, span: Span) -> Option<Type> {
        // A computed name may spell `llvm(…)` too.
        let parsed = Type::named(name).or_else(|| name.parse().ok().filter(Type::is_basic));
        if parsed.is_none() && !self.broken.contains(name) {
            let message = format!("there is no type `{name}`");
            let report = self.diagnostics.error(code::INVALID_TYPE, span, message);
            let known = Type::NAMED.iter().map(|row| row.1).chain(self.types.named.keys().copied());
            match name.parse::<LlvmType>().map(Type::from) {
                Ok(meant) => report.help(format!("write `{meant}`")),
                Err(_) => {
                    report.help("`attrgen explain E0106` lists the types").suggest(name, known)
                }
            };
        }
        parsed
    }

    pub(super) fn within_limits(&mut self, ty: Type, span: Span) -> Option<Type> {
        match ty.excess() {
            Some(excess) => _ = self.diagnostics.error(language::LIMIT, span, excess),
            None if matches!(ty, Type::Aggregate(_) | Type::Array(..)) => {
                return self.fits_every_target(ty, span);
            }
            None => return Some(ty),
        }
        None
    }
}
