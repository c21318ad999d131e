include "base.inc"

def Spot : AttrDef<D, "Spot"> { let mnemonic = "spot"; let genVerifyDecl = 1; }
def SpotHooks : TypeInterface<"SpotAttrHooks">;

def Tag : AttrOrTypeParameter<"int", ""> { let parser = "parseTag($_parser)"; }
def Hooked : A<(ins Tag:$tag, "bool":$b), "`<` $tag custom<TagParameter>($b) `>`">;

def Left : Dialect { let name = "fooBar"; }
def Right : Dialect { let name = "foo_bar"; }
def : TypeDef<Left, "Left"> { let mnemonic = "left"; }
def : TypeDef<Right, "Right"> { let mnemonic = "right"; }

def Unclosed : A<(ins "rust:Vec<":$a), "$a">;
def Unfinished : A<(ins DefaultValuedParameter<"int", "rust:1 +">:$a), "(`<` $a^ `>`)?">;
def Wide : A<!dag(ins, !listsplat("int", 1025), !listsplat("a", 1025)), "params">;
def Deep : A<(ins "rust:" # !interleave(!listsplat("&", 600), "") # "u8":$a), "$a">;
