// Constraints on types.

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

class _Container<string summary, string name, list<Pred> more>
    : Type<And<[_IsA<"::mlir::" # name>] # more>, summary, "::mlir::" # name>;
class _Holding<list<Type> types> : _Its<"getElementType()", AnyTypeOf<types>.predicate>;
class _Shaped<list<Type> types, string summary, string name, list<Pred> more>
    : _Container<summary, name, [_Holding<types>] # more>;
class _Confining<Type type> { Type baseType = type; list<Pred> predicateList = []; }
class OpaqueType<string dialect, string name, string summary> : Type<_Unevaluated, summary>;
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>]>, descr, cppType>;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred, _Holding<allowedTypes>]>, descr, cppType>;

foreach name = ["BaseMemRef", "MemRef", "RankedTensor", "Shaped", "Tensor", "Tuple", "UnrankedMemRef",
                "UnrankedTensor"] in
  def Is # name # TypePred : _IsA<"::mlir::" # name # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasRankPred : _Says<"hasRank()">;
def HasStaticShapePred : _Says<"hasStaticShape()">;
def HasStridesPred : _Says<"isStrided()">;
def HasValueSemanticsPred : _Says<"hasTrait<::mlir::ValueSemantics>()">;

class _Ranks<list<int> ranks> : _OneOf<"getRank()", ranks>;
class _Lengths<list<int> lengths> : _OneOf<"getNumElements()", lengths>;
def _NotRank0 : _Says<"getRank() >= 1">;
def _Fixed : _IsA<"::mlir::FixedVectorType">;
def _Scalable : _IsA<"::mlir::ScalableVectorType">;
def IsVectorOfAnyRankTypePred : _IsA<"::mlir::VectorType">;
def IsFixedVectorOfAnyRankTypePred : _IsA<"::mlir::FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _IsA<"::mlir::ScalableVectorType">;
class _IsVector<list<Pred> more> : And<[IsVectorOfAnyRankTypePred, _NotRank0] # more>;
def IsVectorOfNonZeroRankTypePred : _IsVector<[]>;
def IsFixedVectorOfNonZeroRankTypePred : _IsVector<[_Fixed]>;
def IsVectorTypeWithAllDimsScalablePred : _IsVector<[_Says<"allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred : _IsVector<[
    _Says<"getScalableDims().back()">, Neg<_Asks<"is_contained($_self.getScalableDims().drop_back(), true)">>]>;

