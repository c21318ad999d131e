include "base.inc"

def Sized : AttrInterface<"Sized", [TypedAttrInterface]>;
def Typeless : A<(ins), "", [Sized]>;
def OfTypes : A<(ins), "", [MemRefElementTypeInterface]>;
def Mixed : TypeInterface<"Mixed", [Sized]>;
