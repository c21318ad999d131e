// Operations and their common traits.

#ifndef ATTRGEN_OP_BASE
#define ATTRGEN_OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

class _Depending<list<Trait> traits> { list<Trait> dependentTraits = traits; }
class StructuralOpTrait;
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = ""> : NativeTrait<name, "Op">, _Depending<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _Depending<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op">, _Depending<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred>, _Depending<traits>;

foreach name = ["AffineScope", "AttrSizedOperandSegments", "AttrSizedResultSegments",
                "AutomaticAllocationScope", "ConstantLike", "Elementwise", "MemRefsNormalizable",
                "NoRegionArguments", "NoTerminator", "ResultsAreFloatLike", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultShape",
                "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands", "SingleBlock"] in
  def name : NativeOpTrait<name>;
foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def name : NativeOpTrait<"Is" # name>;
foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def name : GenInternalOpTrait<name>;
foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def name : NativeOpTrait<name, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>;
class ParentOneOf<list<string> ops> : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>;
class SingleBlockImplicitTerminatorImpl<string op> : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op>;
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Conditions on operands and results. The table knows some by their classes, and calls the rest untested.
class _Relation<string summary = ""> : PredOpTrait<summary, _Unevaluated>;
class _Matching<list<string> names, string summary = ""> : _Relation<summary> { list<string> values = names; }
class AllElementCountsMatch<list<string> names> : _Matching<names>;
class AllElementTypesMatch<list<string> names> : _Matching<names>;
class AllRanksMatch<list<string> names> : _Matching<names>;
class AllShapesMatch<list<string> names> : _Matching<names>;
class AllTypesMatch<list<string> names> : _Matching<names>;
class AllTypeIDsMatch<list<string> names> : _Matching<names>;
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = ""> : _Relation {
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes> : _Relation {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}
class TypeIs<string name, Type type> : _Relation;
class ElementTypeIs<string name, Type type> : _Relation;
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()"> : PredOpTrait<summary, CPred<comparator # "($_op)">> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, comparator>;
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[_Unevaluated]>;
class TCopVTEtIsSameAs<int i, int j> : And<[_Unevaluated]>;
class TCopVTEtIs<int idx, Type type> : And<[_Unevaluated]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : CPred<"unevaluated($_op)">;
class AllMatchSameOperatorPred<list<string> names, string operator> : CPred<"unevaluated($_op)">;
class TCresIsSameAsOpBase<int i, int j> : CPred<"unevaluated($_op)">;
class TCOpResIsShapedTypePred<int i, int j> : And<[_Unevaluated]>;
class TCOpIsBroadcastableToRes<int opId, int resId> : And<[_Unevaluated]>;
class TCopVTEtAreSameAt<list<int> indices> : CPred<"unevaluated($_op)">;
class AllMatchPred<list<string> values> : CPred<"unevaluated($_op)">;
class AnyPred<list<string> values> : CPred<"unevaluated($_op)">;
class AnyMatchOperatorPred<list<string> names, string operator> : AnyPred<names>;
class TypeIsPred<string name, Type type> : SubstLeaves<"$_self", name, _Unevaluated>;
class ElementTypeIsPred<string name, Type type> : And<[_Unevaluated]>;
class AllMatch<list<string> values, string summary> : _Relation<summary>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary> : _Matching<names, summary>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary> : _Matching<names, summary>;
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg> : _Relation {
  string shaped = shapedArg;
  string elements = elementsArg;
}
class ElementCount<string name> : StrFunc<name>;
class ElementType<string name> : StrFunc<name>;
class Rank<string name> : StrFunc<name>;
class Shape<string name> : StrFunc<name>;

class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<_Unevaluated, interface.summary>;
class PromisedTypeInterface<TypeInterface interface> : TypeConstraint<_Unevaluated, interface.summary>;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : CPred<"unevaluated($_self)">;

def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<TruePred, "any region">;
class _Blocks<string test, string bound, int count>
    : Region<CPred<test # "($_self, " # count # ")">, "region with " # bound # count # " blocks">;
class SizedRegion<int numBlocks> : _Blocks<"hasNItems", "", numBlocks> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks> : _Blocks<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _Blocks<"hasNItemsOrLess", "at most ", numBlocks>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;

def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<TruePred, "any successor">;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpBuilder<dag p, code b = ""> { dag dagParams = p; code body = b; }
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>, CppDeprecated<reason>;
class OpDocGroup { string summary; string description; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  string description = "";
  list<Trait> traits = props;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  // These only steer the generation of C++.
  list<OpBuilder> builders;
  string assemblyFormat;
  string cppNamespace = dialect.cppNamespace;
  code extraClassDeclaration;
  code extraClassDefinition;
  OpDocGroup opDocGroup;
  bit hasCanonicalizeMethod = false;
  bit hasCanonicalizer = false;
  bit hasCustomAssemblyFormat = false;
  bit hasFolder = false;
  bit hasRegionVerifier = false;
  bit hasVerifier = false;
  bit skipDefaultBuilders = false;
  bit useCustomPropertiesEncoding = false;
}
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

#endif
