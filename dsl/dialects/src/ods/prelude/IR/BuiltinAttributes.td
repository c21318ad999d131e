// The builtin attributes, as constraints. The runtime crate has the attributes themselves.

#ifndef ATTRGEN_BUILTIN_ATTRIBUTES
#define ATTRGEN_BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

foreach name = ["AffineMap", "Array", "DenseIntOrFPElements", "DenseResourceElements",
                "DenseStringElements", "Dictionary", "Float", "Integer", "IntegerSet", "Opaque",
                "SparseElements", "String", "SymbolRef", "Type", "Unit"] in
  def Builtin_ # name # Attr : _Stored<name # "Attr", name # " attribute">;
// The name of `Builtin_DenseIntOrFPElementsAttr` after MLIR 22.
def Builtin_DenseTypedElementsAttr : _Stored<"DenseTypedElementsAttr", "dense elements attribute">;
def Builtin_DenseArray : _Stored<"DenseArrayAttr", "dense array attribute">;
def StridedLayoutAttr : _Stored<"StridedLayoutAttr", "strided layout attribute">;

def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char">;

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Attribute"> : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}

#endif
