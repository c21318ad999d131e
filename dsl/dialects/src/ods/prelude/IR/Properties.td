// Properties of operations. The table lists them among the attributes.

#ifndef ATTRGEN_PROPERTIES
#define ATTRGEN_PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  string defaultValue;
  Property baseProperty;

  // These only steer the generation of C++.
  code assignToStorage = "";
  code convertFromAttribute = "";
  code convertFromStorage = "";
  code convertToAttribute = "";
  code hashProperty = "";
  code optionalParser = "";
  code parser = "";
  code printer = "";
  code readFromMlirBytecode = "";
  code storageTypeValueOverride = "";
  code writeToMlirBytecode = "";
}
class IntProp<string storageTypeParam, string desc = ""> : Property<storageTypeParam, desc>;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : IntProp<"bool">;
def StringProp : Property<"std::string">;
def UnitProp : Property<"bool"> { let defaultValue = "false"; }
class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : Property<p.storageType, p.summary> {
  let defaultValue = default;
  let predicate = p.predicate;
}
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : Property<p.storageType, newSummary> {
  let defaultValue = p.defaultValue;
  let predicate = pred;
}
class ConstantProp<Property prop, string val> : ConfinedProp<prop, _Unevaluated> { string value = val; }
class OptionalProp<Property p, bit canDelegateParsing = true> : Property<"", "optional " # p.storageType> {
  let defaultValue = "std::nullopt";
}
class ArrayProp<Property elem = Property<>, string newSummary = ""> : Property<"", "array of " # elem.storageType>;
class IntArrayProp<Property elem, string newSummary = ""> : Property<"", "array of " # elem.storageType>;

// The earlier names, which MLIR still has.
class _Renamed : Deprecated<"its name now ends in `Prop`">;
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>, _Renamed;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default>, _Renamed;
class ConfinedProperty<Property p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred>, _Renamed;
class OptionalProperty<Property p, bit canDelegateParsing = true> : OptionalProp<p>, _Renamed;
class ArrayProperty<Property elem = Property<>, string newSummary = ""> : ArrayProp<elem>, _Renamed;
class IntArrayProperty<Property elem, string newSummary = ""> : IntArrayProp<elem>, _Renamed;
foreach kind = ["Bool", "I32", "I64", "String", "Unit"] in
  def kind # "Property" : Property<!cast<Property>(kind # "Prop").storageType>, _Renamed {
    let defaultValue = !cast<Property>(kind # "Prop").defaultValue;
  }

#endif
