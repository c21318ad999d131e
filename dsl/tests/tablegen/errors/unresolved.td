def Cycle { int a = 0; int b = a; let a = b; }
def Unset { int a; int b = !add(a, 1); }
def Index { list<int> l = [1]; int x = l[3]; }
class K;
def Cast { K k = !cast<K>("Nowhere"); }
