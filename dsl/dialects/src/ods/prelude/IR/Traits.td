// The kinds of trait.

#ifndef ATTRGEN_TRAITS
#define ATTRGEN_TRAITS

include "mlir/IR/Constraints.td"

class Trait;
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }
class PredTrait<string descr, Pred pred> : Trait { string summary = descr; Pred predicate = pred; }
class GenInternalTrait<string prop, string entityType> : Trait { string trait = prop; }
class NativeTrait<string name, string entityType, code extraClassDeclaration = "",
                  code extraClassDefinition = ""> : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

#endif
