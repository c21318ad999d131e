class Cost<int n> { int value = n; }
multiclass Rule<int n> {
  def _main : Cost<n>;
  def : Cost<!cast<Cost>(NAME # "_main").value>;
}

// Each pass makes `anonymous_1_main`, and the first one stays.
foreach i = 1...3 in defm : Rule<i>;

multiclass Outer<int n> { foreach i = [n, 9] in defm : Rule<i>; }
defm outer : Outer<4>;
