// Operations with graph regions.

#ifndef ATTRGEN_REGION_KIND_INTERFACE
#define ATTRGEN_REGION_KIND_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def RegionKindInterface : OpInterface<"RegionKindInterface">;
}
def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif
