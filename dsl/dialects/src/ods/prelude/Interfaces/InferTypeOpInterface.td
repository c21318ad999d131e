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
class InferTypeOpAdaptorBase<code additionalDecls = ""> : _Inferring<"InferTypeOpAdaptor", [InferTypeOpInterface]>;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : _Inferring<"InferShapedTypeOpAdaptor", [InferShapedTypeOpInterface]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : _Inferring<"InferTensorType", [InferTypeOpInterface, InferShapedTypeOpInterface]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : _Inferring<"InferTensorType", [InferTypeOpInterface, InferShapedTypeOpAdaptorBase<>]>;
foreach suffix = ["", "WithIsCompatible"] in
  def InferTypeOpAdaptor # suffix : InferTypeOpAdaptorBase;
foreach suffix = ["", "WithReify"] in {
  def InferShapedTypeOpAdaptor # suffix : InferShapedTypeOpAdaptorBase;
  def InferTensorType # suffix : InferTensorTypeBase;
  def InferTensorTypeAdaptor # suffix : InferTensorTypeAdaptorBase;
}
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;

#endif
