// Attributes that may be the encoding of a tensor.

#ifndef ATTRGEN_TENSOR_ENCODING
#define ATTRGEN_TENSOR_ENCODING

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding">;
}

#endif
