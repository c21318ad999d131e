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
class _Narrowed<string name, string summary> : _Stored<name, summary, _Unevaluated>;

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
    : TypedAttrBase<type, kind, _Unevaluated, summary>;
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
class TypedStrAttr<Type ty> : _Narrowed<"StringAttr", "string attribute">;

class TypeAttrBase<string retType, string summary, Pred typePred = TruePred> : _Narrowed<"TypeAttr", summary>;
class TypeAttrOf<Type ty> : _Narrowed<"TypeAttr", "type attribute of " # ty.summary>;

foreach name = ["AffineMap", "Array", "Bool", "Dictionary", "Elements", "FlatSymbolRef", "IntegerSet",
                "Location", "SymbolRef", "Type", "Unit"] in
  def name # Attr : _Stored<name # "Attr", name # " attribute">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _Stored<denseAttrName, summaryName # " dense array attribute">;
foreach name = ["Bool", "I8", "I16", "I32", "I64", "F32", "F64"] in
  def Dense # name # ArrayAttr : DenseArrayAttrBase<"Dense" # name # "ArrayAttr", "", !tolower(name)>;

class ElementsAttrBase<Pred condition, string summary> : _Stored<"ElementsAttr", summary, condition>;
class _Elements : _Narrowed<"DenseElementsAttr", "elements attribute">;
class IntElementsAttrBase<Pred condition, string summary> : _Elements;
class IntElementsAttrOf<int width> : _Elements;
class SignlessIntElementsAttr<int width> : _Elements;
class FloatElementsAttr<int width> : _Elements;
class RankedSignlessIntElementsAttr<int width, list<int> dims> : _Elements;
class RankedFloatElementsAttr<int width, list<int> dims> : _Elements;
class RankedI32ElementsAttr<list<int> dims> : _Elements;
class RankedI64ElementsAttr<list<int> dims> : _Elements;
class RankedF32ElementsAttr<list<int> dims> : _Elements;
class RankedF64ElementsAttr<list<int> dims> : _Elements;
foreach name = ["AnyInt", "AnyI32", "AnyI64", "F64", "I32", "I64", "Index", "String"] in
  def name # ElementsAttr : _Elements;

class DictionaryAttrBase<Pred condition, string summary> : _Stored<"DictionaryAttr", summary, condition>;
class ArrayAttrBase<Pred condition, string summary> : _Stored<"ArrayAttr", summary, condition>;
class TypedArrayAttrBase<Attr element, string summary> : ArrayAttrBase<_Unevaluated, summary> {
  Attr elementAttr = element;
}
foreach name = ["AffineMap", "Bool", "Dict", "F32", "F64", "FlatSymbolRef", "I32", "I64", "I64SmallVector",
                "IndexList", "Location", "Str", "SymbolRef", "Type"] in
  def name # ArrayAttr : ArrayAttrBase<_Unevaluated, name # " array attribute">;

class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred, "derived attribute"> { code body = b; }
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body>;

class _Bound<string summary> : AttrConstraint<_Unevaluated, summary>;
class ConstantAttr<Attr attribute, string val> : _Bound<"equal to " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, val>;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "unit">;
class IntNEQValue<int n> : _Bound<"other than " # n>;
class IntMinValue<int n> : _Bound<"at least " # n>;
class IntMaxValue<int n> : _Bound<"at most " # n>;
class IntIsOneOf<list<int> values> : _Bound<"one of " # !interleave(values, ", ")>;
def IntNonNegative : _Bound<"not negative">;
def IntPositive : _Bound<"positive">;
def IsNullAttr : _Bound<"absent">;
def IntPowerOf2 : _Bound<"a power of two">;
def IntPositivePowerOf2 : _Bound<"a positive power of two">;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;
class IntArrayNthElemMinValue<int index, int min> : _Bound<"at least " # min # " at " # index>;
class IntArrayNthElemMaxValue<int index, int max> : _Bound<"at most " # max # " at " # index>;
class IntArrayNthElemEq<int index, int value> : _Bound<value # " at " # index>;
class IntArrayNthElemInRange<int index, int min, int max> : _Bound<min # " to " # max # " at " # index>;
class ArrayCount<int n> : _Bound<n # " elements">;
class ArrayMinCount<int n> : _Bound<"at least " # n # " elements">;
class ArrayMaxCount<int n> : _Bound<"at most " # n # " elements">;
class DenseArrayCount<int n> : _Bound<n # " elements">;
class DenseArrayMinCt<int n> : _Bound<"at least " # n # " elements">;
class DenseArrayMaxCt<int n> : _Bound<"at most " # n # " elements">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType> : _Bound<"no negative element">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType> : _Bound<"positive elements">;
class DenseArraySorted<DenseArrayAttrBase arrayType> : _Bound<"sorted">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType> : _Bound<"strictly sorted">;

#endif
