// Operations on vectors.

#ifndef ATTRGEN_VECTOR_INTERFACES
#define ATTRGEN_VECTOR_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">;
  def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface">;
}

#endif
