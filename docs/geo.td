include "mlir/IR/EnumAttr.td"

def Geo : Dialect { let name = "geo"; }

def Datum : I32Enum<"Datum", "A model of the earth", [
  I32EnumCase<"Sphere", 0, "sphere">, I32EnumCase<"Ellipsoid", 1, "ellipsoid">]>;

def PinAttr : AttrDef<Geo, "Pin"> {
  let mnemonic = "pin";
  let summary = "A marked place";
  let parameters = (ins StringRefParameter<"What it is called">:$label, "int32_t":$latitude,
                        DefaultValuedParameter<"Datum", "Datum::Sphere">:$datum);
  let assemblyFormat = "`<` $label `at` struct($latitude, $datum) `>`";
  let genVerifyDecl = 1;
}
