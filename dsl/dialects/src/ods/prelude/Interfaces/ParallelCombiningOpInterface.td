// Operations that join the results of parallel work.

#ifndef ATTRGEN_PARALLEL_COMBINING_OP_INTERFACE
#define ATTRGEN_PARALLEL_COMBINING_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def InParallelOpInterface : OpInterface<"InParallelOpInterface">;
  def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">;
}

#endif
