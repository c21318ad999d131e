class C<string s> { int n = 0; string S = s; }
def A : C<1>;
def B : C<"b"> { let n = "text"; }
def D { list<int> l = [1, "two"]; }
def E { bits<2> b = 7; }
def F { int n = !add(1); int m = !size(3); }
def G : C;
def H : C<"a", "b">;
defvar empty = [];
