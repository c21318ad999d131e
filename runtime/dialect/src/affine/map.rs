//! Affine maps and integer sets. Two of them are equal exactly if they print alike.

use alloc::vec::Vec;
use core::fmt;

use super::expression::{AffineExpr, AffineKind, AffineOp, MAX_DEPTH};
use crate::Error;
use crate::error::error;

/// `(d0, d1)[s0] -> (d0 + s0, d1)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    space: Space,
    results: Vec<AffineExpr>,
}

impl AffineMap {
    /// Fails if a result is not affine, or uses a dimension or a symbol beyond these counts.
    pub fn new(dimensions: usize, symbols: usize, results: Vec<AffineExpr>) -> Result<Self, Error> {
        let space = Space { dimensions, symbols };
        let results = results.iter().map(|each| space.settle(each)).collect::<Result<_, _>>()?;
        Ok(Self { space, results })
    }

    /// The map that gives its dimensions back.
    pub fn identity(dimensions: usize) -> Self {
        let results = (0..dimensions).map(AffineExpr::dimension).collect();
        Self { space: Space { dimensions, symbols: 0 }, results }
    }

    /// The number of names in the first parentheses.
    pub fn dimension_count(&self) -> usize {
        self.space.dimensions
    }

    /// The number of names in the square brackets.
    pub fn symbol_count(&self) -> usize {
        self.space.symbols
    }

    /// The expressions after the arrow.
    pub fn results(&self) -> &[AffineExpr] {
        &self.results
    }

    /// Whether it gives its dimensions back.
    pub fn is_identity(&self) -> bool {
        let is_own =
            |(at, result): (usize, &AffineExpr)| *result.kind() == AffineKind::Dimension(at);
        self.results.len() == self.space.dimensions && self.results.iter().enumerate().all(is_own)
    }

    /// The value of each result. It takes one value for each dimension and each symbol.
    pub fn evaluate(&self, dimensions: &[i64], symbols: &[i64]) -> Result<Vec<i64>, Error> {
        self.space.check_point(dimensions, symbols)?;
        self.results.iter().map(|result| result.evaluate(dimensions, symbols)).collect()
    }
}

impl fmt::Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> ({})", self.space, List("", self.results.iter()))
    }
}

/// `(d0)[s0] : (d0 >= 0, d0 - s0 == 0)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    space: Space,
    constraints: Vec<AffineConstraint>,
}

/// What each point of an [`IntegerSet`] meets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineConstraint {
    /// `expression == 0`
    Zero(AffineExpr),
    /// `expression >= 0`
    NotNegative(AffineExpr),
}

impl IntegerSet {
    /// Fails as [`AffineMap::new`] does. A set without constraints gets `0 == 0`, as in MLIR.
    pub fn new(
        dimensions: usize,
        symbols: usize,
        mut constraints: Vec<AffineConstraint>,
    ) -> Result<Self, Error> {
        let space = Space { dimensions, symbols };
        if constraints.is_empty() {
            constraints.push(AffineConstraint::Zero(0.into()));
        }
        for AffineConstraint::Zero(each) | AffineConstraint::NotNegative(each) in &mut constraints {
            *each = space.settle(each)?;
        }
        Ok(Self { space, constraints })
    }

    /// The number of names in the first parentheses.
    pub fn dimension_count(&self) -> usize {
        self.space.dimensions
    }

    /// The number of names in the square brackets.
    pub fn symbol_count(&self) -> usize {
        self.space.symbols
    }

    /// The constraints after the colon.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.constraints
    }

    /// Whether the point meets each constraint.
    pub fn contains(&self, dimensions: &[i64], symbols: &[i64]) -> Result<bool, Error> {
        self.space.check_point(dimensions, symbols)?;
        self.constraints.iter().try_fold(true, |all, constraint| {
            Ok(all
                & match constraint {
                    AffineConstraint::Zero(each) => each.evaluate(dimensions, symbols)? == 0,
                    AffineConstraint::NotNegative(each) => each.evaluate(dimensions, symbols)? >= 0,
                })
        })
    }
}

