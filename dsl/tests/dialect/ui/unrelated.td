// The mistake in `Whole` is found beside the other two, which cause no more.
include "mlir/IR/AttrTypeBase.td"

def Oven : Dialect { let name = "oven"; }
def Stray : Missing;
def Oven_HeatAttr : AttrDef<Oven, "Heat"> { let mnemonic = 3; }
def ByRecord : AttrDef<Oven, "ByRecord"> { let mnemonic = "r"; let parameters = (ins Oven_HeatAttr:$heat); }
def ByName : AttrDef<Oven, "ByName"> {
  let mnemonic = "n";
  let parameters = (ins "HeatAttr":$heat);
  let assemblyFormat = "`<` $heat `>`";
}
def Whole : AttrDef<Oven, "Whole"> {
  let mnemonic = "whole";
  let parameters = (ins /* once "long":$degrees */ "Kelvin":$degrees);
  let assemblyFormat = "`<` $degrees `>`";
}
