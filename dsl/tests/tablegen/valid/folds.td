// A `!foldl` that only appends is joined at once, and must give what the steps would.
class Joined<list<string> words> {
  string Own = "own";
  string spaced = !foldl("", words, sum, word, sum # " " # word);
  string reversed = !foldl("", words, sum, word, word # sum);
  string doubled = !foldl(">", words, sum, word, sum # word # sum);
  string waiting = !foldl("", ["a", "b"], sum, word, sum # word # Own);
  string of_code = !foldl("", words, sum, word, !strconcat(sum, [{;}]));
  list<string> twice = !foldl(["first"], words, sum, word, !listconcat(sum, [word, word]));
  list<string> open = !foldl([]<string>, ["a", "b"], sum, word, !listconcat(sum, words));
  list<int> counts = !foldl([]<int>, words, sum, word, !listconcat(sum, [!size(sum)]));
}
def three : Joined<["x", "y", "z"]>;
def none : Joined<[]>;

class Named;
foreach name = ["ab", "abb", "ac", "b", "cab"] in def name : Named;
def Found {
  list<list<Named>> by_pattern =
      !foreach(pattern, ["^ab", "^ab*$", "^abb?$", "^ac{0,1}", "^ab|^b", "ab", "^"],
               !instances<Named>(pattern));
}
