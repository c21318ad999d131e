// flags: --hooks-for Taged --map-type Extant=u8 --extern-dialect e=crate::e
include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }

def Sized : TypeInterface<"Sized"> {
  let methods = [InterfaceMethod<"", "Extent", "getExtent">];
}

def Secret : TypeDef<D, "Secret"> { let typeName = "d.secret"; }

def Tagged : AttrDef<D, "Tagged"> {
  let mnemonic = "tagged";
  let parameters = (ins "Attribute":$tag, "Type":$over);
  let assemblyFormat = "`<` $tag `:` $over `>`";
}

def Even : TypeConstraint<CPred<"isEven($_self)">, "even">;
def Lane : TypeDef<D, "Lane"> {
  let mnemonic = "lane";
  let parameters = (ins Even:$element);
  let assemblyFormat = "`<` $element `>`";
}
