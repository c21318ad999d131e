// The builtin types, as constraints. The runtime crate has the types themselves.

#ifndef ATTRGEN_BUILTIN_TYPES
#define ATTRGEN_BUILTIN_TYPES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def ValueSemantics : NativeTypeTrait<"ValueSemantics">;

foreach name = ["BFloat16", "Complex", "Float16", "Float32", "Float64", "Function", "Index", "Integer",
                "MemRef", "None", "Opaque", "RankedTensor", "Tuple", "UnrankedMemRef", "UnrankedTensor",
                "Vector"] in
  def Builtin_ # name : _Builtin<name # "Type", name # " type">;

foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN", "8E4M3FNUZ",
                  "8E5M2", "8E5M2FNUZ", "8E8M0FNU", "80", "128", "TF32"] in
  def Builtin_Float # format : _Builtin<"Float" # format # "Type", "float type">;
def Builtin_Graph : _Builtin<"GraphType", "graph type">;
def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}
class Builtin_FunctionLike<string Name, string typeMnemonic> : Builtin_Type<Name, typeMnemonic>;
class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic>;
class Builtin_CachedFloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic>;

#endif
