include "included.inc"

def Own : AttrDef<D, "Own"> { let mnemonic = "own"; }
