def Literals {
  int decimal = -12;
  int signed = +7;
  int hex = 0xFFFFFFFFFFFFFFFF;
  int wide = 1099511627776;
  int wraps = 18446744073709551614;
  bits<3> binary = 0b011;
  bit yes = true;
  int no = false;
  string escapes = "tab\t quote\" apostrophe\' slash\\ line\n";
  string adjacent = "one" "two";
  code block = [{ if (a[0]) { return "}"; } }];
  code plain = "a string";
  string unset = ?;
  list<int> empty = [];
  list<list<int>> nested = [[1, 2], [], [3,],];
  list<bit> typed = [1, 0]<bit>;
  int 4x = 4; /* a /* nested */ comment */
}
