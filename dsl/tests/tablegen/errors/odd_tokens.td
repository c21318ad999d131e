def a { bits<0b11> narrow; }
def b { bits<65> wide = 0b10000000000000000000000000000000000000000000000000000000000000000; }
def 2x4;
multiclass M { deftype Word = bits<32>; def x; }
