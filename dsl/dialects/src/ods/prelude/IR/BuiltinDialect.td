// The builtin dialect. The runtime crate has its attributes and types.

#ifndef ATTRGEN_BUILTIN_DIALECT
#define ATTRGEN_BUILTIN_DIALECT

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect { let name = "builtin"; let cppNamespace = "::mlir"; }

#endif
