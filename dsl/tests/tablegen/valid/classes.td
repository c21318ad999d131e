class Late;
class Holder { Late held = ?; }
class Base<int size, string tag = "t" # size, bit wide = !gt(size, 32)> {
  int Size = size;
  string Tag = tag;
  bit Wide = wide;
  string Own = NAME;
}
class Late : Base<1>;
class Left : Base<8> { int side = 0; }
class Right : Base<64, wide = false> { int side = 1; }

def plain : Base<16>;
def named : Base<tag = "x", size = 48>;
def diamond : Left, Right;
def late : Late;
def holder : Holder { let held = late; }
