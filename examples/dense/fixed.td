include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def Fixed_Dialect : Dialect {
  let name = "fixed";
  let useDefaultTypePrinterParser = 1;
}

def QType : TypeDef<Fixed_Dialect, "Q", [DenseElementTypeInterface]> {
  let mnemonic = "q";
  let summary = "A fixed-point number of 16 bits, so many of them after the point";
  let parameters = (ins "uint8_t":$fraction);
  let assemblyFormat = "`<` $fraction `>`";
}

def HandleType : TypeDef<Fixed_Dialect, "Handle"> {
  let mnemonic = "handle";
  let summary = "A type with no dense form";
}
