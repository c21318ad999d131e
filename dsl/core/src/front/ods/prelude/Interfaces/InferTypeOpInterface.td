// Operations whose result types follow from their operands.

#ifndef ATTRGEN_INFER_TYPE_OP_INTERFACE
#define ATTRGEN_INFER_TYPE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;
  def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface">;
  def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface">;
}
class _Inferring<string name, list<Trait> parts> : TraitList<parts # [NativeOpTrait<name>]>;
foreach suffix = ["", "WithIsCompatible"] in
  def InferTypeOpAdaptor # suffix : _Inferring<"InferTypeOpAdaptor", [InferTypeOpInterface]>;
foreach suffix = ["", "WithReify"] in {
  def InferShapedTypeOpAdaptor # suffix : _Inferring<"InferShapedTypeOpAdaptor", [InferShapedTypeOpInterface]>;
  def InferTensorType # suffix
      : _Inferring<"InferTensorType", [InferTypeOpInterface, InferShapedTypeOpInterface]>;
  def InferTensorTypeAdaptor # suffix
      : _Inferring<"InferTensorType", [InferTypeOpInterface, !cast<Trait>("InferShapedTypeOpAdaptor")]>;
}
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;

#endif
