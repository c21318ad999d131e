// flags: --hooks-for Taged --map-type Extant=u8 --extern-dialect e=crate::e

def Even : TypeConstraint<CPred<"isEven($_self)">, "even">;
def Lane : TypeDef<D, "Lane"> {
  let mnemonic = "lane";
  let parameters = (ins Even:$element);
  let assemblyFormat = "`<` $element `>`";
}
