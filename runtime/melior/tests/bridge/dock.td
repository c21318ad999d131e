// A dialect with one of each thing that the bridge handles.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Dock : Dialect {
  let name = "dock";
  let cppNamespace = "::dock";
}

def RangeAttr : AttrDef<Dock, "Range"> {
  let mnemonic = "range";
  let parameters = (ins "uint32_t":$low, "uint32_t":$high, DefaultValuedParameter<"uint32_t", "1">:$step);
  let assemblyFormat = "`<` $low `to` $high (`by` $step^)? `>`";
  let genVerifyDecl = 1;
}

def TagAttr : AttrDef<Dock, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins "::mlir::Attribute":$content);
  let assemblyFormat = "`<` $content `>`";
}

def EmptyAttr : AttrDef<Dock, "Empty", [TypedAttrInterface]> {
  let mnemonic = "empty";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "";
}

def CrateType : TypeDef<Dock, "Crate", [MemRefElementTypeInterface]> {
  let mnemonic = "crate";
  let summary = "a crate";
  let parameters = (ins "::mlir::Type":$content, OptionalParameter<"RangeAttr">:$slots);
  let assemblyFormat = "`<` $content (`,` $slots^)? `>`";
}

def RopeType : TypeDef<Dock, "Rope"> { let mnemonic = "rope"; }

class DockOp<string name, list<Trait> traits = []> : Op<Dock, name, traits>;

def Dock_KeepOp : DockOp<"keep"> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}

def Dock_NumberOp : DockOp<"number", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs AnyInteger:$result);
}

def Dock_PackOp : DockOp<"pack", [Pure]> {
  let arguments = (ins AnyType:$content, RangeAttr:$slots, OptionalAttr<StrAttr>:$label, UnitAttr:$fragile);
  let results = (outs CrateType:$crate);
}

def Side : I32Enum<"Side", "", [I32EnumCase<"Port", 0, "port">, I32EnumCase<"Starboard", 1, "starboard">]>;
def SideAttr : EnumAttr<Dock, Side, "side">;

def Dock_MoorOp : DockOp<"moor", [Pure]> {
  let arguments = (ins DefaultValuedAttr<SideAttr, "Side::Port">:$side, DefaultValuedAttr<I32Attr, "2">:$lines);
  let results = (outs RopeType:$rope);
}

def Dock_TurnOp : DockOp<"turn", [Pure, SameOperandsAndResultType, Involution]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}

def Dock_JoinOp : DockOp<"join", [Pure, Commutative]> {
  let arguments = (ins I32:$left, I32:$right);
  let results = (outs I32:$sum);
}

def Dock_ShareOp : DockOp<"share", [ConditionallySpeculatable, NoMemoryEffect]> {
  let arguments = (ins I32:$total, I32:$parts);
  let results = (outs I32:$each);
}

def Dock_PickOp : DockOp<"pick", [
    TypesMatchWith<"it gives an element", "from", "item", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
  let arguments = (ins AnyTensor:$from);
  let results = (outs AnyType:$item);
}

def Dock_LoadOp : DockOp<"load", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<CrateType>:$crates, Optional<RopeType>:$rope);
}

def Dock_PairOp : DockOp<"pair", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$keys, Variadic<F32>:$values);
}

def Dock_RowsOp : DockOp<"rows"> {
  let arguments = (ins VariadicOfVariadic<I32, "lengths">:$rows, DenseI32ArrayAttr:$lengths);
}

def Dock_RentOp : DockOp<"rent"> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$space);
}

def Dock_ShiftOp : DockOp<"shift", [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region SizedRegion<1>:$body);
}

def Stops : NativeOpTrait<"IsTerminator">;
def Dock_EndOp : DockOp<"end", [Pure, Stops, HasParent<"ShiftOp">]>;

def Dock_JumpOp : DockOp<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$target);
}

def Dock_YardOp : DockOp<"yard", [GraphRegionNoTerminator, IsolatedFromAbove, SymbolTable]> {
  let regions = (region AnyRegion:$body);
}

def Dock_BerthOp : DockOp<"berth", [Symbol, Pure]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
}

def Dock_HailOp : DockOp<"hail", [InferTypeOpInterface]> {
  let arguments = (ins Type<CPred<"floats($_self)">, "something that floats">:$ship);
  let hasVerifier = 1;
}