class HasAnyRankOfPred<list<int> ranks> : And<[_Ranks<ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[_Says<"getRank() >= " # rank>]>;
class IsVectorOfLengthPred<list<int> allowedLengths> : _IsVector<[_Lengths<allowedLengths>]>;
class IsVectorOfRankPred<list<int> allowedRanks> : _IsVector<[_Ranks<allowedRanks>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : And<[_Fixed, _Lengths<allowedLengths>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : And<[_Fixed, _Ranks<allowedRanks>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths> : And<[_Scalable, _Lengths<allowedLengths>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : And<[_Scalable, _Ranks<allowedRanks>]>;
class IsVectorOfMinLengthPred<int minLength> : _IsVector<[_Says<"getNumElements() >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength> : _IsVector<[_Says<"getNumElements() <= " # maxLength>]>;
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : And<[_OneOf<"getDimSize(" # !if(!ge(n, 0), "", "$_self.getRank() + ") # n # ")", allowedSizes>]>;
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !sub(0, value)); }
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : _Container<"shaped type", "ShapedType", [IsNthDimSizeIsOneOfPred<n, allowedSizes>]>;
class IsVectorOfShape<list<int> shape> : _Says<"getShape() == {" # !interleave(shape, ", ") # "}">;

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<AnyTypeOf<[allowedType, ValueSemanticsContainerOf<[allowedType]>]>.predicate, name>;
def BoolLike : TypeOrValueSemanticsContainer<I1, "Bool-like">;
foreach name = ["Float", "SignlessInteger", "SignlessIntegerOrIndex"] in
  def name # Like : TypeOrValueSemanticsContainer<!cast<Type>("Any" # name), name # "-like">;
foreach name = ["SignlessInteger", "SignlessIntegerOrIndex"] in
  def name # OrFloatLike
      : TypeConstraint<AnyTypeOf<[!cast<Type>(name # "Like"), FloatLike]>.predicate, name # "OrFloat-like">;

def AnyComplex : _Builtin<"ComplexType", "complex type">;
class Complex<Type elType> : _Shaped<[elType], "complex type", "ComplexType", []>, _Confining<AnyComplex> {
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
    : Type<And<[containerPred, _Each<elementTypesCall, etype.predicate>]>, descr> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}
class _Tuple<list<Type> types, string members>
    : MixedContainerType<AnyTypeOf<types>, IsTupleTypePred, members, "tuple">;
class TupleOf<list<Type> allowedTypes> : _Tuple<allowedTypes, _self # ".getTypes()">;
class NestedTupleOf<list<Type> allowedTypes> : _Tuple<allowedTypes, !strconcat("getFlattenedTypes(", _self, ")")>;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _Shaped<allowedTypes, summary, "TensorType", preds>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : _Shaped<allowedTypes, summary, "TensorType", [AnyRankedTensor.predicate] # preds>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : _Shaped<allowedTypes, summary, "TensorType", [AnyUnrankedTensor.predicate] # preds>;
class Non0RankedTensorOf<list<Type> allowedTypes> : TensorOf<allowedTypes, [_NotRank0]>;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "tensor of a static shape">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [_Ranks<ranks>], "tensor of rank " # !interleave(ranks, " or ")>;
class _TensorOfRank<int rank, list<Type> types> : TensorRankOf<types, [rank]>;
class 0DTensorOf<list<Type> allowedTypes> : _TensorOfRank<0, allowedTypes>;
class 1DTensorOf<list<Type> allowedTypes> : _TensorOfRank<1, allowedTypes>;
class 2DTensorOf<list<Type> allowedTypes> : _TensorOfRank<2, allowedTypes>;
class 3DTensorOf<list<Type> allowedTypes> : _TensorOfRank<3, allowedTypes>;
class 4DTensorOf<list<Type> allowedTypes> : _TensorOfRank<4, allowedTypes>;
def AnyNon0RankedTensor : _Container<"tensor", "TensorType", [_NotRank0]>;
def AnyStaticShapeTensor : _Container<"tensor of a static shape", "TensorType", [HasStaticShapePred]>;

class MemRefOf<list<Type> allowedTypes> : _Shaped<allowedTypes, "memref", "MemRefType", []>;
class _SomeMemRef<list<Type> types, Pred more>
    : _Shaped<types, "memref", "MemRefType", [more]>, _Confining<MemRefOf<types>>;
class Non0RankedMemRefOf<list<Type> allowedTypes> : _SomeMemRef<allowedTypes, _NotRank0>;
class StaticShapeMemRefOf<list<Type> allowedTypes> : _SomeMemRef<allowedTypes, HasStaticShapePred>;
class StridedMemRefOf<list<Type> allowedTypes> : _SomeMemRef<allowedTypes, HasStridesPred>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks> : _SomeMemRef<allowedTypes, _Ranks<ranks>>;
// Despite its name, MLIR does not test the strides of this one.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : _SomeMemRef<allowedTypes, _Ranks<ranks>>;
class AnyStridedMemRefOfRank<int rank> : _Container<"memref", "MemRefType", [HasStridesPred, _Ranks<[rank]>]> {
  list<Type> allowedTypes = [AnyType];
}
def AnyNon0RankedMemRef : _Container<"memref", "MemRefType", [_NotRank0]>;
def AnyStaticShapeMemRef : _Container<"memref", "MemRefType", [HasStaticShapePred]>;
def AnyStridedMemRef : _Container<"memref", "MemRefType", [HasStridesPred]>;

class UnrankedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked memref">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "memref or tensor">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "memref">
    : ShapedContainerType<allowedTypes, And<[IsBaseMemRefTypePred] # preds>, summary>;
def _NoScalar : Or<[Neg<HasRankPred>, _NotRank0]>;
def AnyRankedOrUnrankedMemRef : Type<IsBaseMemRefTypePred, "memref">;
def AnyNon0RankedOrUnrankedMemRef : Type<And<[IsBaseMemRefTypePred, _NoScalar]>, "memref">;
def AnyNon0RankedOrUnrankedTensor : Type<And<[IsTensorTypePred, _NoScalar]>, "tensor">;

class _AnyVector<list<Pred> more> : _Container<"vector", "VectorType", more>;
class _VectorOf<list<Type> types, list<Pred> more> : _Shaped<types, "vector", "VectorType", more>;
class _Vector<list<Type> types, list<Pred> more> : _VectorOf<types, more> { list<Type> allowedTypes = types; }
class VectorOfAnyRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, []>;
class VectorOfNonZeroRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, [_NotRank0]>;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, [_Fixed, _NotRank0]>;
class FixedVectorOfAnyRank<list<Type> allowedTypes> : _VectorOf<allowedTypes, [_Fixed]>;
class ScalableVectorOfAnyRank<list<Type> allowedTypes> : _VectorOf<allowedTypes, [_Scalable]>;
class VectorOfRank<list<int> allowedRanks> : _AnyVector<[_NotRank0, _Ranks<allowedRanks>]>;
class FixedVectorOfRank<list<int> allowedRanks> : _AnyVector<[_Fixed, _Ranks<allowedRanks>]>;
class ScalableVectorOfRank<list<int> allowedRanks> : _AnyVector<[_Scalable, _Ranks<allowedRanks>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : _Vector<allowedTypes, [_Scalable, _Ranks<allowedRanks>, _Lengths<allowedLengths>]>;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<allowedTypes, [_NotRank0, _Ranks<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<allowedTypes, [_Fixed, _NotRank0, _Ranks<allowedRanks>]>;
class VectorOfLength<list<int> allowedLengths> : _AnyVector<[_NotRank0, _Lengths<allowedLengths>]>;
class FixedVectorOfLength<list<int> allowedLengths> : _AnyVector<[_Fixed, _Lengths<allowedLengths>]>;
class ScalableVectorOfLength<list<int> allowedLengths> : _AnyVector<[_Scalable, _Lengths<allowedLengths>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes, [_NotRank0, _Lengths<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes, [_Fixed, _Lengths<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes, [_Scalable, _Lengths<allowedLengths>]>;
class VectorOfMinLength<int minLength> : _AnyVector<[IsVectorOfMinLengthPred<minLength>]>;
class VectorOfMaxLength<int maxLength> : _AnyVector<[IsVectorOfMaxLengthPred<maxLength>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _Vector<allowedTypes, [IsVectorOfMinLengthPred<minLength>, IsVectorOfMaxLengthPred<maxLength>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType> : _VectorOf<[elType], [_Fixed, IsVectorOfShape<shape>]>;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, [IsVectorTypeWithOnlyTrailingDimScalablePred]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : _Vector<allowedTypes, [IsVectorTypeWithOnlyTrailingDimScalablePred,
                             IsNthDimSizeIsOneOfPred<-1, allowedTrailingSizes>]>;
def AnyVectorOfNonZeroRank : _AnyVector<[_NotRank0]>;
def AnyFixedVectorOfNonZeroRank : _AnyVector<[_Fixed, _NotRank0]>;
def AnyFixedVectorOfAnyRank : _AnyVector<[_Fixed]>;
def AnyScalableVectorOfAnyRank : _AnyVector<[_Scalable]>;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def !cast<string>(element) # Tensor : TensorOf<[element]>;
  def !cast<string>(element) # MemRef : MemRefOf<[element]>;
}
def IndexTensor : TensorOf<[Index]>;

#endif
