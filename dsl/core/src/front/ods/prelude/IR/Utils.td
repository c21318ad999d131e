// Dag operators and small helpers.

#ifndef ATTRGEN_UTILS
#define ATTRGEN_UTILS

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }

#endif
