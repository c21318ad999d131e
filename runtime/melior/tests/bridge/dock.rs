//! The generated dialect and its hooks.

use attrgen_runtime::Speculatability;
use attrgen_runtime::dialect::builtin::IntegerAttr;
use attrgen_runtime::dialect::{Attribute, Context, Error};

attrgen_macros::include_defs!("tests/bridge/dock.td");

pub fn dialects() -> Context {
    let mut dialects = Context::new();
    register(&mut dialects);
    dialects
}

impl RangeAttrHooks for RangeAttr {
    fn verify(&self) -> Result<(), Error> {
        assert!(self.step != 0, "the step is zero");
        if self.low <= self.high { Ok(()) } else { Err("the range runs backwards".into()) }
    }
}

impl DockDialectHooks for DockDialect {
    fn share_speculatability(operands: &[Option<Attribute>]) -> Speculatability {
        match operands[1].as_ref().and_then(Attribute::downcast_ref::<IntegerAttr>) {
            Some(parts) if parts.value().is_negative() => panic!("the parts are negative"),
            Some(parts) if !parts.value().is_zero() => Speculatability::Speculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}
