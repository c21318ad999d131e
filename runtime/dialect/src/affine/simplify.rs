//! The operators of affine expressions. They apply the identities that MLIR applies as it parses,
//! so that both print the same text.

use core::convert::identity;
use core::ops;

use super::expression::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expression::{AffineExpr, AffineKind, AffineOp};

impl AffineExpr {
    /// The quotient, rounded down.
    #[must_use]
    pub fn floor_div(&self, divisor: impl Into<Self>) -> Self {
        self.combine(FloorDiv, &divisor.into())
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(&self, divisor: impl Into<Self>) -> Self {
        self.combine(CeilDiv, &divisor.into())
    }

    pub(super) fn combine(&self, op: AffineOp, right: &Self) -> Self {
        let commutes = matches!(op, Add | Mul);
        let simplified = simplified(op, self, right);
        simplified.unwrap_or_else(|| match (self.kind(), right.kind()) {
            (AffineKind::Dimension(first), AffineKind::Dimension(second))
            | (AffineKind::Symbol(first), AffineKind::Symbol(second))
                if commutes && first > second =>
            {
                Self::binary(op, right, self)
            }
            _ => Self::binary(op, self, right),
        })
    }
}

/// No text can say `i64::MIN`, so it counts as an overflow, which stays unfolded.
fn fold(op: AffineOp, left: i64, right: i64) -> Option<i64> {
    op.apply(left, right).filter(|value| *value != i64::MIN)
}

fn simplified(op: AffineOp, left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    match (op, left.as_constant(), right.as_constant()) {
        (_, Some(left), Some(right)) => fold(op, left, right).map(AffineExpr::constant),
        // Dimensions come first, then symbols, and constants last.
        (Add | Mul, Some(_), None) => Some(right.combine(op, left)),
        (Add | Mul, ..) if right.has_dimension() && !left.has_dimension() => {
            Some(right.combine(op, left))
        }
        (Add, _, Some(0)) | (Mul | FloorDiv | CeilDiv, _, Some(1)) => Some(left.clone()),
        (Mul, _, Some(0)) => Some(right.clone()),
        (Add, ..) => like_terms(left, right)
            .or_else(|| constant_last(Add, left, right))
            .or_else(|| as_remainder(left, right)),
        (Mul, ..) => constant_last(Mul, left, right),
        (FloorDiv | CeilDiv, _, Some(divisor)) => quotient(op, left, divisor),
        (Mod, _, Some(modulus @ 1..)) => remainder(left, modulus),
        _ => None,
    }
}

/// `a * 2 + a * 3` is `a * 5`.
fn like_terms(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    let [(base, first), (other, second)] =
        [left, right].map(|term| term.with_constant(Mul).unwrap_or((term, 1)));
    let times = fold(Add, first, second).filter(|_| base == other)?;
    Some(base * times)
}

/// `a + 2 + 3` is `a + 5`, and `a + 2 + b` is `a + b + 2`. The same holds for `*`.
fn constant_last(op: AffineOp, left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    let (rest, constant) = left.with_constant(op)?;
    match right.as_constant() {
        Some(second) => Some(rest.combine(op, &fold(op, constant, second)?.into())),
        // Two constants stand side by side only after an overflow, and would trade places for ever.
        None if rest.as_constant().is_some() => None,
        None => Some(rest.combine(op, right).combine(op, &constant.into())),
    }
}

/// `a - (a floordiv b) * b` is `a mod b`, also where `a` is the last term of a sum.
fn as_remainder(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    let (product, times) = right.operands(Mul)?;
    if let (Some((quotient, modulus)), Some(-1)) = (product.operands(Mul), times.as_constant()) {
        return (quotient.operands(FloorDiv)? == (left, modulus)).then(|| left % modulus);
    }
    let (dividend, divisor) = product.operands(FloorDiv)?;
    let modulus = divisor.as_constant().filter(|&it| it > 0 && times.as_constant() == Some(-it));
    if let Some(modulus) = modulus.filter(|_| dividend == left) {
        return Some(left % modulus);
    }
    let (others, last) = left.operands(Add)?;
    Some(others + simplified(Add, last, right)?)
}

/// `(a * 8) floordiv 4` is `a * 2`, and `(a * 8 + b) floordiv 4` is `a * 2 + b floordiv 4`.
fn quotient(op: AffineOp, dividend: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if let Some((base, times)) = dividend.with_constant(Mul) {
        return (times.checked_rem(divisor)? == 0).then(|| base * (times / divisor));
    }
    let (first, second) = dividend.operands(Add).filter(|_| op == FloorDiv)?;
    let splits = first.is_multiple_of(divisor) || second.is_multiple_of(divisor);
    splits.then(|| first.floor_div(divisor) + second.floor_div(divisor))
}

/// Multiples of the modulus drop out, and `(a mod 8) mod 4` is `a mod 4`.
fn remainder(dividend: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    let rest = match dividend.kind() {
        _ if dividend.is_multiple_of(modulus) => return Some(0.into()),
        AffineKind::Binary(Add, multiple, rest) | AffineKind::Binary(Add, rest, multiple)
            if multiple.is_multiple_of(modulus) =>
        {
            rest
        }
        _ => dividend.with_constant(Mod).filter(|&(_, it)| it > 0 && it % modulus == 0)?.0,
    };
    Some(rest % modulus)
}

/// Implements an operator for an expression and for a reference to one.
macro_rules! operator {
    ($name:ident, $method:ident, $op:ident, $operand:expr) => {
        impl<R: Into<AffineExpr>> ops::$name<R> for &AffineExpr {
            type Output = AffineExpr;

            fn $method(self, right: R) -> AffineExpr {
                self.combine($op, &$operand(right.into()))
            }
        }

        impl<R: Into<AffineExpr>> ops::$name<R> for AffineExpr {
            type Output = Self;

            fn $method(self, right: R) -> Self {
                ops::$name::$method(&self, right)
            }
        }
    };
}

operator!(Add, add, Add, identity);
operator!(Sub, sub, Add, <AffineExpr as ops::Neg>::neg);
operator!(Mul, mul, Mul, identity);
operator!(Rem, rem, Mod, identity);

impl ops::Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}
