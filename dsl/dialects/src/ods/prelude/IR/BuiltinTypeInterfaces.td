// Interfaces of the builtin types. The runtime crate has their methods.

#ifndef ATTRGEN_BUILTIN_TYPE_INTERFACES
#define ATTRGEN_BUILTIN_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  // MLIR has this one from version 23.
  def DenseElementTypeInterface : TypeInterface<"DenseElementType">;
  def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;
  def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
  def FloatTypeInterface : TypeInterface<"FloatType", [DenseElementTypeInterface, VectorElementTypeInterface]>;
  def ShapedTypeInterface : TypeInterface<"ShapedType"> {
    let description = "A type with a shape and an element type.";
    let methods = [
      InterfaceMethod<"The type of each element.", "::mlir::Type", "getElementType">,
      InterfaceMethod<"Whether the number of dimensions is known.", "bool", "hasRank">,
      InterfaceMethod<"The size of each dimension.", "::llvm::ArrayRef<int64_t>", "getShape">,
    ];
  }
  def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface"> {
    let description = "A type that points into memory.";
    let methods = [
      InterfaceMethod<"Where it points.", "::mlir::Attribute", "getMemorySpace">,
      InterfaceMethod<"What it points at.", "::mlir::Type", "getElementType">,
      InterfaceMethod<"Whether it holds more than an address.", "bool", "hasPtrMetadata">,
    ];
  }
}

#endif
