// A dialect with every format directive, every kind of parameter and every kind of hook.
// It is valid for mlir-tblgen too.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Geo : Dialect {
  let name = "geo";
  let summary = "Maps and places";
}
class GeoAttr<string name, string word, list<Trait> traits = []> : AttrDef<Geo, name, traits> {
  let mnemonic = word;
}

let cppNamespace = "geo" in {
  def Heading : I32Enum<"Heading", "A direction", [
    I32EnumCase<"North", 1, "north">, I32EnumCase<"SOUTH_EAST", 2, "south-east">, I32EnumCase<"Back", -1, "back">]>;

  def Named : AttrInterface<"Named"> {
    let methods = [
      InterfaceMethod<"What it is called.", "::mlir::StringAttr", "getLabel">,
      InterfaceMethod<"Whether maps show it.", "bool", "isShown", (ins "int":$zoom), "", "return true;">,
    ];
  }
  // attrgen: allow(untyped-method)
  def Placed : AttrInterface<"Placed", [Named]> {
    let methods = [
      InterfaceMethod<"Its number.", "int64_t", "getId">,
      InterfaceMethod<"How far another is.", "uint64_t", "distance", (ins "int64_t":$other)>,
      InterfaceMethod<"Only C++ has this.", "::mlir::Operation *", "getOwner">,
    ];
  }
}

def Roads : I8BitEnumAttrCaseBit<"Roads", 0, "roads">;
def Rivers : I8BitEnumAttrCaseBit<"Rivers", 1, "rivers">;
def Layers : I8BitEnumAttr<"Layers", "What a map shows", [
    I8BitEnumAttrCaseNone<"None", "none">, Roads, Rivers, I8BitEnumAttrCaseBit<"Towns", 7, "towns">,
    I8BitEnumAttrCaseGroup<"Ways", [Roads, Rivers], "ways">]> {
  let cppNamespace = "geo";
  let genSpecializedAttr = 0;
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def LayersAttr : EnumAttr<Geo, Layers, "layers"> { let assemblyFormat = "`<` $value `>`"; }
def HeadingAttr : EnumAttr<Geo, Heading, "heading">;

def PinAttr : GeoAttr<"Pin", "pin", [Placed]> {
  let summary = "A marked place";
  let description = [{
    For example:

    ```mlir
    #geo.pin<1, "home">
    ```
  }];
  let parameters = (ins "int64_t":$id, "::mlir::StringAttr":$label, DefaultValuedParameter<"unsigned", "0">:$floor);
  let assemblyFormat = "`<` params `>`";
}

def ViewAttr : GeoAttr<"View", "view"> {
  let parameters = (ins
    OptionalParameter<"PinAttr">:$centre,
    DefaultValuedParameter<"Heading", "Heading::North">:$up,
    DefaultValuedParameter<"Layers", "Layers::Roads | Layers::Towns">:$layers,
    StringRefParameter<"The title", "\"untitled\"">:$title,
    DefaultValuedParameter<"::mlir::IntegerAttr", "$_builder.getI32IntegerAttr(3)">:$zoom,
    DefaultValuedParameter<"int", "screenWidth()">:$pixelWidth,
    OptionalParameter<"ViewAttr">:$inset);
  let assemblyFormat = "(`<` struct(params)^ `>`)?";
}

def RouteAttr : GeoAttr<"Route", "route"> {
  let parameters = (ins "PinAttr":$start, OptionalArrayRefParameter<"int64_t">:$stops,
                        OptionalParameter<"std::optional<unsigned>">:$limit, "Placed":$end);
  let assemblyFormat = [{
    `<` qualified($start) ` ` `[` (`]`) : (`` $stops^ `]`)? `max` `` `:` ($limit^)? `->` $end `>`
  }];
}

def Metres : AttrParameter<"int", "A length"> {
  let parser = "parseMetres($_parser)";
  let printer = "printMetres($_printer, $_self)";
}
def SpanAttr : GeoAttr<"Span", "span"> {
  let parameters = (ins "int":$low, "int":$high, "int":$step, Metres:$height, "bool":$open);
  let assemblyFormat = [{
    `<` custom<Range>($low, $high) `by` custom<Step>(ref($low), $step, "2") `,`
    struct($height, custom<YesNo>($open)) `>`
  }];
  let genVerifyDecl = 1;
}

def ZeroAttr : GeoAttr<"Zero", "zero", [TypedAttrInterface]> {
  let parameters = (ins AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "";
}

def Datum : I32EnumAttr<"Datum", "", [I32EnumAttrCase<"Sphere", 0>, I32EnumAttrCase<"Ellipsoid", 4>]> {
  let cppNamespace = "geo";
  let summary = "A model of the earth";
}
def FixAttr : GeoAttr<"Fix", "fix", [TypedAttrInterface]> {
  let parameters = (ins
    OptionalParameter<"std::optional<Heading>">:$heading, OptionalParameter<"std::optional<bool>">:$exact,
    "DatumAttr":$datum, "Float32Type":$unit,
    AttributeSelfTypeParameter<"", "::mlir::Type", "$datum.getType()">:$type);
  let assemblyFormat = "`<` $heading `:` $exact `:` $datum `,` $unit `>`";
}

def GridType : TypeDef<Geo, "Grid", [ShapedTypeInterface]> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, AnyTypeOf<[I32, AnyFloat]>:$elementType);
  let hasCustomAssemblyFormat = 1;
}

def CellType : TypeDef<Geo, "Cell", [MemRefElementTypeInterface]> { let mnemonic = "cell"; }

def ZeroOp : Op<Geo, "zero", [ConstantLike, Pure]> {
  let arguments = (ins ZeroAttr:$value);
  let results = (outs AnyFloat:$result);
}
def HeightsOp : Op<Geo, "heights", [ConstantLike, Pure]> {
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs TensorOf<[F64]>:$result);
}
def DivOp : Op<Geo, "div", [ConditionallySpeculatable, NoMemoryEffect]>;
def StoreOp : Op<Geo, "store", [Commutative]> {
  let summary = "Writes a cell";
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$cell);
}
def LoopOp : Op<Geo, "loop", [RecursivelySpeculatable, RecursiveMemoryEffects]>;
