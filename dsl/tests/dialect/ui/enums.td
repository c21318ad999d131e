include "base.inc"

def Plain : I32Enum<"Plain", "", [
  I32EnumCase<"A", 0, "a">,
  I32EnumCase<"B", 0, "b">,
  I32EnumCase<"C", 1, "a">,
  I64EnumCase<"Huge", 0x100000000>,
]>;
def Bits : I8BitEnum<"Bits", "", [
  I8BitEnumCaseBit<"X", 0>,
  I8BitEnumCaseBit<"Y", 0>,
  I8BitEnumCaseBit<"Z", 1, "z-z">,
]>;
