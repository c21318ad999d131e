// Operations that define, use or hold symbols.

#ifndef ATTRGEN_SYMBOL_INTERFACES
#define ATTRGEN_SYMBOL_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def Symbol : OpInterface<"SymbolOpInterface">;
  def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">;
  def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;
}
def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif
