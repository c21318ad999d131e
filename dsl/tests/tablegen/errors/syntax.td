class C<int n = 0> { int x = n; }
def A : ;
def B : C<1 2>;
def D : C {
  let x = ;
  int y = 1
  int z = [1, 2;
}
clas E;
foreach i = [1] def F#i;
def G { string s = "a\qb"; int class = 1; };
def Fine : C { list<C> uses = [B, D]; }
