include "mlir/IR/AttrTypeBase.td"

def D : Dialect { let name = "d"; }
class Formatted<string name, dag fields, string format> : AttrDef<D, name> {
  let mnemonic = !tolower(name);
  let parameters = fields;
  let assemblyFormat = format;
}
def Zero : DefaultValuedParameter<"int", "0">;
def Maybe : OptionalParameter<"std::optional<int>">;
def Numbers : OptionalArrayRefParameter<"int">;

def : Formatted<"Pad", (ins "int":$size, Zero:$before, Zero:$after), "`<` $size (`,` $before^)? (`,` $after^)? `>`">;
def : Formatted<"Row", (ins Zero:$first, Zero:$second, Zero:$third), "`<` params `>`">;
def : Formatted<"Bounds", (ins Maybe:$low, Maybe:$high), "`<` params `>`">;
def : Formatted<"Sizes", (ins ArrayRefParameter<"int">:$sizes), "`<` `[` $sizes `]` `>`">;
def : Formatted<"Stock", (ins Numbers:$kept, Numbers:$sold), "`<` struct(params) `>`">;
def : Formatted<"Rider", (ins Zero:$anchor, Zero:$rider), "`<` (`at` $anchor^ `by` $rider)? `>`">;
def : Formatted<"Joined", (ins "int":$count), "`<` `x` `` $count `>`">;
def : Formatted<"Price", (ins APFloatParameter<"">:$value), "`<` $value `>`">;
def : Formatted<"Cached", (ins "int":$shown, Zero:$hidden), "`<` $shown `>`">;
def : Formatted<"Blank", (ins Maybe:$value), "$value">;
def : Formatted<"Holder", (ins OptionalParameter<"std::optional<BlankAttr>">:$blank, Zero:$count), "`<` $count $blank `>`">;
def : Formatted<"Applied", (ins "Attribute":$callee, "int":$count), "$callee `<` $count `>`">;
def : AttrDef<D, "Nameless"> { let attrName = "d.nameless"; let parameters = (ins "int":$count); }
