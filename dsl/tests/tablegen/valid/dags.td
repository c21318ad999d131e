class Operator;
def plus : Operator;
def minus : Operator;
def leaf;
class Ops<dag d> {
  dag joined = !con(d, (? 9:$z), (plus));
  dag built = !dag(minus, [1, 2], ["a", ?]);
  dag only_names = !dag(minus, ?, ["a"]);
  Operator op = !getdagop<Operator>(d);
  string op_name = !getdagopname(d);
  list<int> arguments = [!getdagarg<int>(d, 0), !getdagarg<int>(d, "inner"), !size(d), !empty(d)];
  list<string> names = [!getdagname(d, 0), !getdagname(d, 2)];
  list<dag> changed = [
    !setdagop(d, minus), !setdagopname(d, "n"), !setdagarg(d, "x", leaf), !setdagname(d, 2, "y"),
  ];
  dag mapped = !foreach(part, (plus (plus leaf), leaf), !subst(plus, minus, part));
}
def ops : Ops<(plus:$top 1:$x, (minus $bare):$inner, "text")>;
