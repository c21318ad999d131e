include "base.inc"

def Words : A<(ins "int":$a), "`up to` $a">;
def Open : A<(ins "int":$a), "$a `>">;
def Bare : A<(ins "int":$a), "< a">;
def Directive : A<(ins "int":$a), "strct($a)">;
def Arguments : A<(ins "int":$a, "int":$b), "struct($a $b)">;
def Nameless : A<(ins "int":$a), "custom($a)">;
def Unclosed : A<(ins Maybe:$a), "(`x` $a^">;
def Unasked : A<(ins Maybe:$a), "(`x` $a^)">;
def Pasted : A<(ins "int":$a), "`<` $a " # "`a b` `>`">;
