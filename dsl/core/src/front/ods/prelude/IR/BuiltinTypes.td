// The builtin types, as constraints. The runtime crate has the types themselves.

#ifndef ATTRGEN_BUILTIN_TYPES
#define ATTRGEN_BUILTIN_TYPES

include "mlir/IR/BuiltinTypeInterfaces.td"

def ValueSemantics : NativeTypeTrait<"ValueSemantics">;

foreach name = ["BFloat16", "Complex", "Float16", "Float32", "Float64", "Function", "Index", "Integer",
                "MemRef", "None", "Opaque", "RankedTensor", "Tuple", "UnrankedMemRef", "UnrankedTensor",
                "Vector"] in
  def Builtin_ # name : _Builtin<name # "Type", name # " type">;

#endif
