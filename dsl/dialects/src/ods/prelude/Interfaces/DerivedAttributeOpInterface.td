// Operations with attributes that are computed.

#ifndef ATTRGEN_DERIVED_ATTRIBUTE_OP_INTERFACE
#define ATTRGEN_DERIVED_ATTRIBUTE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface">;
}

#endif
