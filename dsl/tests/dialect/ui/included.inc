include "base.inc"

def Far : Dialect { let name = "far"; }
def First : AttrDef<Far, "First"> { let mnemonic = "same"; }
def Second : AttrDef<Far, "Second"> { let mnemonic = "same"; }
// Its warning is not for the file that includes it.
def Unparsed : AttrDef<Far, "Unparsed"> { let attrName = "far.unparsed"; }
