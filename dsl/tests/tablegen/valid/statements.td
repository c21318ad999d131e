class Item<int n> { int N = n; bits<4> Flags = 0; }
deftype Row = list<int>;
defvar base = 10;

defset list<Item> All = {
  foreach i = {0-1, 5} in def a#i : Item<!add(base, i)>;
  defset list<Item> Odd = {
    foreach i = 3...1 in {
      defvar low = !and(i, 1);
      if low then def b#i : Item<i>;
      else if !eq(i, 2) then { def even : Item<0>; }
    }
  }
}
let N = 7, Flags<1...0> = 0b10 in {
  defvar base = 20;
  def c : Item<base> { let Flags{3} = 1; int Base = base; }
}
def sets { list<Item> all = All; list<Item> odd = Odd; Row row = [base]; }
assert !eq(!size(Odd), 3), "three in the inner set";
