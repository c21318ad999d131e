// Operations that convert between types.

#ifndef ATTRGEN_CAST_INTERFACES
#define ATTRGEN_CAST_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def CastOpInterface : OpInterface<"CastOpInterface">;
}

#endif
