// Loops.

#ifndef ATTRGEN_LOOP_LIKE_INTERFACE
#define ATTRGEN_LOOP_LIKE_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">;
}
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
