#ifndef X
#define X
class C<int n, list<string> l = ["a"]> { bits<4> b = { 1, 0, ?, !gt(n, 0) }; string s = NAME # !interleave(l, ","); code c = [{ x }]; }
multiclass M<int n> { def _a : C<n>; if !gt(n, 0) then def _b : C<!sub(n, 1), l = []> { let b{1-0} = 0b10; } }
def op; defvar v = !foldl(0, !range(3), a, x, !add(a, !shl(x, 1)));
defset list<C> all = { let s = "t" in foreach i = 0...1 in defm D#i : M<i>; }
deftype T = list<int>;
def E { dag d = !con((op 1:$a), !dag(op, [v], ["b"])); T t = !foreach(x, !filter(y, [1, 2][0...1], !ne(y, 1)), !cond(!eq(x, 2): 1, true: 0));
  string u = !subst("a", "b", !substr(!cast<C>("D0_a").s, 0, 1)); assert !isa<C>(C<1>), !repr(all); }
#endif
