// Casts between memory spaces.

#ifndef ATTRGEN_MEM_OP_INTERFACES
#define ATTRGEN_MEM_OP_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface">;
  def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface">;
}

#endif
