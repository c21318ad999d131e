//! The dialect, and what its definition leaves to Rust.

use attrgen_runtime::Speculatability;
use attrgen_runtime::dialect::{Attribute, Error};

attrgen_macros::include_defs!("fixed.td");

/// With more, an `i32` times the scale would not fit in an `i64`.
const MOST_PLACES: u32 = 9;

impl DecimalType {
    /// The integer that stands for 1.
    pub fn scale(&self) -> i64 {
        10_i64.pow(self.places)
    }
}

impl RatioAttr {
    /// The integer that stands for it.
    pub fn scaled(&self) -> i64 {
        let scale = self.r#type.downcast_ref().map_or(1, DecimalType::scale);
        i64::from(self.numerator) * scale / i64::from(self.denominator)
    }
}

impl DecimalTypeHooks for DecimalType {
    fn verify(&self) -> Result<(), Error> {
        match self.places {
            0..=MOST_PLACES => Ok(()),
            _ => Err(format!("a decimal has at most {MOST_PLACES} places").into()),
        }
    }
}

impl RatioAttrHooks for RatioAttr {
    fn verify(&self) -> Result<(), Error> {
        if self.denominator > 0 { Ok(()) } else { Err("the denominator must be positive".into()) }
    }
}

impl FixedDialectHooks for FixedDialect {
    /// A division cannot trap if its divisor is a constant other than zero.
    fn div_speculatability(operands: &[Option<Attribute>]) -> Speculatability {
        match operands[1].as_ref().and_then(Attribute::downcast_ref::<RatioAttr>) {
            Some(divisor) if divisor.scaled() != 0 => Speculatability::Speculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}
