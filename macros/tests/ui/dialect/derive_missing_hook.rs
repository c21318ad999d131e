use attrgen_macros::DialectAttr;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.checked", verify)]
struct Checked;

fn main() {}
