// Dag operators and small helpers.

#ifndef ATTRGEN_UTILS
#define ATTRGEN_UTILS

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }

class firstCharToUpper<string str> {
  defvar first = !if(!empty(str), 0, 1);
  string ret = !toupper(!substr(str, 0, first)) # !substr(str, first);
}
class snakeCaseToCamelCase<string str> {
  string ret = !foldl("", !range(!size(str)), camel, at,
                      camel # !cond(!eq(!substr(str, at, 1), "_"): "",
                                    !eq(!substr("_" # str, at, 1), "_"): !toupper(!substr(str, at, 1)),
                                    true: !substr(str, at, 1)));
}

#endif
