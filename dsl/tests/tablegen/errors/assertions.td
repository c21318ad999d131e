class Positive<int n> {
  assert !gt(n, 0), n # " is not positive";
  assert !ne(n, -1), "and it is -1";
}
def A : Positive<0>;
def B : Positive<-1>;
foreach i = [1, 0] in def C#i : Positive<i>;
dump "A is " # !repr(A);
