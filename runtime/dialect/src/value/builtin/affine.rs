//! Affine maps and integer sets. They are checked as MLIR checks them, and kept as written.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::MemRefLayoutAttrInterface;
use crate::error::error;
use crate::{Attribute, Error, Parameter, Parser, Printer};

/// `(d0, d1)[s0] -> (d0 + s0, d1)`, as it was written.
///
/// Make one with [`Context::parse`](crate::Context::parse).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    text: String,
    dimensions: usize,
    symbols: usize,
    results: usize,
    is_identity: bool,
}

impl AffineMap {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of names in the first parentheses.
    pub fn dimension_count(&self) -> usize {
        self.dimensions
    }

    /// The number of names in the square brackets.
    pub fn symbol_count(&self) -> usize {
        self.symbols
    }

    /// The number of expressions after the arrow.
    pub fn result_count(&self) -> usize {
        self.results
    }
}

impl Parameter for AffineMap {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let start = parser.position();
        let scope = Scope::parse(parser)?;
        parser.expect("->")?;
        parser.expect("(")?;
        let (mut results, mut is_identity) = (0, true);
        let mut has_more = !parser.eat(")");
        while has_more {
            is_identity &= scope.parse_sum(parser)? == Expression::Dimension(results);
            results += 1;
            has_more = parser.list_continues(b')')?;
        }
        Ok(Self {
            text: parser.text_since(start).into(),
            dimensions: scope.dimensions,
            symbols: scope.names.len() - scope.dimensions,
            results,
            is_identity: is_identity && results == scope.dimensions,
        })
    }

    fn print(&self, printer: &mut Printer) {
        printer.write(&self.text);
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.is_next("(")
    }
}

/// `affine_map<(d0) -> (d0 + 1)>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMapAttr {
    value: AffineMap,
}

builtin!(AffineMapAttr: Attribute, "affine_map", "an affine map", MemRefLayoutAttrInterface);

impl AffineMapAttr {
    /// Holds a map.
    pub fn new(value: AffineMap) -> Self {
        Self { value }
    }

    /// The map.
    pub fn value(&self) -> &AffineMap {
        &self.value
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        let value = parser.parse()?;
        parser.expect(">")?;
        Ok(Self { value }.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("affine_map<");
        printer.print(&self.value);
        printer.write(">");
    }
}

impl MemRefLayoutAttrInterface for AffineMapAttr {
    fn is_identity(&self) -> bool {
        self.value.is_identity
    }

    fn verify_layout(&self, shape: &[i64]) -> Result<(), Error> {
        let (rank, dimensions) = (shape.len(), self.value.dimensions);
        if rank != dimensions {
            return Err(error!("expected a map of {rank} dimensions, found {dimensions}"));
        }
        Ok(())
    }
}

/// `affine_set<(d0) : (d0 >= 0)>`, as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSetAttr {
    text: String,
}

builtin!(IntegerSetAttr: Attribute, "integer_set", "an integer set");

impl IntegerSetAttr {
    /// The text between the angle brackets.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        let start = parser.position();
        let scope = Scope::parse(parser)?;
        parser.expect(":")?;
        parser.expect("(")?;
        let mut has_more = !parser.eat(")");
        while has_more {
            scope.parse_sum(parser)?;
            if !(parser.eat(">") || parser.eat("<") || parser.eat("=")) {
                return Err(parser.expected("`>=`, `<=` or `==`"));
            }
            parser.expect("=")?;
            scope.parse_sum(parser)?;
            has_more = parser.list_continues(b')')?;
        }
        let text = parser.text_since(start).into();
        parser.expect(">")?;
        Ok(Self { text }.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("affine_set<");
        printer.write(&self.text);
        printer.write(">");
    }
}

/// What the checks need to know about an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expression {
    /// One dimension alone.
    Dimension(usize),
    /// It depends on a dimension.
    Varying,
    /// Only symbols and constants.
    Fixed,
}

impl Expression {
    fn with(self, other: Self) -> Self {
        if (self, other) == (Self::Fixed, Self::Fixed) { Self::Fixed } else { Self::Varying }
    }
}

/// The declared names, each with its index. Dimensions come first.
struct Scope<'a> {
    names: BTreeMap<&'a str, usize>,
    dimensions: usize,
}

impl<'a> Scope<'a> {
    fn parse(parser: &mut Parser<'a>) -> Result<Self, Error> {
        let mut scope = Self { names: BTreeMap::new(), dimensions: 0 };
        parser.expect("(")?;
        scope.declare_until(b')', parser)?;
        scope.dimensions = scope.names.len();
        if parser.eat("[") {
            scope.declare_until(b']', parser)?;
        }
        Ok(scope)
    }

    fn declare_until(&mut self, close: u8, parser: &mut Parser<'a>) -> Result<(), Error> {
        let mut has_more = !parser.eat_byte(close);
        while has_more {
            let start = parser.position();
            let name = parser.parse_keyword()?;
            if self.names.insert(name, self.names.len()).is_some() {
                return Err(error!("`{name}` is declared twice").at(start));
            }
            has_more = parser.list_continues(close)?;
        }
        Ok(())
    }

    fn parse_sum(&self, parser: &mut Parser<'_>) -> Result<Expression, Error> {
        let mut sum = self.parse_product(parser)?;
        while parser.eat("+") || parser.eat("-") {
            sum = sum.with(self.parse_product(parser)?);
        }
        Ok(sum)
    }

    fn parse_product(&self, parser: &mut Parser<'_>) -> Result<Expression, Error> {
        let mut product = self.parse_operand(parser)?;
        while let Some(operator) =
            ["*", "floordiv", "ceildiv", "mod"].iter().find(|it| parser.eat(it))
        {
            let start = parser.position();
            let operand = self.parse_operand(parser)?;
            if operand != Expression::Fixed && (*operator != "*" || product != Expression::Fixed) {
                return Err(parser.found_instead(start, "only symbols and constants, to be affine"));
            }
            product = product.with(operand);
        }
        Ok(product)
    }

    fn parse_operand(&self, parser: &mut Parser<'_>) -> Result<Expression, Error> {
        let mut is_negated = false;
        while parser.eat("-") {
            is_negated = !is_negated;
        }
        let operand = if parser.eat("(") {
            parser.enter()?;
            let inner = self.parse_sum(parser);
            parser.leave();
            inner.and_then(|inner| parser.expect(")").map(|()| inner))?
        } else if parser.peek().is_ascii_digit() {
            parser.parse_unsigned(i64::MAX as u64)?;
            Expression::Fixed
        } else {
            let index = parser.peek_keyword().and_then(|name| self.names.get(name));
            let &index = index.ok_or_else(|| parser.expected("a declared name or a number"))?;
            parser.parse_keyword()?;
            if index < self.dimensions { Expression::Dimension(index) } else { Expression::Fixed }
        };
        Ok(if is_negated { operand.with(Expression::Fixed) } else { operand })
    }
}
