include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy : Dialect { let name = "toy"; }
class ToyAttr<string name, list<Trait> traits = []> : AttrDef<Toy, name, traits> { let mnemonic = !tolower(name); }

def Measured : AttrInterface<"Measured", [TypedAttrInterface]> {
  let methods = [InterfaceMethod<"", "uint64_t", "size">];
}

def Mode : I32Enum<"Mode", "", [I32EnumCase<"Up", 0, "up">, I32EnumCase<"NonLeaf", 5, "non-leaf">]>;
def A : I32BitEnumAttrCaseBit<"a", 0>;
def B : I32BitEnumAttrCaseBit<"b", 1>;
def Flags : I32BitEnumAttr<"Flags", "", [
    I32BitEnumAttrCaseNone<"none">, A, B, I32BitEnumAttrCaseBit<"c", 2>, I32BitEnumAttrCaseGroup<"ab", [A, B]>]> {
  let genSpecializedAttr = 0;
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def FlagsAttr : EnumAttr<Toy, Flags, "flags">;

def LoopAttr : ToyAttr<"Loop"> {
  let parameters = (ins "unsigned":$count, DefaultValuedParameter<"Mode", "Mode::Up">:$mode,
                        OptionalParameter<"LoopAttr">:$next);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}
def BlobAttr : ToyAttr<"Blob", [Measured]> {
  let parameters = (ins OptionalArrayRefParameter<"uint64_t">:$sizes, AttributeSelfTypeParameter<"">:$ty);
  let assemblyFormat = "(`<` $sizes^ `>`)?";
}
def CustomAttr : ToyAttr<"Custom"> { let hasCustomAssemblyFormat = 1; }

def TokenType : TypeDef<Toy, "Token", [MemRefElementTypeInterface, DataLayoutTypeInterface]> { let mnemonic = "token"; }
def BitsType : TypeDef<Toy, "Bits", [DenseElementTypeInterface]> {
  let mnemonic = "bits";
  let parameters = (ins "uint16_t":$width);
  let assemblyFormat = "`<` $width `>`";
}

def ConstantOp : Op<Toy, "constant", [ConstantLike, Pure]> {
  let arguments = (ins BlobAttr:$value);
  let results = (outs Type<Neg<TokenType.predicate>>:$result);
}
def DivOp : Op<Toy, "div", [ConditionallySpeculatable, NoMemoryEffect]>;
def StoreOp : Op<Toy, "store", [MemoryEffects<[MemWrite]>]>;

class ToyConstant<string name, Attr held> : Op<Toy, name, [ConstantLike]> {
  let arguments = (ins held:$value);
  let results = (outs AnyType);
}
def PrimeOp : ToyConstant<"prime", ConfinedAttr<I16Attr, [AttrConstraint<CPred<"isPrime($_self)">>]>>;
def SmallOp : ToyConstant<"small", ConfinedAttr<I16Attr, [IntMaxValue<9>]>>;
