// Predicates and the constraints made of them.

#ifndef ATTRGEN_CONSTRAINTS
#define ATTRGEN_CONSTRAINTS

include "mlir/IR/Utils.td"

class Pred;
class CPred<code pred> : Pred { code predExpr = pred; }

class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def PredCombiner # kind : PredCombinerKind;

class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred {
  PredCombinerKind kind = k;
  list<Pred> children = c;
}
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}
defvar TruePred = And<[]>;

// Names with a leading underscore are attrgen's own, and unknown to mlir-tblgen.
class _IsA<string cppClass> : CPred<"::llvm::isa<" # cppClass # ">($_self)">;
// attrgen knows what a method means only on a builtin class, and this one stands for all of them.
defvar _self = "cast<AnyBuiltin>($_self)";
class _Asks<string question> : CPred<!subst("$_self", _self, question)>;
class _Says<string method> : _Asks<"$_self." # method>;
class _OneOf<string number, list<int> values> : Or<!foreach(v, values, _Says<number # " == " # v>)>;
// The test of a part, as in `_Its<"getType()", I32.predicate>`.
class _Its<string part, Pred test> : SubstLeaves<"$_self", _self # "." # part, test>;
// The test of each item of a list.
class _Each<string items, Pred test>
    : Concat<"all_of(" # items # ", [](auto it) { return it && (", SubstLeaves<"$_self", "it", test>, "); })">;
// A condition that attrgen cannot evaluate. On a parameter, it is left to the verifier hook.
def _Unevaluated : CPred<"unevaluated($_self)">;

class Constraint<Pred pred, string desc = ""> { Pred predicate = pred; string summary = desc; }
class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = "">
    : Constraint<pred, summary> {
  string cppFunctionName = cppFunctionNameParam;
}
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = ""> : AttrTypeConstraint<predicate, summary> {
  string cppType = cppTypeParam;
}
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary>;
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : Constraint<predicate, summary> {
  code interfaceType = interfaceTypeParam;
}
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

#endif