impl fmt::Display for AffineConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Zero(expression) => write!(f, "{expression} == 0"),
            Self::NotNegative(expression) => write!(f, "{expression} >= 0"),
        }
    }
}

impl fmt::Display for IntegerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : ({})", self.space, List("", self.constraints.iter()))
    }
}

/// How many dimensions and symbols there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Space {
    dimensions: usize,
    symbols: usize,
}

impl Space {
    fn check_point(self, dimensions: &[i64], symbols: &[i64]) -> Result<(), Error> {
        if (dimensions.len(), symbols.len()) == (self.dimensions, self.symbols) {
            return Ok(());
        }
        Err(error!("expected a value for each of `{self}`, found {dimensions:?}{symbols:?}"))
    }

    /// The expression in the form that its own text reads back as. `a + (b + a)` prints without
    /// parentheses, and reading that simplifies it further.
    fn settle(self, expression: &AffineExpr) -> Result<AffineExpr, Error> {
        let mut settled = shallow(expression.clone())?;
        for _ in 0..MAX_DEPTH {
            let reread = self.reread(&settled)?;
            if reread == settled {
                return Ok(settled);
            }
            settled = reread;
        }
        Err(error!("`{expression}` has no text that reads back as itself"))
    }

    /// Builds the expression anew as the parser would from its text, and checks each part.
    fn reread(self, expression: &AffineExpr) -> Result<AffineExpr, Error> {
        match expression.kind() {
            AffineKind::Binary(AffineOp::Add, left, right) => {
                self.add_terms(self.reread(left)?, right)
            }
            AffineKind::Binary(op, left, right) => {
                self.reread(left)?.checked(*op, &self.reread(right)?)
            }
            AffineKind::Dimension(index) if *index < self.dimensions => Ok(expression.clone()),
            AffineKind::Symbol(index) if *index < self.symbols => Ok(expression.clone()),
            AffineKind::Constant(value) if *value != i64::MIN => Ok(expression.clone()),
            _ => Err(error!("`{expression}` cannot stand in an expression of `{self}`")),
        }
    }

    fn add_terms(self, sum: AffineExpr, terms: &AffineExpr) -> Result<AffineExpr, Error> {
        match terms.operands(AffineOp::Add) {
            Some((first, rest)) => self.add_terms(self.add_terms(sum, first)?, rest),
            None => sum.checked(AffineOp::Add, &self.reread(terms)?),
        }
    }
}

impl AffineExpr {
    /// Applies an operator. Fails if the result is not affine, or is too deep.
    pub(crate) fn checked(&self, op: AffineOp, right: &Self) -> Result<Self, Error> {
        let is_linear = op == AffineOp::Add || op == AffineOp::Mul && !self.has_dimension();
        if right.has_dimension() && !is_linear {
            return Err(error!(
                "expected only symbols and constants, to be affine, found `{right}`"
            ));
        }
        shallow(self.combine(op, right))
    }
}

fn shallow(expression: AffineExpr) -> Result<AffineExpr, Error> {
    if expression.depth() > MAX_DEPTH {
        return Err(error!("an affine expression is more than {MAX_DEPTH} levels deep"));
    }
    Ok(expression)
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", List("d", 0..self.dimensions))?;
        if self.symbols > 0 {
            write!(f, "[{}]", List("s", 0..self.symbols))?;
        }
        Ok(())
    }
}

/// Writes each item after a prefix, with commas between them.
struct List<I>(&'static str, I);

impl<I: Iterator<Item: fmt::Display> + Clone> fmt::Display for List<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, item) in self.1.clone().enumerate() {
            write!(f, "{}{}{item}", if index == 0 { "" } else { ", " }, self.0)?;
        }
        Ok(())
    }
}
