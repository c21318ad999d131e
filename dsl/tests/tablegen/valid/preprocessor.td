include "include/guarded.td"
include "include/guarded.td"
#define SET
#ifdef SET // a comment
def set;
  #ifndef SET
def not_here "with an unclosed string
  #else
def inner_else;
  #endif
#else
#define NEVER
#endif
def within {
  list<int> l = [
#ifdef NEVER
    0,
#endif
include "include/numbers.td"
  ];
  string s = "a"
#defined;
}
