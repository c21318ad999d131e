//! A runtime, and the functions and variables that are its rows.

use std::ops::{Deref, DerefMut};

use attrgen_runtime_function::__compiler::{Policy, Prototype};
use attrgen_runtime_function::{Attributes, Signature, Slot, Type};
use attrgen_tablegen::source::{Span, Spanned};

use super::conditions::Condition;
use super::items::Listed;

#[derive(Debug)]
pub struct Runtime {
    pub statement: Span,
    pub name: Spanned<String>,
    pub docs: String,
    /// The `when` of the whole runtime, which each row's `when` includes too.
    pub when: Option<Condition>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
}

impl Runtime {
    /// An empty runtime that stands for a whole file, such as a `.ll` module.
    pub fn of_file(name: String, docs: &str, span: Span) -> Self {
        let (name, docs) = (Spanned { value: name, span }, docs.to_owned());
        Self {
            statement: span,
            name,
            docs,
            when: None,
            functions: Vec::new(),
            variables: Vec::new(),
        }
    }

    /// The functions, and then the variables.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> + Clone {
        self.functions
            .iter()
            .map(Member::Function)
            .chain(self.variables.iter().map(Member::Variable))
    }

    /// What the [`members`](Self::members) have in common.
    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.members().map(Member::row)
    }

    /// The one at a position among the [`members`](Self::members).
    pub fn member(&self, position: usize) -> Member<'_> {
        match position.checked_sub(self.functions.len()) {
            Some(position) => Member::Variable(&self.variables[position]),
            None => Member::Function(&self.functions[position]),
        }
    }
}

/// What a function and a variable both have.
#[derive(Clone, Debug)]
pub struct Row {
    /// The statements whose `allow` comments count for it: its own, then those around it.
    pub statements: Vec<Span>,
    /// The `extend` statements that add to it.
    pub extensions: Vec<Span>,
    pub name: Spanned<String>,
    pub symbol: Spanned<String>,
    /// Its name in the Rust enum.
    pub variant: String,
    pub docs: String,
    /// In the order of `Slot::all`. A variable has only the first.
    pub slots: Vec<Listed>,
    pub when: Option<Spanned<Condition>>,
    /// The position of an earlier row, if this one has the same variant.
    pub shares: Option<usize>,
    /// A type or a condition could not be read, so nothing more is reported about it.
    pub is_broken: bool,
}

impl Row {
    /// A row that is always present, and has no statement and no docs yet.
    pub fn new(name: Spanned<String>, symbol: Spanned<String>, slots: Vec<Listed>) -> Self {
        Self {
            statements: Vec::new(),
            extensions: Vec::new(),
            variant: attrgen_rust::names::upper_camel(&name.value),
            name,
            symbol,
            docs: String::new(),
            slots,
            when: None,
            shares: None,
            is_broken: false,
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = (Slot, &Listed)> {
        Slot::all(self.slots.len()).zip(&self.slots)
    }
}

/// For each variant of the generated enum, the positions of the rows that share it.
pub fn variants(rows: &[impl Deref<Target = Row>]) -> Vec<Vec<usize>> {
    let mut variants = vec![Vec::new(); rows.len()];
    for (position, row) in rows.iter().enumerate() {
        variants[row.shares.unwrap_or(position)].push(position);
    }
    variants.retain(|positions| !positions.is_empty());
    variants
}

#[derive(Clone, Debug)]
pub struct Function {
    pub row: Row,
    pub signature: Signature,
    pub parameter_names: Vec<Option<String>>,
    pub policy: Policy,
    /// Whether someone else has its body.
    pub is_extern: bool,
}

impl Function {
    /// A function whose parameters have no names.
    pub fn new(row: Row, signature: Signature) -> Self {
        let parameter_names = vec![None; signature.parameters.len()];
        Self { row, signature, parameter_names, policy: Policy::default(), is_extern: false }
    }

    /// The function with the attributes that it has under one choice of profiles.
    pub fn prototype<'a>(&'a self, slots: &'a [Attributes]) -> Prototype<'a> {
        Prototype {
            symbol: &self.symbol.value,
            signature: &self.signature,
            slots,
            policy: self.policy,
        }
    }

    pub fn is_intrinsic(&self) -> bool {
        self.symbol.value.starts_with("llvm.")
    }

    /// The symbol that is kept for its thunk, if it passes a struct or the like and has no `...`.
    pub fn thunk(&self) -> Option<String> {
        let is_wrapped = self.signature.types().any(|(_, ty)| ty.is_composite())
            && !self.signature.is_variadic
            && !self.is_intrinsic();
        is_wrapped.then(|| format!("{}.thunk", self.symbol.value))
    }

    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.parameter_names.iter().position(|each| each.as_deref() == Some(name))
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub row: Row,
    pub ty: Spanned<Type>,
}

/// A function or a variable.
#[derive(Clone, Copy, Debug)]
pub enum Member<'a> {
    Function(&'a Function),
    Variable(&'a Variable),
}

impl<'a> Member<'a> {
    pub fn row(self) -> &'a Row {
        match self {
            Self::Function(function) => function,
            Self::Variable(variable) => variable,
        }
    }

    pub fn function(self) -> Option<&'a Function> {
        if let Self::Function(function) = self { Some(function) } else { None }
    }

    /// Where the type on a slot stands, or else the name. A variable's type counts as its result.
    pub fn span_of(self, slot: Slot) -> Span {
        match (self, slot) {
            (Self::Variable(variable), Slot::Result) => variable.ty.span,
            _ => self.slots[slot.position()].span,
        }
    }

    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        if let Self::Function(_) = self { "function" } else { "variable" }
    }
}

impl Deref for Member<'_> {
    type Target = Row;

    fn deref(&self) -> &Row {
        self.row()
    }
}

macro_rules! is_a_row {
    ($($ty:ty),*) => {$(
        impl Deref for $ty {
            type Target = Row;

            fn deref(&self) -> &Row {
                &self.row
            }
        }

        impl DerefMut for $ty {
            fn deref_mut(&mut self) -> &mut Row {
                &mut self.row
            }
        }
    )*};
}

is_a_row!(Function, Variable);
