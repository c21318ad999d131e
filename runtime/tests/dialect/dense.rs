//! Dense elements, of builtin types and of a dialect's own.

use attrgen_runtime::dialect::builtin::{
    DenseElementsAttr, ElementsAttr, IntegerAttr, RankedTensorType,
};
use attrgen_runtime::dialect::{Attribute, Error, Type};

use crate::toy::BitsType;
use crate::{assert_prints, assert_refuses, context};

fn tensor(shape: &[i64], element_type: impl Into<Type>) -> Type {
    RankedTensorType::new(shape.to_vec(), element_type.into()).unwrap().into()
}

#[test]
fn builtin_elements_keep_the_usual_text() {
    assert_prints(&[
        ("dense<[[5],[5]]> : vector<2x1xi4>", "dense<5> : vector<2x1xi4>"),
        ("dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]> : tensor<3xi1>"),
        (
            "dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>",
            "dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>",
        ),
        ("dense<[[], []]> : tensor<2x0xf32>", "dense<> : tensor<2x0xf32>"),
        ("dense<[\"a\", \"a\"]> : tensor<2x!toy.token>", "dense<\"a\"> : tensor<2x!toy.token>"),
        ("dense<tensor<2xi8> : [1 : i8, 2 : i8]>", "dense<[1, 2]> : tensor<2xi8>"),
        ("dense<tensor<3xcomplex<i8>> : [1 : i8, 2 : i8]>", "dense<(1,2)> : tensor<3xcomplex<i8>>"),
    ]);
}

#[test]
fn other_elements_come_after_their_type() {
    let same = |text| (text, text);
    assert_prints(&[
        same("dense<tensor<2x1x!toy.bits<9>> : [[5 : ui9], [511 : ui9]]>"),
        same("dense<tensor<!toy.bits<9>> : 5 : ui9>"),
        ("dense<tensor<2x!toy.bits<9>>:[5:ui9,5:ui9]>", "dense<tensor<2x!toy.bits<9>> : 5 : ui9>"),
        ("dense<tensor<0x!toy.bits<9>> : []>", "dense<tensor<0x!toy.bits<9>> : >"),
    ]);
}

#[test]
fn wrong_counts_values_and_types_are_clear_errors() {
    assert_refuses(&[
        ("dense<[1, 2]> : tensor<3xi8>", "1:7: expected elements in the shape [3], found [2]"),
        (
            "dense<[[1], [2, 3]]> : tensor<2x1xi8>",
            "1:18: expected a list of 1 like the others, found one of 2",
        ),
        ("dense<[1, 300]> : tensor<2xi8>", "1:11: the integer does not fit `i8`"),
        (
            "dense<tensor<3x!toy.bits<9>> : [5 : ui9]>",
            "1:32: expected 3 elements in this list, found 1",
        ),
        (
            "dense<tensor<1x!toy.bits<9>> : [5 : i8]>",
            "1:33: `5 : i8` is no value of `!toy.bits<9>`: expected an integer of the type `ui9`",
        ),
        (
            "dense<tensor<1x!toy.token> : [1]>",
            "1:7: the element type `!toy.token` does not implement `DenseElementType`",
        ),
        (
            "dense<1> : tensor<1x!toy.bits<9>>",
            "1:7: expected the type first, as in `dense<tensor<1x!toy.bits<9>> : [...]>`",
        ),
        (
            "dense<tensor<?xi8> : 1 : i8>",
            "1:7: expected a type with a static shape, found `tensor<?xi8>`",
        ),
    ]);
    let why = |result: Result<DenseElementsAttr, Error>| result.unwrap_err().to_string();
    assert_eq!(
        why(DenseElementsAttr::from_values(tensor(&[3], Type::I8), &[1i8, 2])),
        "expected 3 elements, or one for all, found 2"
    );
    assert_eq!(
        why(DenseElementsAttr::from_values(tensor(&[1], Type::I8), &[1f32])),
        "the values of `i8` are not of the Rust type `f32`"
    );
    assert_eq!(
        why(DenseElementsAttr::from_bytes(tensor(&[2], BitsType::new(3)), vec![7, 8])),
        "element 1 does not fit `!toy.bits<3>`"
    );
}

#[test]
fn storage_is_packed_and_a_splat_is_stored_once() {
    let values: Vec<f32> = (0..1_000_000).map(|index| index as f32).collect();
    let ty = tensor(&[1000, 1000], Type::F32);
    let dense = DenseElementsAttr::from_values(ty.clone(), &values).unwrap();
    assert_eq!(dense.as_bytes().len(), 4_000_000);
    assert!(dense.values::<f32>().unwrap().eq(values));
    assert!(dense.values::<u32>().is_err());

    let splat = DenseElementsAttr::from_values(ty, &vec![2f32; 1_000_000]).unwrap();
    assert_eq!((splat.is_splat(), splat.as_bytes().len(), splat.len()), (true, 4, 1_000_000));
    assert_eq!(splat.get(999_999).unwrap().to_string(), "2.000000e+00 : f32");
    assert_eq!(splat.get(1_000_000), None);
}

#[test]
fn own_elements_of_each_width_survive_bytes_and_text() {
    let mut random = crate::random::Random::new(13);
    for width in 1..=128 {
        let element = BitsType::new(width);
        let value = |bits| IntegerAttr::new(element.storage().into(), bits).unwrap().into();
        let values: Vec<Attribute> = (0..6).map(|_| value(random.bits(width.into()))).collect();
        let ty = tensor(&[2, 3], element);
        let dense = DenseElementsAttr::from_attributes(ty.clone(), &values).unwrap();
        assert_eq!(dense.attributes().collect::<Vec<_>>(), values);
        assert_eq!(DenseElementsAttr::from_bytes(ty, dense.as_bytes().to_vec()).unwrap(), dense);
        let dense = Attribute::from(dense);
        assert_eq!(context().parse_attribute(&dense.to_string()), Ok(dense));
    }
}
