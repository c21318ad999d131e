// Operations that ask for a dimension.

#ifndef ATTRGEN_SHAPED_OP_INTERFACES
#define ATTRGEN_SHAPED_OP_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface">;
}

#endif
