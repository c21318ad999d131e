class Pair<int a, int b = 0> { int sum = !add(a, b); }
class Wrap<int n> { Pair inner = Pair<n, 1>; int fixed = Pair<9>.sum; }

def : Wrap<1>;
def shared { list<Pair> pairs = [Pair<1, 1>, Pair<1, b = 1>, Pair<1>, Pair<1, 0>]; }
foreach i = 1...2 in def : Wrap<i>;
multiclass Two { def : Pair<5>; def tail; }
defm : Two;
defm given : Two;

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
def factorial { int value = Factorial<4>.value; }
