// Dialects whose calls can be inlined.

#ifndef ATTRGEN_DIALECT_INLINER_INTERFACE
#define ATTRGEN_DIALECT_INLINER_INTERFACE

include "mlir/IR/Interfaces.td"

let cppNamespace = "::mlir" in
  def DialectInlinerInterface : DialectInterface<"DialectInlinerInterface">;

#endif
