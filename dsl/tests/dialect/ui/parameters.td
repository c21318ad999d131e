include "base.inc"

def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0>]>;
let hasCustomAssemblyFormat = 1 in {
  def Twice : A<(ins "int":$a, "int":$a, "int":$myName, "int":$my_name)>;
  def Nameless : A<(ins "int")>;
  def Unknown : A<(ins ArrayRefParameter<"StrngAttr">:$a, "rust:Vec<(":$b, 3:$c)>;
  def TooLarge : A<(ins DefaultValuedParameter<"uint8_t", "256">:$a)>;
  def NoCase : A<(ins DefaultValuedParameter<"Side", "Side::Lift">:$a)>;
  def NoType : A<(ins AttributeSelfTypeParameter<"", "int">:$a)>;
}
