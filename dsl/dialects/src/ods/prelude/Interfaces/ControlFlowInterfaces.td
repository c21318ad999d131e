// Operations that transfer control.

#ifndef ATTRGEN_CONTROL_FLOW_INTERFACES
#define ATTRGEN_CONTROL_FLOW_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def BranchOpInterface : OpInterface<"BranchOpInterface">;
  def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">;
  def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface">;
  def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">;
  def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">;
  def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">;
}
def ReturnLike : TraitList<[RegionBranchTerminatorOpInterface, NativeOpTrait<"ReturnLike">]>;

#endif
