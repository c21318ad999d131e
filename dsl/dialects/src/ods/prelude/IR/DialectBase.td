// A dialect.

#ifndef ATTRGEN_DIALECT_BASE
#define ATTRGEN_DIALECT_BASE

include "mlir/IR/Utils.td"

class Dialect {
  string name;
  string summary;
  string description;
  string cppNamespace = name;

  // These only steer the generation of C++.
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  code extraClassDeclaration = "";
  bit hasCanonicalizer = false;
  bit hasConstantMaterializer = false;
  bit hasNonDefaultDestructor = false;
  bit hasOperationAttrVerify = false;
  bit hasOperationInterfaceFallback = false;
  bit hasRegionArgAttrVerify = false;
  bit hasRegionResultAttrVerify = false;
  bit isExtensible = false;
  bit useDefaultAttributePrinterParser = false;
  bit useDefaultTypePrinterParser = false;
  bit usePropertiesForAttributes = true;
}

#endif
