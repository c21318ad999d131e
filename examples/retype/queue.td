include "mlir/IR/AttrTypeBase.td"

def Queue : Dialect { let name = "queue"; }

def FifoType : TypeDef<Queue, "Fifo"> {
  let mnemonic = "fifo";
  let summary = "A queue of a fixed capacity";
  let parameters = (ins "unsigned":$capacity, "::mlir::Type":$element);
  let assemblyFormat = "`<` $capacity `of` $element `>`";
}
