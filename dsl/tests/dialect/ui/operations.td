include "base.inc"

// flags: --deny untyped-constant
def Writes : Op<D, "writes", [Pure]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$buffer);
}
def Twice : Op<D, "twice", [Pure, RecursivelySpeculatable]>;
def Alone : Op<D, "alone", [Scalarizable]>;
def Late : Op<D, "late", [Scalarizable, Elementwise]>;
def Again : Op<D, "late">;
def Untyped : Op<D, "untyped", [ConstantLike]> { let arguments = (ins UnitAttr:$value); }
def Typed : Op<D, "typed", [ConstantLike]> { let arguments = (ins TypedAttrInterface:$value); }
