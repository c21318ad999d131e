// Two dialects in the manner of a C++ project.
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/EnumAttr.td"

def Yard : Dialect { let name = "yard"; let cppNamespace = "::port::yard"; }
def Care : I32BitEnum<"Care", "", [I32BitEnumCaseBit<"Dry", 0, "dry">, I32BitEnumCaseBit<"Cold", 1, "cold">]> {
  let cppNamespace = "::port::yard";
}
def CrateAttr : AttrDef<Yard, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "::mlir::Type":$holds);
  let assemblyFormat = "`<` $holds `>`";
}

def Ship : Dialect { let name = "ship"; let cppNamespace = "::port::ship"; }
def Weighed : AttrInterface<"Weighed"> {
  let cppNamespace = "::port::ship";
  let methods = [InterfaceMethod<"", "::mlir::FailureOr<int64_t>", "getTons">];
}
class Ship_Attr<string name, list<Trait> traits = []> : AttrDef<Ship, name, traits> {
  let mnemonic = !tolower(name);
}

def HullType : TypeDef<Ship, "Hull", [], "::port::ship::PartType"> { let mnemonic = "hull"; }
def HoldType : TypeDef<Ship, "Hold"> {
  let mnemonic = "hold";
  let parameters = (ins "yard::CrateAttr":$cargo,
                        DefaultValuedParameter<"yard::Care", "yard::Care::Dry | yard::Care::Cold">:$care);
  let assemblyFormat = "`<` $cargo (`,` $care^)? `>`";
}
def LoadAttr : Ship_Attr<"Load"> {
  let parameters = (ins "int64_t":$count, "::mlir::Type":$unit);
  let assemblyFormat = "`<` $count `>` `:` $unit";
}
def ClockAttr : Ship_Attr<"Clock", [TypedAttrInterface]> {
  let parameters = (ins "int64_t":$bells);
  let assemblyFormat = "`<` $bells `>`";
  let extraClassDeclaration = "::mlir::Type getType() const;";
}
def DeckAttr : Ship_Attr<"Deck", [TypedAttrInterface]> {
  let parameters = (ins "int64_t":$level, AttributeSelfTypeParameter<"", "::mlir::IntegerType">:$type);
  let assemblyFormat = "`<` $level `of` $type `>`";
}
def LogAttr : Ship_Attr<"Log"> {
  let parameters = (ins "int64_t":$page);
  let hasCustomAssemblyFormat = 1;
}
def PlanAttr : Ship_Attr<"Plan", [DeclareAttrInterfaceMethods<Weighed>]> {
  let parameters = (ins "PartType":$part, "Knots":$speed, "std::pair<unsigned, ::mlir::Type>":$berth);
  let assemblyFormat = [{ `<` $part `,` $speed `,` custom<Berth>($berth, "\"at\"") `>` }];
}
def RouteAttr : Ship_Attr<"Route"> {
  let parameters = (ins OptionalParameter<"RouteAttr">:$rest);
  let assemblyFormat = "`<` (`then` $rest^)? `>`";
}
def ManifestAttr : Ship_Attr<"Manifest"> {
  let parameters = (ins Weighed:$freight);
  let assemblyFormat = "`<` $freight `>`";
}
// Neither class of a type is known here.
def FlagAttr : Ship_Attr<"Flag", [TypedAttrInterface]> {
  let parameters = (ins OptionalParameter<"ClothType">:$type);
  let assemblyFormat = "`<` (`of` $type^)? `>`";
}
// attrgen: allow(untested-constraint)
def SailAttr : Ship_Attr<"Sail"> {
  let parameters = (ins AttributeSelfTypeParameter<"", "Canvas">:$type);
}
def CrewAttr : Ship_Attr<"Crew"> {
  let parameters = (ins "unsigned":$hands, "bool":$paid, "unsigned":$cooks);
  let assemblyFormat = "`<` custom<Listed>($hands) custom<Listed>($paid) custom<Listed>($cooks) `>`";
}
def TankType : TypeDef<Ship, "Tank"> {
  let mnemonic = "tank";
  let parameters = (ins StaticShapeTensorOf<[F32]>:$cells);
  let assemblyFormat = "`<` $cells `>`";
}
def BallastAttr : Ship_Attr<"Ballast"> {
  let parameters = (ins Builtin_DenseTypedElementsAttr:$tons);
  let assemblyFormat = "`<` $tons `>`";
}
