// The builtin operations, so that patterns and traits can name them.

#ifndef ATTRGEN_BUILTIN_OPS
#define ATTRGEN_BUILTIN_OPS

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Builtin_Op<string mnemonic, list<Trait> traits = []> : Op<Builtin_Dialect, mnemonic, traits>;
def ModuleOp : Builtin_Op<"module", [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol,
                                     OpAsmOpInterface, GraphRegionNoTerminator]>;
def UnrealizedConversionCastOp : Builtin_Op<"unrealized_conversion_cast", [Pure]>;

#endif
