include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
}

class Calc_Op<string mnemonic, list<Trait> traits> : Op<Calc_Dialect, mnemonic, traits>;

def AddOp : Calc_Op<"add", [Pure, Commutative]> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32);
}

def DivOp : Calc_Op<"div", [ConditionallySpeculatable, NoMemoryEffect]> {
  let summary = "Unsigned division, undefined for a divisor of zero";
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32);
}

def LoadOp : Calc_Op<"load", [MemoryEffects<[MemRead]>]> {
  let arguments = (ins AnyMemRef:$source);
  let results = (outs I32);
}

def ScopeOp : Calc_Op<"scope", [RecursivelySpeculatable, RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
}
