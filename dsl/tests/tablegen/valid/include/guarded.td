#ifndef GUARDED
#define GUARDED
include "include/guarded.td"
def once;
#endif
