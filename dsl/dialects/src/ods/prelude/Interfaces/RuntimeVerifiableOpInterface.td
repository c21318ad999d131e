// Operations that can be checked when they run.

#ifndef ATTRGEN_RUNTIME_VERIFIABLE_OP_INTERFACE
#define ATTRGEN_RUNTIME_VERIFIABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface">;
}

#endif
