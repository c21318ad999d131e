include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def D : Dialect { let name = "d"; }

// An attribute that is named after its definition.
class A<dag params = (ins), string format = "none", list<Trait> more = []> : AttrDef<D, NAME, more> {
  let mnemonic = !tolower(NAME);
  let parameters = params;
  let assemblyFormat = !if(!eq(format, "none"), ?, format);
}
def Maybe : OptionalParameter<"int">;
def Probed : OptionalParameter<"std::optional<int>">;
def Ints : ArrayRefParameter<"int">;
