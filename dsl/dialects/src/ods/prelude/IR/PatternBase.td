// Rewrite patterns. They are accepted and not read.

#ifndef ATTRGEN_PATTERN_BASE
#define ATTRGEN_PATTERN_BASE

include "mlir/IR/OpBase.td"

foreach name = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in
  def name;

class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
}
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)> : Pattern<pattern, [result]>;

class NativeCodeCall<string expr, int returns = 1> { string expression = expr; int numReturns = returns; }
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;
def ConstantLikeMatcher : NativeCodeCall<"">;
def HasNoUseOf : Constraint<_Unevaluated>;

#endif
