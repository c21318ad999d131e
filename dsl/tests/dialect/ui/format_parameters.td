include "base.inc"

def Misspelt : A<(ins "int":$height), "`<` $hieght `>`">;
def Twice : A<(ins "int":$a), "`<` $a `,` params `>`">;
def Missing : A<(ins "int":$a, "int":$b, Maybe:$c), "`<` $a `>`">;
def Early : A<(ins "int":$a, "int":$b), "custom<F>(ref($a), $b) $a">;
