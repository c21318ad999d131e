// Operations whose operands are indexed by affine maps.

#ifndef ATTRGEN_INDEXING_MAP_OP_INTERFACE
#define ATTRGEN_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface">;
}

#endif
