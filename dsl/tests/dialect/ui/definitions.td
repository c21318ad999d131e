include "base.inc"

def Dotted : Dialect { let name = "a.b"; }
def Spaced : AttrDef<Dotted, "Spaced"> { let mnemonic = "two words"; }
def One : AttrDef<D, "Same"> { let mnemonic = "same"; }
def Two : AttrDef<D, "Same"> { let mnemonic = "same"; }
def Formless : A<(ins "int":$a)>;
def Both : A<(ins), "`x`"> { let hasCustomAssemblyFormat = 1; }
def Unnamed : AttrDef<D, "Unnamed"> { let attrName = "d.u"; let assemblyFormat = "`x`"; }
