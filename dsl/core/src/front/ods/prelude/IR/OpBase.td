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
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, ParamNativeOpTrait<"SingleBlockImplicitTerminator", op>]>;

// Conditions on operands and results. The operation table leaves them out.
class _Relation<string summary = ""> : PredOpTrait<summary, _Unevaluated>;
class AllElementCountsMatch<list<string> names> : _Relation;
class AllElementTypesMatch<list<string> names> : _Relation;
class AllRanksMatch<list<string> names> : _Relation;
class AllShapesMatch<list<string> names> : _Relation;
class AllTypesMatch<list<string> names> : _Relation;
class AllTypeIDsMatch<list<string> names> : _Relation;
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = ""> : _Relation;
class TypeIs<string name, Type type> : _Relation;
class ElementTypeIs<string name, Type type> : _Relation;
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = ""> : _Relation<summary>;
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = ""> : _Relation<summary>;
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : _Relation<summary>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[_Unevaluated]>;
class TCopVTEtIsSameAs<int i, int j> : And<[_Unevaluated]>;
class TCopVTEtIs<int idx, Type type> : And<[_Unevaluated]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : CPred<"unevaluated($_op)">;
class AllMatchSameOperatorPred<list<string> names, string operator> : CPred<"unevaluated($_op)">;
class TCresIsSameAsOpBase<int i, int j> : CPred<"unevaluated($_op)">;
class TypeIsPred<string name, Type type> : And<[_Unevaluated]>;
class ElementTypeIsPred<string name, Type type> : And<[_Unevaluated]>;
class AllMatch<list<string> values, string summary> : _Relation<summary>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary> : _Relation<summary>;
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg> : _Relation;
class ElementCount<string name> : StrFunc<name>;
class ElementType<string name> : StrFunc<name>;
class Rank<string name> : StrFunc<name>;
class Shape<string name> : StrFunc<name>;

class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<_Unevaluated, interface.summary>;
class PromisedTypeInterface<TypeInterface interface> : TypeConstraint<_Unevaluated, interface.summary>;

def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<TruePred>;
class SizedRegion<int numBlocks> : Region<_Unevaluated>;
class MinSizedRegion<int numBlocks> : Region<_Unevaluated>;
class MaxSizedRegion<int numBlocks> : Region<_Unevaluated>;
class VariadicRegion<Region region> : Region<region.predicate>;

def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<TruePred>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate>;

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

class OpBuilder<dag p, code b = "">;
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>;
class OpDocGroup { string summary; string description; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  string description = "";
  list<Trait> traits = props;
  dag arguments = (ins);
  dag results = (outs);

  // These only steer the generation of C++.
  dag regions = (region);
  dag successors = (successor);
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
