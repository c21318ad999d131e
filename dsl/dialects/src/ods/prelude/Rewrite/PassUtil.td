// The options that passes of rewrite patterns share. They are accepted and not read.

#ifndef ATTRGEN_PASS_UTIL
#define ATTRGEN_PASS_UTIL

include "mlir/Pass/PassBase.td"

def RewritePassUtils { list<Option> options = []; }

#endif
