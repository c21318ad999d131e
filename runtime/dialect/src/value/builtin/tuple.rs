//! The types that are lists of types: tuples and functions.

use alloc::vec::Vec;

use crate::{Error, Parameter, Parser, Printer, Type};

/// `tuple<i32, f32>`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TupleType {
    types: Vec<Type>,
}

builtin!(TupleType: Type, "tuple", "a tuple type"; holds types);

impl TupleType {
    /// A tuple of any types.
    pub fn new(types: Vec<Type>) -> Self {
        Self { types }
    }

    /// The types that it holds.
    pub fn types(&self) -> &[Type] {
        &self.types
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Type, Error> {
        parser.expect("<")?;
        Ok(Self::new(parser.parse_list_until(b'>', Parser::parse_type)?).into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("tuple<");
        printer.print_list(&self.types, Type::print);
        printer.write(">");
    }
}

/// `(i32, f32) -> i1`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionType {
    inputs: Vec<Type>,
    results: Vec<Type>,
}

builtin!(FunctionType: Type, "function", "a function type"; holds inputs results);

impl FunctionType {
    /// A function of any types.
    pub fn new(inputs: Vec<Type>, results: Vec<Type>) -> Self {
        Self { inputs, results }
    }

    /// The types of the arguments.
    pub fn inputs(&self) -> &[Type] {
        &self.inputs
    }

    /// The types of the results.
    pub fn results(&self) -> &[Type] {
        &self.results
    }

    pub(super) fn parse_whole(parser: &mut Parser<'_>) -> Result<Type, Error> {
        parser.expect("(")?;
        let inputs = parser.parse_list_until(b')', Parser::parse_type)?;
        parser.expect("->")?;
        let results = match parser.eat_byte(b'(') {
            true => parser.parse_list_until(b')', Parser::parse_type)?,
            false => alloc::vec![parser.parse_type()?],
        };
        Ok(Self { inputs, results }.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("(");
        printer.print_list(&self.inputs, Type::print);
        printer.write(") -> ");
        match &self.results[..] {
            [result] if !result.is::<Self>() => printer.print_type(result),
            results => {
                printer.write("(");
                printer.print_list(results, Type::print);
                printer.write(")");
            }
        }
    }
}
