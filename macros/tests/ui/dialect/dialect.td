include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def T_Dialect : Dialect { let name = "t"; }

#ifdef HOOK
def SizeAttr : AttrDef<T_Dialect, "Size"> {
  let mnemonic = "size";
  let parameters = (ins "unsigned":$bytes);
  let assemblyFormat = "`<` custom<Bytes>($bytes) `>`";
}
#endif

#ifdef INTERFACE
def Shiny : AttrInterface<"Shiny"> {
  let methods = [InterfaceMethod<"", "bool", "isShiny">];
}
def GoldAttr : AttrDef<T_Dialect, "Gold", [Shiny]> { let mnemonic = "gold"; }
#endif

#ifdef BASE
def PositType : TypeDef<T_Dialect, "Posit", [FloatTypeInterface]> { let mnemonic = "posit"; }
#endif

#ifdef SPECULATION_HOOK
def DivOp : Op<T_Dialect, "div", [ConditionallySpeculatable]>;
#endif

#ifdef UNKNOWN_TYPE
def TripleAttr : AttrDef<T_Dialect, "Triple"> {
  let mnemonic = "triple";
  let parameters = (ins "::llvm::Triple":$triple);
  let assemblyFormat = "`<` $triple `>`";
}
#endif

#ifdef CONTRADICTIONS
def StoreOp : Op<T_Dialect, "store", [Pure, MemoryEffects<[MemWrite]>]>;
def ScopeOp : Op<T_Dialect, "scope", [AlwaysSpeculatable, RecursivelySpeculatable]>;
def Folds : NativeOpTrait<"Folds", [Commutative]>;
def AddOp : Op<T_Dialect, "add", [Folds]>;
#endif

#ifdef UNTYPED_CONSTANT
def PoisonAttr : AttrDef<T_Dialect, "Poison"> { let mnemonic = "poison"; }
def PoisonOp : Op<T_Dialect, "poison", [ConstantLike]> {
  let arguments = (ins PoisonAttr:$value);
  let results = (outs AnyType);
}
#endif
