// Operations that write their own properties as bytecode.

#ifndef ATTRGEN_BYTECODE_OP_INTERFACE
#define ATTRGEN_BYTECODE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def BytecodeOpInterface : OpInterface<"BytecodeOpInterface">;

#endif
