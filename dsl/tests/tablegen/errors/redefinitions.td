class C { int x = 0; }
class C;
def A : C;
def A;
def B : C, C;
foreach i = [1, 2] in def Same;
class Late;
class Middle : Late;
class Late : Middle;
