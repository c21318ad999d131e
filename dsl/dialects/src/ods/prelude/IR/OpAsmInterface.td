// Interfaces that name values and aliases in printed IR.

#ifndef ATTRGEN_OP_ASM_INTERFACE
#define ATTRGEN_OP_ASM_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;
  def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;
  def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
}
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc>;

#endif
