// Operations whose results start from an operand.

#ifndef ATTRGEN_DESTINATION_STYLE_OP_INTERFACE
#define ATTRGEN_DESTINATION_STYLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface">;
}

#endif
