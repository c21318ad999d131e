// Operations whose result types follow from their operands.

#ifndef ATTRGEN_INFER_TYPE_OP_INTERFACE
#define ATTRGEN_INFER_TYPE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;
  def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface">;
  def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface">;
}
def InferTypeOpAdaptor : TraitList<[InferTypeOpInterface]>;
def InferTypeOpAdaptorWithIsCompatible : TraitList<[InferTypeOpInterface]>;
foreach suffix = ["", "WithReify"] in {
  def InferShapedTypeOpAdaptor # suffix : TraitList<[InferShapedTypeOpInterface]>;
  foreach name = ["InferTensorType", "InferTensorTypeAdaptor"] in
    def name # suffix : TraitList<[InferTypeOpInterface, InferShapedTypeOpInterface]>;
}
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;

#endif
