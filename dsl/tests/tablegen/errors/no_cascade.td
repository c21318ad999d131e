class Base<int n> : Absent { int known = n; }
def A : Base<1> { let inherited = 2; int other = inherited; }
multiclass M { def _x : Base<1, 2, 3> { int y = ; } }
defm B : M;
def Uses { Base a = A; Base b = B_x; int c = A.inherited; }
def Independent { int x = "text"; }
