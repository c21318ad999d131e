include "base.inc"

def Comma : A<(ins Ints:$list, "int":$a), "`<` $list `,` $a `>`">;
def InStruct : A<(ins Ints:$list, "int":$a), "`<` struct(params) `>`">;
def Alike : A<(ins Maybe:$a, Maybe:$b), "(`x` $a^)? (`x` `y` $b^)?">;
def LikeValue : A<(ins Maybe:$a, "ArrayAttr":$b), "(`[` $a^ `]`)? $b">;
def NoLeadIn : A<(ins Maybe:$a), "`<` ($a^)? `>`">;
def Neighbours : A<(ins Probed:$a, "int":$b), "`<` $a $b `>`">;
def OpenStruct : A<(ins Maybe:$a, "int":$b), "`<` struct($a) `,` $b `>`">;
def Rider : A<(ins Maybe:$a, Probed:$b), "(`<` $a^ `:` $b `>`)?">;
def Glued : A<(ins "int":$a), "`<` `x` `` $a `>`">;
def Unquoted : A<(ins "std::string":$a), "`<` $a `>`">;

// attrgen: allow(ambiguous-format)
def Excused : A<(ins Ints:$list, "int":$a), "`<` params `>`">;
def Fine : A<(ins Probed:$a, Maybe:$b, Ints:$list), "`<` ($a^)? (`x` $b^)? `[` $list `]` `>`">;
def Size : I32EnumAttr<"Size", "", [I32EnumAttrCase<"Large", 0, "8k">]>;
def SizeAttr : EnumAttr<D, Size, "size">;
def InElse : A<(ins OptionalArrayRefParameter<"int">:$list), "`[` (`]`) : ($list^ `]`)?">;
