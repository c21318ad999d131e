// Operations that give a view of a buffer.

#ifndef ATTRGEN_VIEW_LIKE_INTERFACE
#define ATTRGEN_VIEW_LIKE_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface">;
  def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface">;
}
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif
