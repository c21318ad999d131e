class Ops<string s> {
  string joined = !strconcat(s, "-", s);
  string as_code = !strconcat(s, [{!}]);
  list<string> cases = [!tolower(s), !toupper(s)];
  list<string> parts = [!substr(s, 2), !substr(s, 1, 2), !substr(s, 0, 99)];
  list<int> places = [!find(s, "n"), !find(s, "n", 3), !find(s, "z"), !size(s), !empty(s)];
  string replaced = !subst("an", "AN", s);
  string woven = !interleave([s, s], ", ") # !interleave([1, 2], "+") # !interleave([]<int>, "");
  string shown = !repr([s]);
  list<bit> matches = [!match(s, "^B(an){2}a$"), !match(s, "[[:digit:]\\]"), !match(s, "\\a")];
}
def banana : Ops<"Banana">;
def small { int x = 1; }
def shown { string record = !repr(small); string number = !cast<string>(0b101); }
