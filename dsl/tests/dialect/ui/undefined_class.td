include "base.inc"

def Load : Op<D, "load"> {
  let arguments = (ins Type<CPred<"::llvm::isa<d::PointerType, ::far::HandleType>($_self)">>:$address);
}
