// What `load` refuses.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/RegionKindInterface.td"

def Odd : Dialect { let name = "odd"; }

def TiledAttr : AttrDef<Odd, "Tiled", [MemRefLayoutAttrInterface]> { let mnemonic = "tiled"; }

def MixedOp : Op<Odd, "mixed", [RegionKindInterface]> {
  let regions = (region AnyRegion:$graph, AnyRegion:$steps);
}
