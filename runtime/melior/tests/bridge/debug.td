// The part of LLVM's debug information that two functions need.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def LLVM : Dialect {
  let name = "llvm";
  let cppNamespace = "::debug";
}

let cppNamespace = "::debug" in {
  def Language : I32Enum<"Language", "", [I32EnumCase<"Rust", 28, "DW_LANG_Rust">]>;
  def Emission : I32Enum<"Emission", "", [I32EnumCase<"Full", 1>]>;
  def Flags : I32Enum<"Flags", "", [I32EnumCase<"Definition", 8>]>;
}

def FileAttr : AttrDef<LLVM, "File"> {
  let mnemonic = "di_file";
  let parameters = (ins "StringAttr":$name, "StringAttr":$directory);
  let assemblyFormat = "`<` $name `in` $directory `>`";
}

def UnitOfCodeAttr : AttrDef<LLVM, "CompileUnit"> {
  let mnemonic = "di_compile_unit";
  let parameters = (ins "DistinctAttr":$id, EnumParameter<Language>:$sourceLanguage, "FileAttr":$file,
                        "bool":$isOptimized, EnumParameter<Emission>:$emissionKind);
  let assemblyFormat = "`<` struct(params) `>`";
}

def SubprogramAttr : AttrDef<LLVM, "Subprogram"> {
  let mnemonic = "di_subprogram";
  let parameters = (ins "DistinctAttr":$id, "CompileUnitAttr":$compileUnit, "::mlir::Attribute":$scope,
                        "StringAttr":$name, "FileAttr":$file, EnumParameter<Flags>:$subprogramFlags);
  let assemblyFormat = "`<` struct(params) `>`";
}
