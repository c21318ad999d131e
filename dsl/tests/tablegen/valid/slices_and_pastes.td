defvar letters = ["a", "b", "c", "d"];
defvar global = 1;
class Pick<list<string> from, int i> {
  string one = from[i];
  list<string> some = from[i...0, 3, [1, 1]];
  list<string> single = from[i,];
  list<string> longer = from # ["e"] # from[0-0];
  string pasted = "n" # i # from[i] # global #;
}
def pick : Pick<letters, 2>;
def with#global { string record = "is " # pick; string value = global # pick; }
