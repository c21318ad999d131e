attrgen_macros::include_defs!("dialect.td", define = "BASE");

use attrgen_runtime::dialect::{FloatKind, builtin::FloatType};

impl FloatType for PositType {
    fn float_semantics(&self) -> FloatKind {
        FloatKind::F16
    }
}

fn main() {}
