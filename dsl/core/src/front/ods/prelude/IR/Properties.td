// Properties of operations. They are accepted as arguments and not read.

#ifndef ATTRGEN_PROPERTIES
#define ATTRGEN_PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : Constraint<TruePred, desc> {
  string description = "";
  code storageType = storageTypeParam;
  code interfaceType = interfaceTypeParam;
  string defaultValue;
}
class IntProp<string storageTypeParam, string desc = ""> : Property<storageTypeParam, desc>;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : IntProp<"bool">;
def StringProp : Property<"std::string">;
def UnitProp : Property<"bool">;
class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : Property;
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : Property;
class OptionalProp<Property p, bit canDelegateParsing = true> : Property;
class ArrayProp<Property elem = Property<>, string newSummary = ""> : Property;
class IntArrayProp<Property elem, string newSummary = ""> : Property;

#endif
