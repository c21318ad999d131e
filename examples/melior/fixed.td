include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Fixed : Dialect {
  let name = "fixed";
  let summary = "Decimal fixed-point numbers";
}

def DecimalType : TypeDef<Fixed, "Decimal"> {
  let mnemonic = "decimal";
  let summary = "a decimal number";
  let parameters = (ins "uint32_t":$places);
  let assemblyFormat = "`<` $places `>`";
  let genVerifyDecl = 1;
}

def RatioAttr : AttrDef<Fixed, "Ratio", [TypedAttrInterface]> {
  let mnemonic = "ratio";
  let summary = "a fraction";
  let parameters = (ins "int32_t":$numerator, DefaultValuedParameter<"int32_t", "1">:$denominator,
                        AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $numerator (`over` $denominator^)? `>`";
  let genVerifyDecl = 1;
}

def ConstantOp : Op<Fixed, "constant", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins RatioAttr:$value);
  let results = (outs DecimalType:$result);
}

class BinaryOp<string name, list<Trait> traits> : Op<Fixed, name, traits # [SameOperandsAndResultType]> {
  let arguments = (ins DecimalType:$left, DecimalType:$right);
  let results = (outs DecimalType:$result);
}

def AddOp : BinaryOp<"add", [Pure, Commutative]>;
def MulOp : BinaryOp<"mul", [Pure, Commutative]>;
def DivOp : BinaryOp<"div", [NoMemoryEffect, ConditionallySpeculatable]>;

def FromIntOp : Op<Fixed, "from_int", [Pure]> {
  let arguments = (ins I64:$integer);
  let results = (outs DecimalType:$result);
}

def TruncateOp : Op<Fixed, "truncate", [Pure]> {
  let arguments = (ins DecimalType:$number);
  let results = (outs I64:$result);
}
