class Ops<int a, int b> {
  list<int> basic = [!add(a, b, 1), !sub(a, b), !mul(a, b, 2), !div(a, b), !logtwo(b)];
  list<int> logic = [!and(a, b, -1), !or(a, b, 8), !xor(a, b, 1), !not(a)];
  list<int> shifts = [!shl(a, b), !sra(a, b), !srl(a, b)];
  list<bit> order = [!eq(a, b), !ne(a, b), !lt(a, b), !le(a, b), !gt(a, b), !ge(a, b)];
  int choice = !if(a, b, !div(1, a));
  string sign = !cond(!lt(a, 0): "minus", !eq(a, 0): "zero", true: "plus",);
  int guarded = !and(!gt(a, 0), !div(b, !add(a, 7)));
}
def negative : Ops<-7, 2>;
def equal : Ops<3, 3>;
def wraps { int sum = !add(0x7FFFFFFFFFFFFFFF, 1); bit texts = !lt("a", "b"); }
