// The kinds of location. In the runtime crate, each is a `LocationAttr`.

#ifndef ATTRGEN_BUILTIN_LOCATION_ATTRIBUTES
#define ATTRGEN_BUILTIN_LOCATION_ATTRIBUTES

include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []> : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
  let attrName = name;
}
foreach kind = ["CallSiteLoc", "FileLineColRange", "FusedLoc", "NameLoc", "OpaqueLoc", "UnknownLoc"] in
  def kind : Builtin_LocationAttr<kind>;

#endif
