// Passes. They are accepted and not read.

#ifndef ATTRGEN_PASS_BASE
#define ATTRGEN_PASS_BASE

class Option<string varName, string arg, string valueType, string default, string desc,
             string additionalFlags = ""> {
  string argument = arg;
  string cppName = varName;
  string description = desc;
  string type = valueType;
  string defaultValue = default;
  string additionalOptFlags = additionalFlags;
}
class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;
class Statistic<string varName, string statName, string desc> {
  string name = statName;
  string cppName = varName;
  string description = desc;
}

class PassBase<string passArg, string base> {
  string argument = passArg;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];

  // These only steer the generation of C++.
  string baseClass = base;
  code constructor = "";
  list<string> dependentDialects = [];
}
class Pass<string passArg, string operation = ""> : PassBase<passArg, operation>;
class InterfacePass<string passArg, string interface> : PassBase<passArg, interface>;

#endif
