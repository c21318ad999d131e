class Encoding<bits<4> opcode> {
  field bits<12> Inst;
  bits<3> rd;
  bit carry;
  let Inst{11-8} = opcode;
  let Inst{0...2} = rd;
  let Inst{7, 5} = {carry, opcode{0}};
}
class Sum<int n> { bits<4> low = !add(n, 1); bit odd = !cond(!eq(n, 0): 0b0, true: 0b1); }

def open : Encoding<0b1001>;
def fixed : Encoding<-2> { let rd = 6; let carry = 1; }
def sum : Sum<6>;
def conversions {
  bits<8> byte = 0xA5;
  bits<4> reversed = byte{0...3};
  bits<10> joined = {0b10, byte};
  int number = byte;
  bit top = byte{7};
  bits<2> of_int = 6{2-1};
  list<bits<2>> each = [1, 2];
}
