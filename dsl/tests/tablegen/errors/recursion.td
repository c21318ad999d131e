class C<int n> { int v = C<!add(n, 1)>.v; }
def A : C<0>;
