// Operations with an alignment.

#ifndef ATTRGEN_ALIGNMENT_ATTR_INTERFACE
#define ATTRGEN_ALIGNMENT_ATTR_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface">;
}

#endif
