//! Resolves the names of types, each once and in the order that they need each other.

use attrgen_runtime_function::{LlvmType, Type};
use attrgen_tablegen::diagnostic::catalog::{function as code, language, types};
use attrgen_tablegen::eval::declared::{self, Declared, FieldType, Name};
use attrgen_tablegen::source::{Span, Spanned};
use rustc_hash::FxHashMap;

use super::tokens::spelt;
use super::{Lowering, duplicate};
use crate::model::types::Alias;

/// C promises 63 levels of structs in structs.
const MOST_DEPTH: usize = 64;
/// Bounds the recursion over definitions that each name the next.
const MOST_OPEN_DEFINITIONS: usize = 1024;
/// Each level can double the fields, and a table writes them all out.
const MOST_FIELDS: usize = 4096;
/// The fields of all types, once for each place where a type is named.
const MOST_FIELDS_IN_ALL: usize = 4 << 20;

/// A type, and how large it is when it is written out.
#[derive(Clone)]
pub(super) struct Resolved {
    pub(super) ty: Type,
    pub(super) fields: usize,
    pub(super) depth: usize,
}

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
    Done(Option<Resolved>),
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
    pub(super) fn field_type(&mut self, written: &Spanned<FieldType>) -> Option<Resolved> {
        let (element, length) = match &written.value {
            FieldType::Array { element, length } => (self.field_type(element), spelt(length)),
            FieldType::Plain(plain) => {
                let resolved = self.ty(plain, written.span)?;
                let ty @ (Type::Void | Type::Llvm(_) | Type::Deferred(_)) = &resolved.ty else {
                    return Some(resolved);
                };
                let message = format!("`{ty}` has no layout in C, so a field cannot hold it");
                self.diagnostics.error(code::INVALID_TYPE, written.span, message);
                return None;
            }
        };
        let Ok(count @ 1..) = length.parse::<u128>() else {
            let message = format!("an array's length is a number above 0, not `{length}`");
            self.diagnostics.error(types::INVALID_LAYOUT, written.span, message);
            return None;
        };
        let Resolved { ty, fields, depth } = element?;
        let ty = Type::Array(ty.into(), count.try_into().unwrap_or(u64::MAX));
        self.within_limits(Resolved { ty, fields, depth: depth + 1 }, written.span)
    }

    pub(super) fn ty(&mut self, written: &declared::Type, span: Span) -> Option<Resolved> {
        let text = match written {
            declared::Type::Named(name) => {
                self.note_type(name, span);
                return self.named_type(name, span);
            }
            declared::Type::Llvm(tokens) => {
                format!("llvm({})", self.spelt_with_types(tokens, span)?)
            }
        };
        let report = |error: attrgen_runtime_function::Error| {
            self.diagnostics.error(code::INVALID_TYPE, span, error.to_string());
        };
        Some(Resolved {
            ty: text.parse().map_err(report).ok()?,
            fields: text.matches(',').count(),
            depth: 0,
        })
    }

    /// The type that a name at `span` stands for.
    pub(super) fn named_type(&mut self, name: &str, span: Span) -> Option<Resolved> {
        let Some((_, state)) = self.types.named.get_mut(name) else {
            return self.built_in_type(name, span).map(|ty| Resolved { ty, fields: 0, depth: 0 });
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
        self.types.fields_in_all += resolved.fields;
        let is_within = self.types.fields_in_all <= MOST_FIELDS_IN_ALL;
        if was_within && !is_within {
            let message = format!("with `{name}`, the types have more than 4 million fields");
            self.diagnostics
                .error(language::LIMIT, span, message)
                .note("each use of a type counts");
        }
        is_within.then_some(resolved)
    }

    fn define_type(&mut self, statement: Statement<'a>) -> Option<Resolved> {
        let name = statement.name();
        self.types.named.insert(&name.value, (name.span, State::Open));
        self.types.open.push(&name.value);
        let resolved = match statement {
            Statement::Aggregate(aggregate) => self.aggregate(aggregate),
            Statement::Alias(alias) => {
                self.ty(&alias.ty.value, alias.ty.span).inspect(|resolved| {
                    let docs = alias.docs.clone();
                    self.tables.aliases.push(Alias {
                        name: name.clone(),
                        docs,
                        ty: resolved.ty.clone(),
                    });
                })
            }
        };
        self.types.open.pop();
        self.types.named.insert(&name.value, (name.span, State::Done(resolved.clone())));
        resolved
    }

    fn report_cycle(&mut self, name: &str, span: Span) -> Option<Resolved> {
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

    pub(super) fn within_limits(&mut self, resolved: Resolved, span: Span) -> Option<Resolved> {
        let excess = if resolved.depth > MOST_DEPTH {
            format!("is nested more than {MOST_DEPTH} deep")
        } else if resolved.fields > MOST_FIELDS {
            format!("has more than {MOST_FIELDS} fields, with those of its fields")
        } else {
            return self.fits_every_target(resolved, span);
        };
        self.diagnostics.error(language::LIMIT, span, format!("`{}` {excess}", resolved.ty));
        None
    }
}
