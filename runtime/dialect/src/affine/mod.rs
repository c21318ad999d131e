//! Affine expressions, and the maps and integer sets that are made of them.

mod expression;
mod map;
mod simplify;

pub use expression::{AffineExpr, AffineKind, AffineOp};
pub use map::{AffineConstraint, AffineMap, IntegerSet};
