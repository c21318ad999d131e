include "common.td"

def PoisonAttr : UB_Poison<[TypedAttrInterface]> {
  let parameters = (ins "::mlir::Type":$type);
  let assemblyFormat = "`<` $type `>`";
}
def PoisonOp : UB_Constant<PoisonAttr>;
