// What the two designs share.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "Undefined behaviour";
  let useDefaultAttributePrinterParser = 1;
}

def PoisonAttrInterface : AttrInterface<"PoisonAttrInterface"> {
  let description = "A value whose use is undefined.";
}

class UB_Poison<list<Trait> traits> : AttrDef<UB_Dialect, "Poison", [PoisonAttrInterface] # traits> {
  let mnemonic = "poison";
}

class UB_Constant<Attr held> : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let arguments = (ins held:$value);
  let results = (outs AnyType);
}
