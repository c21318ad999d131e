use attrgen_macros::DialectAttr;
use attrgen_runtime::dialect::builtin::TypedAttr;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.poison", implements(TypedAttr))]
struct Poison;

fn main() {}
