include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Interfaces.td"

def Gfx_Dialect : Dialect {
  let name = "gfx";
  let summary = "Images and how they are sampled";
  let cppNamespace = "::gfx";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def PaintInterface : AttrInterface<"Paint"> {
  let cppNamespace = "::gfx";
  let description = "Something that an area can be filled with.";
  let methods = [InterfaceMethod<"Whether nothing shows through it.", "bool", "isOpaque">];
}

def Filter : I32Enum<"Filter", "How texels are mixed", [
  I32EnumCase<"Nearest", 0, "nearest">,
  I32EnumCase<"Linear", 1, "linear">,
]> {
  let cppNamespace = "::gfx";
}

def Usage : I32BitEnum<"Usage", "What an image is for", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"Read", 0, "read">,
  I32BitEnumCaseBit<"Write", 1, "write">,
  I32BitEnumCaseBit<"Present", 2, "present">,
]> {
  let cppNamespace = "::gfx";
}

def UsageAttr : EnumAttr<Gfx_Dialect, Usage, "usage"> {
  let assemblyFormat = "`<` $value `>`";
}

def ColorAttr : AttrDef<Gfx_Dialect, "Color", [PaintInterface]> {
  let mnemonic = "color";
  let summary = "A colour, with an optional alpha";
  let parameters = (ins "uint32_t":$rgb, DefaultValuedParameter<"unsigned", "255">:$alpha);
  let assemblyFormat = "`<` custom<Hex>($rgb) (`,` `alpha` $alpha^)? `>`";
  let genVerifyDecl = 1;
}

def SamplerAttr : AttrDef<Gfx_Dialect, "Sampler"> {
  let mnemonic = "sampler";
  let summary = "How an image is read";
  let parameters = (ins
    EnumParameter<Filter>:$filter,
    DefaultValuedParameter<"unsigned", "1">:$levels,
    OptionalParameter<"ColorAttr">:$border
  );
  let assemblyFormat = "`<` struct(params) `>`";
}

def ImageType : TypeDef<Gfx_Dialect, "Image"> {
  let mnemonic = "image";
  let summary = "A grid of texels";
  let parameters = (ins "::mlir::Type":$texel, ArrayRefParameter<"unsigned">:$sizes);
  let assemblyFormat = "`<` $texel `,` `[` $sizes `]` `>`";
}
