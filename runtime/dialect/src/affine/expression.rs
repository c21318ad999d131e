//! An affine expression as a tree, its value and its text.

use alloc::sync::Arc;
use core::fmt;

use crate::Error;
use crate::error::error;

/// How deep the expression of a map or a set may be. Each term of a sum adds a level. The limit
/// bounds the recursion of all that works on one.
pub(super) const MAX_DEPTH: usize = 512;

/// `d0 * 2 + s0`. Build one with `+`, `-`, `*` and `%`, which simplify it as MLIR does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Arc<Node>);

#[derive(PartialEq, Eq, Hash)]
struct Node {
    depth: usize,
    /// A number that divides each of its values.
    factor: u64,
    has_dimension: bool,
    kind: AffineKind,
}

/// The outermost part of an [`AffineExpr`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    /// `4`
    Constant(i64),
    /// `d0`
    Dimension(usize),
    /// `s0`
    Symbol(usize),
    /// An operator and its two operands. `a - b` is `a + b * -1`.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// An operator of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
    /// `mod`, whose result is never negative.
    Mod,
}

impl AffineOp {
    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
            Self::Mod => "mod",
        }
    }

    /// Gives `None` on overflow, for a divisor of 0, and for a modulus below 1.
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i64> {
        let is_inexact = || left % right != 0;
        let is_negative = (left < 0) != (right < 0);
        match self {
            Self::Add => left.checked_add(right),
            Self::Mul => left.checked_mul(right),
            Self::FloorDiv => {
                Some(left.checked_div(right)? - i64::from(is_negative && is_inexact()))
            }
            Self::CeilDiv => {
                Some(left.checked_div(right)? + i64::from(!is_negative && is_inexact()))
            }
            Self::Mod => (right > 0).then(|| left.rem_euclid(right)),
        }
    }
}

impl AffineExpr {
    /// A number.
    pub fn constant(value: i64) -> Self {
        Self::leaf(AffineKind::Constant(value), value.unsigned_abs())
    }

    /// The dimension of this index.
    pub fn dimension(index: usize) -> Self {
        Self::leaf(AffineKind::Dimension(index), 1)
    }

    /// The symbol of this index.
    pub fn symbol(index: usize) -> Self {
        Self::leaf(AffineKind::Symbol(index), 1)
    }

    /// Its outermost part.
    pub fn kind(&self) -> &AffineKind {
        &self.0.kind
    }

    /// Its value. Fails on overflow, on a divisor of 0, on a modulus below 1, and if a dimension or
    /// a symbol has no value.
    pub fn evaluate(&self, dimensions: &[i64], symbols: &[i64]) -> Result<i64, Error> {
        let value = match self.kind() {
            AffineKind::Constant(value) => Some(*value),
            AffineKind::Dimension(index) => dimensions.get(*index).copied(),
            AffineKind::Symbol(index) => symbols.get(*index).copied(),
            AffineKind::Binary(op, left, right) => {
                op.apply(left.evaluate(dimensions, symbols)?, right.evaluate(dimensions, symbols)?)
            }
        };
        value.ok_or_else(|| error!("`{self}` has no value at {dimensions:?}{symbols:?}"))
    }

    fn leaf(kind: AffineKind, factor: u64) -> Self {
        let has_dimension = matches!(kind, AffineKind::Dimension(_));
        Self(Arc::new(Node { depth: 1, factor, has_dimension, kind }))
    }

    /// The operator on these operands, with nothing simplified.
    pub(super) fn binary(op: AffineOp, left: &Self, right: &Self) -> Self {
        let (first, second) = (left.0.factor, right.0.factor);
        let factor = match op {
            AffineOp::Add | AffineOp::Mod => common_divisor(first, second),
            AffineOp::Mul => first.checked_mul(second).unwrap_or(first),
            _ if right.as_constant().is_some_and(|it| left.is_multiple_of(it)) => first / second,
            _ => 1,
        };
        Self(Arc::new(Node {
            depth: left.depth().max(right.depth()) + 1,
            factor,
            has_dimension: left.has_dimension() || right.has_dimension(),
            kind: AffineKind::Binary(op, left.clone(), right.clone()),
        }))
    }

    pub(super) fn depth(&self) -> usize {
        self.0.depth
    }

    pub(super) fn has_dimension(&self) -> bool {
        self.0.has_dimension
    }

    /// Whether its shape shows that `divisor` divides each of its values.
    pub(super) fn is_multiple_of(&self, divisor: i64) -> bool {
        self.0.factor.checked_rem(divisor.unsigned_abs()) == Some(0)
    }

    pub(super) fn as_constant(&self) -> Option<i64> {
        if let AffineKind::Constant(value) = self.kind() { Some(*value) } else { None }
    }

    /// Its operands, if its operator is `op`.
    pub(super) fn operands(&self, op: AffineOp) -> Option<(&Self, &Self)> {
        match self.kind() {
            AffineKind::Binary(own, left, right) if *own == op => Some((left, right)),
            _ => None,
        }
    }

    /// Its operands, if its operator is `op` and the second is a constant.
    pub(super) fn with_constant(&self, op: AffineOp) -> Option<(&Self, i64)> {
        let (left, right) = self.operands(op)?;
        Some((left, right.as_constant()?))
    }
}

fn common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { common_divisor(second, first % second) }
}

/// Writes an expression in parentheses if it has an operator.
struct Operand<'a>(&'a AffineExpr);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.depth() == 1 { self.0.fmt(f) } else { write!(f, "({})", self.0) }
    }
}

/// Writes what follows the first term of a sum. A negative term is subtracted.
fn write_term(term: &AffineExpr, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (term.as_constant(), term.with_constant(AffineOp::Mul)) {
        (Some(value @ ..0), _) => write!(f, " - {}", value.unsigned_abs()),
        (_, Some((sum, -1))) if sum.operands(AffineOp::Add).is_some() => write!(f, " - ({sum})"),
        (_, Some((base, -1))) => write!(f, " - {base}"),
        (_, Some((base, times @ ..-1))) => {
            write!(f, " - {} * {}", Operand(base), times.unsigned_abs())
        }
        _ => write!(f, " + {term}"),
    }
}

impl fmt::Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            AffineKind::Constant(value) => write!(f, "{value}"),
            AffineKind::Dimension(index) => write!(f, "d{index}"),
            AffineKind::Symbol(index) => write!(f, "s{index}"),
            AffineKind::Binary(AffineOp::Add, left, right) => {
                left.fmt(f).and_then(|()| write_term(right, f))
            }
            AffineKind::Binary(AffineOp::Mul, left, right) if right.as_constant() == Some(-1) => {
                write!(f, "-{}", Operand(left))
            }
            AffineKind::Binary(op, left, right) => {
                write!(f, "{} {} {}", Operand(left), op.spelling(), Operand(right))
            }
        }
    }
}

impl fmt::Debug for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl From<&Self> for AffineExpr {
    fn from(expression: &Self) -> Self {
        expression.clone()
    }
}
