// Operations that can be split into tiles.

#ifndef ATTRGEN_TILING_INTERFACE
#define ATTRGEN_TILING_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def TilingInterface : OpInterface<"TilingInterface">;
  def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>;
}

#endif
