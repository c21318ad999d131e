// Operations that know the strides of their results.

#ifndef ATTRGEN_INFER_STRIDED_METADATA_INTERFACE
#define ATTRGEN_INFER_STRIDED_METADATA_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface">;
}

#endif
