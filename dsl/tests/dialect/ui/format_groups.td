include "base.inc"

def Unanchored : A<(ins Maybe:$a), "(`x` $a)?">;
def Doubly : A<(ins Maybe:$a, Maybe:$b), "(`x` $a^ $b^)?">;
def Required : A<(ins "int":$a), "(`x` $a^)?">;
def OnLiteral : A<(ins Maybe:$a), "(`x`^ $a)?">;
def Outside : A<(ins Maybe:$a), "$a^">;
