// Operations that know bounds of their results.

#ifndef ATTRGEN_VALUE_BOUNDS_OP_INTERFACE
#define ATTRGEN_VALUE_BOUNDS_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface">;
}

#endif
