//! A dialect for these tests, and its hooks.

use attrgen_runtime::dialect::builtin::{DenseElementType, IntegerType};
use attrgen_runtime::dialect::{Attribute, Error};

attrgen_macros::include_defs!(
    "tests/dialect/toy.td",
    hooks_for = ["toy.loop", "toy.blob", "toy.bits"]
);

impl LoopAttrHooks for LoopAttr {
    fn verify(&self) -> Result<(), Error> {
        if self.count == 0 { Err("a loop runs at least once".into()) } else { Ok(()) }
    }
}

impl Measured for BlobAttr {
    fn size(&self) -> u64 {
        self.sizes.iter().sum()
    }
}

impl BitsType {
    pub fn storage(&self) -> IntegerType {
        IntegerType::unsigned(self.width)
    }
}

impl DenseElementType for BitsType {
    fn dense_element_bit_size(&self) -> usize {
        self.width.into()
    }
    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        self.storage().convert_to_attribute(bytes)
    }
    fn convert_from_attribute(&self, value: &Attribute, bytes: &mut Vec<u8>) -> Result<(), Error> {
        self.storage().convert_from_attribute(value, bytes)
    }
}
