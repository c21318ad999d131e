// Sizes and alignments on a target. Their methods work on C++ objects, and are left out.

#ifndef ATTRGEN_DATA_LAYOUT_INTERFACES
#define ATTRGEN_DATA_LAYOUT_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">;
  def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">;
  def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>;
  def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>;
  def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>;
  def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">;
  def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">;
}

#endif
