class Ops<list<int> l> {
  list<int> ends = [!head(l), !size(l), !empty(l)];
  list<int> rest = !tail(l);
  list<int> twice = !listconcat(l, [0], l);
  list<int> without = !listremove(l, [2, 9]);
  list<list<int>> copies = !listsplat(l, 2);
  list<int> flat = !listflatten(copies);
  list<list<int>> ranges = [!range(l), !range(2), !range(2, 4), !range(9, 0, -4), !range(4, 2)];
  list<string> mapped = !foreach(x, l, "v" # x);
  list<int> kept = !filter(x, l, !gt(x, 1));
  int sum = !foldl(0, l, total, x, !add(total, !foldl(0, l, inner, y, !add(inner, x, y))));
}
def three : Ops<[1, 2, 3]>;
