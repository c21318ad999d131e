// Interfaces of the builtin attributes.

#ifndef ATTRGEN_BUILTIN_ATTRIBUTE_INTERFACES
#define ATTRGEN_BUILTIN_ATTRIBUTE_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def TypedAttrInterface : AttrInterface<"TypedAttr"> {
    let description = "An attribute that has a type.";
    let methods = [InterfaceMethod<"The attribute's type.", "::mlir::Type", "getType">];
  }
  def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]> {
    let description = "An attribute that holds the elements of a shaped type.";
  }
  def BlobAttrInterface : AttrInterface<"BlobAttr">;
  def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface"> {
    let description = "An attribute that may be the layout of a memref.";
    let methods = [InterfaceMethod<"The layout as a map.", "::mlir::AffineMap", "getAffineMap">];
  }
}

#endif
