include "base.td"

def Top : Dialect { let name = "top"; }

def Lane : TypeDef<Top, "Lane", [Measured]> {
  let mnemonic = "lane";
  let parameters = (ins
    "unsigned":$width,
    DefaultValuedParameter<"base::Side", "base::Side::Right">:$drive,
    OptionalParameter<"base::Side">:$park,
    OptionalParameter<"base::Measured">:$next,
    DefaultValuedParameter<"rust:u8", "rust:u8::MAX">:$limit);
  let assemblyFormat = "`<` struct(params) `>`";
}
