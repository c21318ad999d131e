class Ratio<int n> { int value = !div(100, n); }
class Uses<int n> { int value = Ratio<n>.value; }
multiclass Inner<int n> { def _a : Uses<n>; }
multiclass Outer<int n> { defm _b : Inner<!sub(n, 1)>; }

defm Fine : Outer<2>;
defm Bad : Outer<1>;
