// Memory that can be split up, or promoted to values.

#ifndef ATTRGEN_MEMORY_SLOT_INTERFACES
#define ATTRGEN_MEMORY_SLOT_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">;
  def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface">;
  def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">;
  def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">;
  def PromotableOpInterface : OpInterface<"PromotableOpInterface">;
  def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">;
  def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface"> {
    let methods = [InterfaceMethod<"The type of one part.", "::mlir::Type", "getTypeAtIndex",
                                   (ins "::mlir::Attribute":$index)>];
  }
}

#endif
