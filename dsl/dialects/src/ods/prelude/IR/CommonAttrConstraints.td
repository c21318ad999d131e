// Constraints on attributes.

#ifndef ATTRGEN_COMMON_ATTR_CONSTRAINTS
#define ATTRGEN_COMMON_ATTR_CONSTRAINTS

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  code storageType;
  code returnType;
  code convertFromStorage = "";
  string constBuilderCall;
  string defaultValue;
  Type valueType;
  Attr baseAttr;
  bit isOptional = false;
  string cppNamespace = "";
  string description = "";
}
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

class _Wrapping<Attr attr, Pred condition = attr.predicate> : Attr<condition, attr.summary> {
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let valueType = attr.valueType;
  let baseAttr = attr;
}
class OptionalAttr<Attr attr> : _Wrapping<attr> { let isOptional = true; }
class DefaultValuedAttr<Attr attr, string val> : _Wrapping<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _Wrapping<attr> {
  let defaultValue = val;
  let isOptional = true;
}
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : _Wrapping<attr, And<[attr.predicate] # !foreach(c, constraints, c.predicate)>> {
  let summary = attr.summary # " with " # _Summary<"", constraints, " and ">.text;
  let isOptional = attr.isOptional;
  let defaultValue = attr.defaultValue;
  list<AttrConstraint> attrConstraints = constraints;
}

// Stored as a builtin attribute, and either any value of it or only some.
class _Stored<string name, string summary, Pred condition = _IsA<"::mlir::" # name>>
    : Attr<condition, summary> {
  let storageType = "::mlir::" # name;
  let returnType = storageType;
}
class _Narrowing<string name, list<Pred> more> : And<[_IsA<"::mlir::" # name>] # more>;
class _Narrowed<string name, string summary, list<Pred> more> : _Stored<name, summary, _Narrowing<name, more>>;
class _Typed<Type type> : _Its<"getType()", type.predicate>;

def AnyAttr : _Stored<"Attribute", "any attribute", TruePred>;
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>, _Summary<summary, allowedAttrs, " or ">.text> {
  let returnType = cppType;
  list<Attr> allowedAttributes = allowedAttrs;
}
class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>, _Summary<"", constraints, " and ">.text>;

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : _Stored<attrKind, descr, condition> {
  let valueType = attrValType;
}
class _Number<Type type, string kind, string summary = type.summary # " attribute">
    : TypedAttrBase<type, kind, _Narrowing<kind, [_Typed<type>]>, summary>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class SignlessIntegerAttrBase<I attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class FloatAttrBase<F attrValType, string descr> : _Number<attrValType, "FloatAttr", descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr>;
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr>;
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr>;
foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width # Attr : AnyIntegerAttrBase<AnyI<width>, width # "-bit integer attribute">;
  def I # width # Attr : SignlessIntegerAttrBase<I<width>, width # "-bit signless integer attribute">;
  def SI # width # Attr : SignedIntegerAttrBase<SI<width>, width # "-bit signed integer attribute">;
  def UI # width # Attr : UnsignedIntegerAttrBase<UI<width>, width # "-bit unsigned integer attribute">;
}
def IndexAttr : _Number<Index, "IntegerAttr">;
def APIntAttr : _Stored<"IntegerAttr", "arbitrary integer attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

class StringBasedAttr<Pred condition, string descr> : _Stored<"StringAttr", descr, condition>;
def StrAttrPred : _IsA<"::mlir::StringAttr">;
def StrAttr : StringBasedAttr<_IsA<"::mlir::StringAttr">, "string attribute">;
def SymbolNameAttr : StringBasedAttr<_IsA<"::mlir::StringAttr">, "string attribute">;
class TypedStrAttr<Type ty> : _Narrowed<"StringAttr", "string attribute", [_Typed<ty>]>;

class TypeAttrBase<string retType, string summary, Pred typePred = TruePred>
    : _Narrowed<"TypeAttr", summary, [_Its<"cast<TypeAttr>().getValue()", And<[_IsA<retType>, typePred]>>]>;
class TypeAttrOf<Type ty> : TypeAttrBase<"::mlir::Type", "type attribute of " # ty.summary, ty.predicate>;

foreach name = ["AffineMap", "Array", "Bool", "Dictionary", "Elements", "FlatSymbolRef", "IntegerSet",
                "Location", "SymbolRef", "Type", "Unit"] in
  def name # Attr : _Stored<name # "Attr", name # " attribute">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _Stored<denseAttrName, summaryName # " dense array attribute">;
foreach name = ["Bool", "I8", "I16", "I32", "I64", "F32", "F64"] in
  def Dense # name # ArrayAttr : DenseArrayAttrBase<"Dense" # name # "ArrayAttr", "", !tolower(name)>;

class ElementsAttrBase<Pred condition, string summary> : _Stored<"ElementsAttr", summary, condition>;
class _Elements<string kind, list<Pred> more>
    : _Stored<"DenseElementsAttr", "elements attribute", _Narrowing<"Dense" # kind # "ElementsAttr", more>>;
