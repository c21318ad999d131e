include "mlir/IR/EnumAttr.td"
include "mlir/IR/Interfaces.td"

let cppNamespace = "base" in {
  def Measured : TypeInterface<"Measured"> { let methods = [InterfaceMethod<"", "unsigned", "getWidth">]; }
  def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]>;
}
