include "base.inc"

def Unclosed : A<(ins "int":$a), "`<` $a">;
def Crossed : A<(ins "int":$a), "`<` `[` $a `>` `]`">;
def Sometimes : A<(ins Maybe:$a), "(`<` $a^)? `>`">;
