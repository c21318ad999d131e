use attrgen_macros::DialectAttr;

trait Storable {}
attrgen_runtime::interface!(Storable);

trait Number: Storable {}
attrgen_runtime::interface!(Number: Storable);

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "!t.posit", implements(Number))]
struct Posit;

impl Number for Posit {}

fn main() {}
