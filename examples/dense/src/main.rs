//! Stores the values of a fixed-point type in `dense<...>`, at two bytes each.

use attrgen_runtime::dialect::builtin::{
    DenseElementType, DenseElementsAttr, FloatAttr, RankedTensorType,
};
use attrgen_runtime::dialect::{Attribute, Context, Error, Type};

attrgen_macros::include_defs!("fixed.td");

impl QType {
    fn scale(&self) -> f64 {
        2f64.powi(self.fraction.into())
    }
}

impl DenseElementType for QType {
    fn dense_element_bit_size(&self) -> usize {
        16
    }

    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        let steps = i16::from_le_bytes([bytes[0], bytes[1]]);
        FloatAttr::from(f64::from(steps) / self.scale()).into()
    }

    fn convert_from_attribute(
        &self,
        attribute: &Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let float = attribute.downcast_ref::<FloatAttr>().ok_or("expected a float")?;
        let steps = float.value().to_f64() * self.scale();
        if f64::from(steps as i16) != steps {
            return Err("it does not fit".into());
        }
        bytes.extend((steps as i16).to_le_bytes());
        Ok(())
    }
}

fn run() -> Result<Vec<String>, Error> {
    let mut context = Context::new();
    register(&mut context);

    let mut lines = Vec::new();
    for text in [
        "dense<tensor<2x!fixed.q<8>> : [1.5, -0.25]>",
        "dense<tensor<2x!fixed.q<8>> : [0.5, 0.5]>",
        "dense<tensor<3x!fixed.q<8>> : [1.5, -0.25]>",
        "dense<tensor<1x!fixed.q<8>> : [200.0]>",
        "dense<tensor<1x!fixed.handle> : [1]>",
    ] {
        lines.push(match context.parse::<DenseElementsAttr>(text) {
            Ok(dense) => format!("{} in {:02X?}", Attribute::from(dense.clone()), dense.as_bytes()),
            Err(error) => error.to_string(),
        });
    }

    let values: Vec<f32> = (0..1_000_000).map(|index| index as f32).collect();
    let ty = RankedTensorType::new(vec![1000, 1000], Type::F32)?;
    let dense = DenseElementsAttr::from_values(ty.into(), &values)?;
    let largest = dense.values::<f32>()?.fold(0.0, f32::max);
    lines.push(format!(
        "{} floats up to {largest} in {} bytes",
        dense.len(),
        dense.as_bytes().len()
    ));
    Ok(lines)
}

fn main() -> Result<(), Error> {
    println!("{}", run()?.join("\n"));
    Ok(())
}

#[test]
fn output() {
    let expected = [
        "dense<tensor<2x!fixed.q<8>> : [1.500000e+00 : f64, -2.500000e-01 : f64]> in [80, 01, C0, FF]",
        "dense<tensor<2x!fixed.q<8>> : 5.000000e-01 : f64> in [80, 00]",
        "1:31: expected 3 elements in this list, found 2",
        "1:32: `2.000000e+02 : f64` is no value of `!fixed.q<8>`: it does not fit",
        "1:7: the element type `!fixed.handle` does not implement `DenseElementType`",
        "1000000 floats up to 999999 in 4000000 bytes",
    ];
    assert_eq!(run().unwrap(), expected);
}
