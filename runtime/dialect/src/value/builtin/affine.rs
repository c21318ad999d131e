//! Reads affine maps and integer sets, and holds them as attributes.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::MemRefLayoutAttrInterface;
use crate::affine::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
use crate::error::error;
use crate::{Attribute, Error, Parameter, Parser, Printer};

impl Parameter for AffineMap {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let start = parser.position();
        let scope = Scope::parse(parser)?;
        let results = scope.parse_list(parser, "->", Scope::parse_sum)?;
        Self::new(scope.dimensions, scope.symbols, results).map_err(|error| error.at(start))
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_display(self);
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
        self.value.is_identity()
    }

    fn verify_layout(&self, shape: &[i64]) -> Result<(), Error> {
        let (rank, dimensions) = (shape.len(), self.value.dimension_count());
        if rank != dimensions {
            return Err(error!("expected a map of {rank} dimensions, found {dimensions}"));
        }
        Ok(())
    }
}

/// `affine_set<(d0) : (d0 >= 0)>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSetAttr {
    value: IntegerSet,
}

builtin!(IntegerSetAttr: Attribute, "integer_set", "an integer set");

impl IntegerSetAttr {
    /// Holds a set.
    pub fn new(value: IntegerSet) -> Self {
        Self { value }
    }

    /// The set.
    pub fn value(&self) -> &IntegerSet {
        &self.value
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        let scope = Scope::parse(parser)?;
        let constraints = scope.parse_list(parser, ":", Scope::parse_constraint)?;
        parser.expect(">")?;
        Ok(Self::new(IntegerSet::new(scope.dimensions, scope.symbols, constraints)?).into())
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.print_display(&format_args!("affine_set<{}>", self.value));
    }
}

/// The declared names.
#[derive(Default)]
struct Scope<'a> {
    names: BTreeMap<&'a str, AffineExpr>,
    dimensions: usize,
    symbols: usize,
}

impl<'a> Scope<'a> {
    fn parse(parser: &mut Parser<'a>) -> Result<Self, Error> {
        let mut scope = Self::default();
        parser.expect("(")?;
        scope.dimensions = scope.declare_until(b')', AffineExpr::dimension, parser)?;
        if parser.eat("[") {
            scope.symbols = scope.declare_until(b']', AffineExpr::symbol, parser)?;
        }
        Ok(scope)
    }

    /// Returns the number of names.
    fn declare_until(
        &mut self,
        close: u8,
        meaning: fn(usize) -> AffineExpr,
        parser: &mut Parser<'a>,
    ) -> Result<usize, Error> {
        let (mut count, mut has_more) = (0, !parser.eat_byte(close));
        while has_more {
            let start = parser.position();
            let name = parser.parse_keyword()?;
            if self.names.insert(name, meaning(count)).is_some() {
                return Err(error!("`{name}` is declared twice").at(start));
            }
            (count, has_more) = (count + 1, parser.list_continues(close)?);
        }
        Ok(count)
    }

    /// Reads `mark`, and then items in parentheses.
    fn parse_list<T>(
        &self,
        parser: &mut Parser<'_>,
        mark: &str,
        item: fn(&Self, &mut Parser<'_>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        parser.expect(mark)?;
        parser.expect("(")?;
        parser.parse_list_until(b')', |parser| item(self, parser))
    }

    fn parse_constraint(&self, parser: &mut Parser<'_>) -> Result<AffineConstraint, Error> {
        let left = self.parse_sum(parser)?;
        let relation = [">", "<", "="].into_iter().find(|mark| parser.eat(mark));
        let relation = relation.ok_or_else(|| parser.expected("`>=`, `<=` or `==`"))?;
        parser.expect("=")?;
        let right = self.parse_sum(parser)?;
        Ok(match relation {
            ">" => AffineConstraint::NotNegative(left - right),
            "<" => AffineConstraint::NotNegative(right - left),
            _ => AffineConstraint::Zero(left - right),
        })
    }

    fn parse_sum(&self, parser: &mut Parser<'_>) -> Result<AffineExpr, Error> {
        let mut sum = self.parse_product(parser)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| parser.eat(sign)) {
            let (start, term) = (parser.position(), self.parse_product(parser)?);
            let term = if sign == "-" { -term } else { term };
            sum = sum.checked(AffineOp::Add, &term).map_err(|error| error.at(start))?;
        }
        Ok(sum)
    }

    fn parse_product(&self, parser: &mut Parser<'_>) -> Result<AffineExpr, Error> {
        const OPERATORS: [AffineOp; 4] =
            [AffineOp::Mul, AffineOp::FloorDiv, AffineOp::CeilDiv, AffineOp::Mod];
        let mut product = self.parse_operand(parser)?;
        while let Some(op) = OPERATORS.into_iter().find(|op| parser.eat(op.spelling())) {
            let (start, operand) = (parser.position(), self.parse_operand(parser)?);
            product = product.checked(op, &operand).map_err(|error| error.at(start))?;
        }
        Ok(product)
    }

    fn parse_operand(&self, parser: &mut Parser<'_>) -> Result<AffineExpr, Error> {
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
            AffineExpr::constant(parser.parse_unsigned(i64::MAX as u64)? as i64)
        } else {
            let named = parser.peek_keyword().and_then(|name| self.names.get(name));
            let named = named.ok_or_else(|| parser.expected("a declared name or a number"))?;
            parser.parse_keyword()?;
            named.clone()
        };
        Ok(if is_negated { -operand } else { operand })
    }
}
