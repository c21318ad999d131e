//! What ODS's own constraints take and refuse, as the prelude and as MLIR's headers state them.

use crate::project::Project;
use crate::upstream::llvm;

/// A constraint, and then values that it takes, that it refuses, and that only C++ can judge.
/// Values have `;` between them. The expectations are model-labelled, from the C++ in MLIR 22's
/// headers.
const TYPES: &str = "
VectorOfLengthAndType<[2, 4], [I32]> | vector<4xi32>; vector<2x2xi32> | vector<3xi32>; vector<4xi8>; tensor<4xi32>
VectorOfRankAndType<[2], [F32]> | vector<2x3xf32> | vector<6xf32>
VectorOfMinMaxLengthAndType<2, 3, [I8]> | vector<2xi8>; vector<3xi8> | vector<1xi8>; vector<4xi8>
AnyVectorOfNonZeroRank | vector<1xi8> | vector<i8>
FixedVectorOfLength<[4]> | vector<4xi8> | vector<[4]xi8>
ScalableVectorOfRank<[1]> | vector<[4]xi8> | vector<4xi8>; vector<2x[4]xi8>
FixedVectorOfShapeAndType<[2, 3], I8> | vector<2x3xi8> | vector<3x2xi8>; vector<2x3x1xi8>
VectorWithTrailingDimScalableOfSizeAndType<[4], [I8]> | vector<2x[4]xi8> | vector<[2]x[4]xi8>; vector<2x[8]xi8>
Type<IsVectorTypeWithAllDimsScalablePred> | vector<[2]x[4]xi8> | vector<2x[4]xi8>
ShapedTypeWithNthDimOfSize<1, [3]> | tensor<2x3xi8> | tensor<3xi8>; tensor<3x2xi8>
2DTensorOf<[F32]> | tensor<?x2xf32> | tensor<2xf32>; tensor<*xf32>
StaticShapeTensorOf<[F32]> | tensor<f32>; tensor<2xf32> | tensor<?xf32>; tensor<*xf32>
AnyNon0RankedOrUnrankedTensor | tensor<*xi8>; tensor<2xi8> | tensor<i8>
MemRefRankOf<[I8], [1, 2]> | memref<?xi8> | memref<i8>; memref<*xi8>
TensorOrMemRef<[I8]> | tensor<*xi8>; memref<2xi8> | memref<*xi8>; tensor<2xi1>
AnyStridedMemRef | memref<2xi8>; memref<2xi8, strided<[2]>> | tensor<2xi8> | memref<2xi8, affine_map<(i) -> (i * 2)>>
Complex<F32> | complex<f32> | complex<f64>; tensor<f32>
TupleOf<[I8]> | tuple<>; tuple<i8, i8> | tuple<i8, i1>; tuple<tuple<i8>>
NestedTupleOf<[I8]> | tuple<i8, tuple<i8>> | tuple<tuple<i1>>; tuple<tensor<i8>>
FloatLike | f32; vector<2xf16> | i8; vector<2xi8> | memref<2xf32>
Type<Or<[I8.predicate, CPred<\"isSmall($_self)\">]>> | i8 | | i1
Type<CPred<\"::llvm::cast<my::Grid>($_self).getRank() == 1\">> | | | vector<2xi8>
";

const ATTRIBUTES: &str = "
I8Attr | 1 : i8 | 1 : si8; 1; 1.0
ConfinedAttr<I32Attr, [IntMinValue<-1>, IntMaxValue<255>]> | -1 : i32; 255 : i32 | -2 : i32; 70000 : i32
ConfinedAttr<I64Attr, [IntNEQValue<3>, IntPositive]> | 1 | 3; 0
ConfinedAttr<I64Attr, [IntIsOneOf<[1, 5]>]> | 5 | 2
ConfinedAttr<APIntAttr, [IntNonNegative]> | 0; 127 : ui8 | -1; 200 : ui8; -1 : i200
IntValidAlignment<I8Attr> | 64 : i8 | 3 : i8; 0 : i8; -128 : i8
ConfinedAttr<I64ArrayAttr, [ArrayMinCount<2>, IntArrayNthElemInRange<1, 2, 3>]> | [9, 2] | [9]; [9, 4]; [9, 2 : i8]
ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<2>, DenseArrayStrictlyPositive<DenseI32ArrayAttr>]> | array<i32: 1, 2> | array<i32: 1>; array<i32: 0, 2>
ConfinedAttr<DenseI8ArrayAttr, [DenseArraySorted<DenseI8ArrayAttr>]> | array<i8: -1, 2, 2> | array<i8: 2, 1>
ConfinedAttr<DenseF32ArrayAttr, [DenseArrayStrictlySorted<DenseF32ArrayAttr>]> | array<f32: 1.0, 2.0> | array<f32: 2.0, 2.0>
RankedI32ElementsAttr<[2]> | dense<1> : vector<2xi32> | dense<1> : vector<4xi32>; dense<1> : vector<2xi8>
RankedF32ElementsAttr<[1, 2]> | dense<1.0> : tensor<1x2xf32> | dense<1.0> : tensor<2xf32>
TypeAttrOf<VectorOfLength<[4]>> | vector<4xi8> | vector<3xi8>; 4
TypeArrayAttr | []; [i8] | [i8, 1]
TypedStrAttr<I8> | \"a\" : i8 | \"a\"
Level | 1 : i32; 5 : i32 | 2 : i32; 1
ConfinedAttr<I64Attr, [AttrConstraint<CPred<\"isPrime($_self)\">>]> | | 7 : i8 | 7
";

const HEAD: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; }
def Level : I32EnumAttr<"Level", "", [I32EnumAttrCase<"Low", 1>, I32EnumAttrCase<"High", 5>]> {
  let cppNamespace = "d";
}
class Constant<string name, Attr held, Type given> : Op<D, name, [ConstantLike]> {
  let arguments = (ins held:$value);
  let results = (outs given);
}
"#;

fn assert_verdicts(header_flags: &[&str]) {
    let (mut source, mut cases) = (HEAD.to_owned(), Vec::new());
    let rows = TYPES.trim().lines().map(|row| (row, true));
    for (index, (row, is_type)) in
        rows.chain(ATTRIBUTES.trim().lines().map(|row| (row, false))).enumerate()
    {
        let (constraint, values) = row.split_once(" |").unwrap();
        source += &match is_type {
            true => format!("def : Constant<\"gives{index}\", AnyAttr, {constraint}>;\n"),
            false => format!("def : Constant<\"holds{index}\", {constraint}, AnyType>;\n"),
        };
        for (values, verdict) in values.split('|').zip(['y', 'n', '?']) {
            let values = values.split(';').map(str::trim).filter(|value| !value.is_empty());
            cases.extend(values.map(|value| (index, constraint, value, verdict)));
        }
    }
    let project = Project::new("constraints");
    project.generate("with_prelude", &source, &[]);
    project.generate("with_headers", &source, header_flags);
    let output = project.run(&cases.iter().map(|case| case.2).collect::<Vec<_>>());
    assert_eq!(output.lines().count(), cases.len());
    let mut wrong = Vec::new();
    for (line, (index, constraint, value, expected)) in output.lines().zip(cases) {
        let verdicts: Vec<char> = line.split(' ').map(|row| row.as_bytes()[index].into()).collect();
        if verdicts != [expected; 2] {
            wrong.push(format!("{constraint} on {value}: {verdicts:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_prelude_tests_shapes_and_bounds() {
    assert_verdicts(&[]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlirs_headers_give_the_same_verdicts() {
    assert_verdicts(&["-I", &llvm("--includedir")]);
}
