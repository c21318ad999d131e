include "base.inc"

def Sized : AttrInterface<"Sized", [TypedAttrInterface]>;
def Typeless : A<(ins), "", [Sized]>;
def OfTypes : A<(ins), "", [MemRefElementTypeInterface]>;
def Mixed : TypeInterface<"Mixed", [Sized]>;

def Deep0 : TypeInterface<"Deep0">;
foreach n = 1...65 in
  def Deep # n : TypeInterface<"Deep" # n, [!cast<Interface>("Deep" # !sub(n, 1))]>;
