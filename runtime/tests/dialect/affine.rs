//! Affine maps and integer sets as expressions.

use attrgen_runtime::dialect::builtin::{
    AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSetAttr,
};

use crate::{assert_prints, context};

#[test]
fn maps_are_renamed_and_simplified_as_in_mlir() {
    assert_prints(&[
        (
            "affine_map<(i,j)[n]->(j+0,2+i,n*2*3)>",
            "affine_map<(d0, d1)[s0] -> (d1, d0 + 2, s0 * 6)>",
        ),
        (
            "affine_map<(i) -> (i - 1, -i, (i * 4) floordiv 2)>",
            "affine_map<(d0) -> (d0 - 1, -d0, d0 * 2)>",
        ),
        ("affine_set<(i) : (i <= 9, i == 2)>", "affine_set<(d0) : (-d0 + 9 >= 0, d0 - 2 == 0)>"),
        ("memref<2x2xi8, affine_map<(i, j) -> (i + 0, j)>>", "memref<2x2xi8>"),
    ]);
}

#[test]
fn names_and_spaces_make_no_other_type() {
    let ty = |map| context().parse_type(&format!("memref<4x4xf32, affine_map<{map}>>")).unwrap();
    assert_eq!(ty("(i,j)->(j,i)"), ty("(d0, d1) -> (d1, d0)"));
    assert_ne!(ty("(i,j)->(j,i)"), ty("(i,j)->(j,j)"));
}

#[test]
fn a_map_is_built_read_and_evaluated() {
    let (index, size) = (AffineExpr::dimension(0), AffineExpr::symbol(0));
    let results = vec![index.floor_div(4), index.ceil_div(4), index % 4 + size];
    assert!(matches!(results[0].kind(), AffineKind::Binary(AffineOp::FloorDiv, ..)));
    assert!(AffineMap::new(1, 0, results.clone()).is_err());

    let map = AffineMap::new(1, 1, results).unwrap();
    assert_eq!(
        context().parse("(i)[n] -> (i floordiv 4, i ceildiv 4, i mod 4 + n)"),
        Ok(map.clone())
    );
    assert_eq!(map.evaluate(&[-5], &[10]), Ok(vec![-2, -1, 13]));
    assert!(map.evaluate(&[1], &[i64::MAX]).is_err() && map.evaluate(&[], &[1]).is_err());
}

#[test]
fn a_set_knows_its_points() {
    let set: IntegerSetAttr = context().parse("affine_set<(i)[n] : (i >= 0, i <= n)>").unwrap();
    assert_eq!(
        [-1, 0, 3, 4].map(|i| set.value().contains(&[i], &[3]).unwrap()),
        [false, true, true, false]
    );
}
