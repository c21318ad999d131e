// Constraints on types. Scalars, classes and element types are evaluated; shapes are only named.

#ifndef ATTRGEN_COMMON_TYPE_CONSTRAINTS
#define ATTRGEN_COMMON_TYPE_CONSTRAINTS

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  string builderCall = "";
}
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType>;
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> { code builderCall = builder; }
class Variadic<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}
class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
}

class _Summary<string given, list<Constraint> parts, string separator> {
  string text = !if(!empty(given), !interleave(!foreach(p, parts, p.summary), separator), given);
}
class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           _Summary<summary, allowedTypeList, " or ">.text, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>,
           _Summary<summary, allowedTypeList, " and ">.text, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

class _Builtin<string name, string summary> : Type<_IsA<"::mlir::" # name>, summary, "::mlir::" # name>;
class _Integer<string test, string summary>
    : Type<CPred<"$_self." # test>, summary, "::mlir::IntegerType">;

def AnyType : Type<TruePred, "any type">;
def NoneType : _Builtin<"NoneType", "none type">;
def Index : _Builtin<"IndexType", "index">;
def GraphType : _Builtin<"GraphType", "graph type">;
def FunctionType : _Builtin<"FunctionType", "function type">;

def AnyInteger : _Builtin<"IntegerType", "integer">;
def AnySignlessInteger : _Integer<"isSignlessInteger()", "signless integer">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;
class AnyI<int width> : _Integer<"isInteger(" # width # ")", width # "-bit integer"> {
  int bitwidth = width;
}
class AnyIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, AnyI<w>)>;
class I<int width> : _Integer<"isSignlessInteger(" # width # ")", width # "-bit signless integer"> {
  int bitwidth = width;
}
class SignlessIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, I<w>)>;
class SI<int width> : _Integer<"isSignedInteger(" # width # ")", width # "-bit signed integer"> {
  int bitwidth = width;
}
class SignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, SI<w>)>;
class UI<int width> : _Integer<"isUnsignedInteger(" # width # ")", width # "-bit unsigned integer"> {
  int bitwidth = width;
}
class UnsignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, UI<w>)>;
foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width : AnyI<width>;
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
}
def I128 : I<128>;

def AnyFloat : _Builtin<"FloatType", "floating-point">;
class F<int width> : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType"> {
  int bitwidth = width;
}
class FloatOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, F<w>)>;
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
def BF16 : Type<_IsA<"::mlir::BFloat16Type">, "bfloat16 type">;
def TF32 : Type<_IsA<"::mlir::FloatTF32Type">, "tf32 type">;
foreach name = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def F # name : Type<_IsA<"::mlir::Float" # name # "Type">, "f" # name # " type">;

class _Container<string summary, string name = "Type", list<Pred> more = [_Unevaluated]>
    : Type<And<[_IsA<"::mlir::" # name>] # more>, summary, "::mlir::" # name>;
class _Holding<list<Type> types>
    : Concat<"", SubstLeaves<"$_self", "elementType", AnyTypeOf<types>.predicate>, "ShapedType.getElementType())">;
class _Shaped<list<Type> types, string summary, string name, list<Pred> more = [_Unevaluated]>
    : _Container<summary, name, [_Holding<types>] # more>;
class _Vector<list<Type> types> : _Shaped<types, "vector", "VectorType"> { list<Type> allowedTypes = types; }
class _Confining<Type type> { Type baseType = type; list<Pred> predicateList = []; }
class OpaqueType<string dialect, string name, string summary> : _Container<summary>;
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type"> : Type<_Unevaluated, descr, cppType>;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred, _Holding<allowedTypes>]>, descr, cppType>;
class TypeOrValueSemanticsContainer<Type allowedType, string name> : Type<_Unevaluated, name>;
class HasAnyRankOfPred<list<int> ranks> : And<[_Unevaluated]>;
class HasRankGreaterOrEqualPred<int rank> : And<[_Unevaluated]>;
class IsVectorOfLengthPred<list<int> allowedLengths> : And<[_Unevaluated]>;
class IsVectorOfRankPred<list<int> allowedRanks> : And<[_Unevaluated]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : And<[_Unevaluated]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : And<[_Unevaluated]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths> : And<[_Unevaluated]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : And<[_Unevaluated]>;
class IsVectorOfMinLengthPred<int minLength> : And<[_Unevaluated]>;
class IsVectorOfMaxLengthPred<int maxLength> : And<[_Unevaluated]>;
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes> : And<[_Unevaluated]>;
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !sub(0, value)); }
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes> : _Container<"shaped type", "ShapedType">;
class IsVectorOfShape<list<int> shape> : CPred<"unevaluated($_self)">;
class ValueSemanticsContainerOf<list<Type> allowedTypes> : _Container<"container">;
foreach name = ["HasRank", "HasStaticShape", "HasStrides", "HasValueSemantics",
                "IsVectorTypeWithAnyDimScalable"] in
  def name # "Pred" : CPred<"unevaluated($_self)">;
foreach name = ["IsFixedVectorOfNonZeroRankType", "IsVectorOfNonZeroRankType",
                "IsVectorTypeWithAllDimsScalable", "IsVectorTypeWithOnlyTrailingDimScalable"] in
  def name # "Pred" : And<[_IsA<"::mlir::VectorType">, _Unevaluated]>;
foreach name = ["BaseMemRef", "MemRef", "RankedTensor", "Shaped", "Tensor", "Tuple", "UnrankedMemRef",
                "UnrankedTensor"] in
  def Is # name # TypePred : _IsA<"::mlir::" # name # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsBaseMemRefTypePred]>;
def IsVectorOfAnyRankTypePred : _IsA<"::mlir::VectorType">;
def IsFixedVectorOfAnyRankTypePred : CPred<"unevaluated($_self)">;
foreach name = ["Bool", "Float", "SignlessInteger", "SignlessIntegerOrIndex"] in
  def name # Like : TypeOrValueSemanticsContainer<AnyType, name # "-like">;
foreach name = ["SignlessIntegerOrFloat", "SignlessIntegerOrIndexOrFloat"] in
  def name # Like : TypeConstraint<_Unevaluated, name # "-like">;

def AnyComplex : _Builtin<"ComplexType", "complex type">;
class Complex<Type elType> : _Container<"complex type", "ComplexType">, _Confining<AnyComplex> {
  Type elementType = elType;
}
def AnyTuple : _Builtin<"TupleType", "tuple">;
def AnyShaped : _Builtin<"ShapedType", "shaped type">;
def AnyTensor : _Builtin<"TensorType", "tensor">;
def AnyRankedTensor : _Builtin<"RankedTensorType", "ranked tensor">;
def AnyUnrankedTensor : _Builtin<"UnrankedTensorType", "unranked tensor">;
def AnyMemRef : _Builtin<"MemRefType", "memref">;
def AnyUnrankedMemRef : _Builtin<"UnrankedMemRefType", "unranked memref">;
def AnyVectorOfAnyRank : _Builtin<"VectorType", "vector">;

class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : _Container<descr> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}
class TupleOf<list<Type> allowedTypes> : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, "", "tuple">;
class NestedTupleOf<list<Type> allowedTypes> : TupleOf<allowedTypes>;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _Shaped<allowedTypes, summary, "TensorType", preds>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : _Shaped<allowedTypes, summary, "TensorType", [AnyRankedTensor.predicate] # preds>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : _Shaped<allowedTypes, summary, "TensorType", [AnyUnrankedTensor.predicate] # preds>;
class _SomeRankedTensor<list<Type> types> : RankedTensorOf<types, [_Unevaluated], "tensor">;
class Non0RankedTensorOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "tensor", "TensorType">;
class StaticShapeTensorOf<list<Type> allowedTypes> : _SomeRankedTensor<allowedTypes>;
class 0DTensorOf<list<Type> allowedTypes> : _SomeRankedTensor<allowedTypes>;
class 1DTensorOf<list<Type> allowedTypes> : _SomeRankedTensor<allowedTypes>;
class 2DTensorOf<list<Type> allowedTypes> : _SomeRankedTensor<allowedTypes>;
class 3DTensorOf<list<Type> allowedTypes> : _SomeRankedTensor<allowedTypes>;
class 4DTensorOf<list<Type> allowedTypes> : _SomeRankedTensor<allowedTypes>;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks> : _SomeRankedTensor<allowedTypes>;
def AnyNon0RankedTensor : _Container<"tensor", "TensorType">;
def AnyStaticShapeTensor : _SomeRankedTensor<[AnyType]>;

class MemRefOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "memref", "MemRefType", []>;
class _SomeMemRef<list<Type> types> : _Shaped<types, "memref", "MemRefType">, _Confining<MemRefOf<types>>;
class Non0RankedMemRefOf<list<Type> allowedTypes> : _SomeMemRef<allowedTypes>;
class StaticShapeMemRefOf<list<Type> allowedTypes> : _SomeMemRef<allowedTypes>;
class StridedMemRefOf<list<Type> allowedTypes> : _SomeMemRef<allowedTypes>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks> : _SomeMemRef<allowedTypes>;
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _SomeMemRef<allowedTypes>;
class AnyStridedMemRefOfRank<int rank> : _Container<"memref", "MemRefType"> {
  list<Type> allowedTypes = [AnyType];
}
def AnyNon0RankedMemRef : _Container<"memref", "MemRefType">;
def AnyStaticShapeMemRef : _Container<"memref", "MemRefType">;
def AnyStridedMemRef : _Container<"memref", "MemRefType">;

class UnrankedMemRefOf<list<Type> allowedTypes> : _Container<"memref or tensor">;
class TensorOrMemRef<list<Type> allowedTypes> : _Container<"memref or tensor">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "memref">
    : _Container<summary>;
def AnyRankedOrUnrankedMemRef : _Container<"memref or tensor">;
def AnyNon0RankedOrUnrankedMemRef : _Container<"memref or tensor">;
def AnyNon0RankedOrUnrankedTensor : _Container<"memref or tensor">;

class VectorOfAnyRankOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "vector", "VectorType", []>;
class VectorOfNonZeroRankOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "vector", "VectorType">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "vector", "VectorType">;
class FixedVectorOfAnyRank<list<Type> allowedTypes> : _Shaped<allowedTypes, "vector", "VectorType">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes> : _Shaped<allowedTypes, "vector", "VectorType">;
class VectorOfRank<list<int> allowedRanks> : _Container<"vector", "VectorType">;
class FixedVectorOfRank<list<int> allowedRanks> : _Container<"vector", "VectorType">;
class ScalableVectorOfRank<list<int> allowedRanks> : _Container<"vector", "VectorType">;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes> : _Vector<allowedTypes>;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
class VectorOfLength<list<int> allowedLengths> : _Container<"vector", "VectorType">;
class FixedVectorOfLength<list<int> allowedLengths> : _Container<"vector", "VectorType">;
class ScalableVectorOfLength<list<int> allowedLengths> : _Container<"vector", "VectorType">;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
class VectorOfMinLength<int minLength> : _Container<"vector", "VectorType">;
class VectorOfMaxLength<int maxLength> : _Container<"vector", "VectorType">;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType> : _Shaped<[elType], "vector", "VectorType">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "vector", "VectorType">;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : _Vector<allowedTypes>;
def AnyVectorOfNonZeroRank : _Container<"vector", "VectorType">;
def AnyFixedVectorOfNonZeroRank : _Container<"vector", "VectorType">;
def AnyFixedVectorOfAnyRank : _Container<"vector", "VectorType">;
def AnyScalableVectorOfAnyRank : _Container<"vector", "VectorType">;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def !cast<string>(element) # Tensor : TensorOf<[element]>;
  def !cast<string>(element) # MemRef : MemRefOf<[element]>;
}
def IndexTensor : TensorOf<[Index]>;

#endif
