include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Mill : Dialect { let name = "mill"; }

def SackType : TypeDef<Mill, "Sack"> { let mnemonic = "sack"; }

def Mill_GrindOp : Op<Mill, "grind", [AttrSizedOperandSegments, AllRanksMatch<["grain", "bin"]>,
                                      HasParent<"RunOp">, MemoryEffects<[MemRead]>]> {
  let arguments = (ins Variadic<TensorOf<[F32]>>:$grain, ConfinedAttr<I32Attr, [IntPositive]>:$turns,
                       Arg<Optional<AnyMemRef>, "", [MemWrite]>:$bin);
  let results = (outs SackType);
}

def Grade : I32Enum<"Grade", "", [I32EnumCase<"Coarse", 0, "coarse">, I32EnumCase<"Fine", 1, "fine">]>;
def GradeAttr : EnumAttr<Mill, Grade, "grade">;
def Stone : I64EnumAttr<"Stone", "", [I64EnumAttrCase<"Flint", 7>]>;

def Mill_SiftOp : Op<Mill, "sift"> {
  let arguments = (ins ConfinedAttr<DefaultValuedAttr<SI8Attr, "0x10">, [IntPositive]>:$mesh,
                       DefaultValuedAttr<F32Attr, "0.001f">:$waste, DefaultValuedStrAttr<StrAttr, "rye">:$grain,
                       DefaultValuedAttr<BoolAttr, "true">:$dry, DefaultValuedAttr<GradeAttr, "Grade::Fine">:$grade,
                       DefaultValuedAttr<Stone, "::mill::Stone::Flint">:$stone,
                       DefaultValuedOptionalAttr<I32Attr, "1">:$passes, DefaultValuedAttr<I32Attr, "usual()">:$speed);
}

def Mill_RunOp : Op<Mill, "run", [HasParent<"::elsewhere::TownOp">]> {
  let arguments = (ins ConfinedType<I32, [CPred<"isWet($_self)">]>:$water);
  let regions = (region MaxSizedRegion<2>:$body);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$exits);
}
