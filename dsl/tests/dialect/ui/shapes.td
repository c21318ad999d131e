include "base.inc"

def Twice : Op<D, "twice"> {
  let arguments = (ins I32:$value, I32Attr:$value);
}
def Undivided : Op<D, "undivided"> {
  let arguments = (ins Variadic<I32>:$keys, Optional<I32>:$limit);
  let results = (outs Variadic<I32>:$found, Variadic<I32>:$missing);
}
def Divided : Op<D, "divided", [AttrSizedOperandSegments, SameVariadicResultSize]> {
  let arguments = (ins Variadic<I32>:$keys, Optional<I32>:$limit);
  let results = (outs Variadic<I32>, Variadic<I32>);
}
def BothWays : Op<D, "both_ways", [AttrSizedOperandSegments, SameVariadicOperandSize]>;
def Kinds : Op<D, "kinds"> {
  let arguments = (ins "int":$count, I32Attr);
  let results = (outs I32Attr:$result);
  let regions = (region AnySuccessor:$body);
}
def Early : Op<D, "early"> {
  let regions = (region VariadicRegion<AnyRegion>:$cases, AnyRegion:$otherwise);
}
def Misspelt : Op<D, "misspelt", [AllTypesMatch<["input", "ouptut"]>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
