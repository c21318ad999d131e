// Names that generated code could take for its own, or for each other.
include "mlir/IR/BuiltinAttributeInterfaces.td"

def Odd : Dialect { let name = "odd"; }
class Odd_Attr<string name, dag params, string format, list<Trait> traits = []> : AttrDef<Odd, name, traits> {
  let mnemonic = !tolower(name);
  let parameters = params;
  let assemblyFormat = format;
}

foreach name = ["Clone", "None", "Ok", "Option", "Self", "Some", "Type", "Vec"] in
  def : TypeDef<Odd, name> { let cppClassName = name; let mnemonic = !tolower(name); }

def Copied : TypeInterface<"Copied"> {
  let methods = [InterfaceMethod<"", "int", "clone", (ins "int":$argument_1, "int"), "", "return 1;">];
}
def CellType : TypeDef<Odd, "Cell", [Copied]> { let mnemonic = "cell"; }

def : Odd_Attr<"Words", (ins "CellType":$type, "int":$parser, "int":$self, "int":$visitor),
               "`<` struct(params) `>`", [TypedAttrInterface]>;
def : Odd_Attr<"Points", (ins "Point":$a, "Point2":$b, "far::Point":$c, "int":$text_1),
               [{ `<` $a $b $c custom<Rest>($text_1, "1", ref($a), ref($a)) `>` }]>;
