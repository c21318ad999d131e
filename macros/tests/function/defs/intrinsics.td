// One overloaded intrinsic, which takes and gives any integer, in the encoding of LLVM 22.
class IIT_Base<int number> { int Number = number; }
def IIT_ARG : IIT_Base<1>;

class Types<list<int> numbers> { list<int> TypeSig = numbers; }
class Intrinsic<list<int> numbers> {
  Types TypeInfo = Types<numbers>;
  list<int> IntrProperties = [];
}
def int_ctpop : Intrinsic<[IIT_ARG.Number, 1, IIT_ARG.Number, 7]>;
