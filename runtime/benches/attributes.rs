//! Parses and prints builtin attributes: `cargo bench -p attrgen-runtime --bench attributes`.

use attrgen_runtime::dialect::builtin::{DenseElementsAttr, RankedTensorType};
use attrgen_runtime::dialect::{Attribute, Context, Type};
use divan::{Bencher, black_box};

const TEXTS: &[&str] = &[
    "4096 : i32",
    "0.1 : f32",
    "6.02214076e23",
    "\"two\\nlines\"",
    "@outer::@inner",
    "{align = 8, name = \"x\", packed}",
    "array<i32: 1, 2, 3, 4>",
    "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>",
    "(memref<4x?xf32>, index) -> vector<4xi1>",
];

fn main() {
    divan::main();
}

#[divan::bench(args = TEXTS)]
fn parse(bencher: Bencher, text: &str) {
    let context = Context::new();
    bencher.bench(|| context.parse_attribute(black_box(text)).unwrap());
}

#[divan::bench(args = TEXTS)]
fn print(bencher: Bencher, text: &str) {
    let attribute = Context::new().parse_attribute(text).unwrap();
    bencher.bench(|| black_box(&attribute).to_string());
}

#[divan::bench(sample_count = 10)]
fn print_and_parse_a_million_floats(bencher: Bencher) {
    let values: Vec<f32> = (0..1_000_000).map(|index| index as f32).collect();
    let ty = RankedTensorType::new(vec![1_000_000], Type::F32).unwrap();
    let attribute = Attribute::from(DenseElementsAttr::from_values(ty.into(), &values).unwrap());
    bencher.bench(|| Context::new().parse_attribute(&attribute.to_string()).unwrap());
}