class _IntElements<Type type> : _Elements<"Int", [_Holding<[type]>]>;
class IntElementsAttrBase<Pred condition, string summary> : _Elements<"Int", [condition]>;
class IntElementsAttrOf<int width> : _IntElements<AnyI<width>>;
class SignlessIntElementsAttr<int width> : _IntElements<I<width>>;
class FloatElementsAttr<int width> : _Elements<"FP", [_Holding<[F<width>]>]>;
class RankedSignlessIntElementsAttr<int width, list<int> dims>
    : _Elements<"Int", [_Holding<[I<width>]>, IsVectorOfShape<dims>]>;
class RankedFloatElementsAttr<int width, list<int> dims>
    : _Elements<"FP", [_Holding<[F<width>]>, IsVectorOfShape<dims>]>;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
foreach name = ["AnyI32", "AnyI64", "I32", "I64", "Index"] in
  def name # ElementsAttr : _IntElements<!cast<Type>(name)>;
def AnyIntElementsAttr : _Elements<"Int", []>;
def F64ElementsAttr : FloatElementsAttr<64>;
def StringElementsAttr : _Stored<"DenseStringElementsAttr", "elements attribute">;

class DictionaryAttrBase<Pred condition, string summary> : _Stored<"DictionaryAttr", summary, condition>;
class ArrayAttrBase<Pred condition, string summary> : _Stored<"ArrayAttr", summary, condition>;
class _ArrayOf<Attr item, string summary = "array of " # item.summary>
    : _Narrowed<"ArrayAttr", summary, [_Each<_self, item.predicate>]>;
class TypedArrayAttrBase<Attr element, string summary> : _ArrayOf<element, summary> { Attr elementAttr = element; }
foreach name = ["AffineMap", "Bool", "F32", "F64", "FlatSymbolRef", "I32", "I64", "Location", "Str", "SymbolRef",
                "Type"] in
  def name # ArrayAttr : _ArrayOf<!cast<Attr>(name # "Attr")>;
def DictArrayAttr : _ArrayOf<DictionaryAttr>;
def I64SmallVectorArrayAttr : _ArrayOf<I64Attr>;
def IndexListArrayAttr : _ArrayOf<I64ArrayAttr>;

class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred, "derived attribute"> { code body = b; }
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body>;

class _Bound<string summary, Pred test = _Unevaluated> : AttrConstraint<test, summary>;
class ConstantAttr<Attr attribute, string val> : _Bound<"equal to " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, val>;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "unit">;
def IsNullAttr : _Bound<"absent">;

class _Value<string bound> : _Bound<"value " # bound, _Says<"getInt() " # bound>>;
class IntNEQValue<int n> : _Value<"!= " # n>;
class IntMinValue<int n> : _Value<">= " # n>;
class IntMaxValue<int n> : _Value<"<= " # n>;
class IntIsOneOf<list<int> values> : _Bound<"one of " # !interleave(values, ", "), _OneOf<"getInt()", values>>;
def IntNonNegative : _Value<">= 0">;
def IntPositive : _Value<"> 0">;
def IntPowerOf2 : _Bound<"a power of two", _Says<"isPowerOf2()">>;
def IntPositivePowerOf2 : _Bound<"a positive power of two", And<[IntPositive.predicate, IntPowerOf2.predicate]>>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class _Item<int index, list<string> bounds> : _Bound<
    "item " # index # " " # !interleave(bounds, " and "),
    And<!foreach(bound, bounds, _Asks<"cast<IntegerAttr>($_self[" # index # "]).getInt() " # bound>)>>;
class IntArrayNthElemMinValue<int index, int min> : _Item<index, [">= " # min]>;
class IntArrayNthElemMaxValue<int index, int max> : _Item<index, ["<= " # max]>;
class IntArrayNthElemEq<int index, int value> : _Item<index, ["== " # value]>;
class IntArrayNthElemInRange<int index, int min, int max> : _Item<index, [">= " # min, "<= " # max]>;

class _Length<string bound> : _Bound<"length " # bound, _Says<"size() " # bound>>;
class ArrayCount<int n> : _Length<"== " # n>;
class ArrayMinCount<int n> : _Length<">= " # n>;
class ArrayMaxCount<int n> : _Length<"<= " # n>;
class DenseArrayCount<int n> : _Length<"== " # n>;
class DenseArrayMinCt<int n> : _Length<">= " # n>;
class DenseArrayMaxCt<int n> : _Length<"<= " # n>;

class _Items<Attr array, string bound> : _Bound<
    "items " # bound, CPred<"all_of($_self.cast<" # array # ">(), [&](auto v) { return v " # bound # "; })">>;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType> : _Items<arrayType, ">= 0">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType> : _Items<arrayType, "> 0">;
class DenseArraySorted<DenseArrayAttrBase arrayType> : _Bound<"sorted", _Asks<"is_sorted($_self)">>;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : _Bound<"strictly sorted", _Asks<"is_sorted($_self) && has_no_repeats($_self)">>;

#endif
