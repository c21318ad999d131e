// A small instruction set, for the back end in instructions.rs.

def operands;
def reg;
def imm;

class Instruction<string mnemonic, bits<4> opcode, dag inputs> {
  string Mnemonic = mnemonic;
  dag Inputs = inputs;
  bits<3> rd;
  bits<8> source;

  bits<16> Encoding;
  let Encoding{15...12} = opcode;
  let Encoding{10...8} = rd;
  let Encoding{7...0} = source;
}

multiclass Arithmetic<string mnemonic, bits<4> opcode> {
  let Encoding<11> = 0 in
    def rr : Instruction<mnemonic, opcode, (operands reg:$rd, reg:$source)>;
  let Encoding<11> = 1 in
    def ri : Instruction<mnemonic # "i", opcode, (operands reg:$rd, imm:$source)>;
}

defm ADD : Arithmetic<"add", 1>;
defm SUB : Arithmetic<"sub", 2>;
