// Operations that bound their integer results.

#ifndef ATTRGEN_INFER_INT_RANGE_INTERFACE
#define ATTRGEN_INFER_INT_RANGE_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def InferIntRangeInterface : OpInterface<"InferIntRangeInterface">;
}

#endif
