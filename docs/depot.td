include "mlir/IR/AttrTypeBase.td"

def Depot : Dialect { let name = "depot"; }

def SpanAttr : AttrDef<Depot, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "Range":$range);
  let hasCustomAssemblyFormat = 1;
}

def ShelfType : TypeDef<Depot, "Shelf"> {
  let mnemonic = "shelf";
  let parameters = (ins "::mlir::Type":$element, "::mlir::Attribute":$slots);
  let assemblyFormat = "`<` $element `,` $slots `>`";
}
