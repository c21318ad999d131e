#![deny(deprecated)]

use attrgen_macros::DialectAttr;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.ambiguous", format = "`<` $width $height `>`")]
struct Ambiguous {
    width: Option<u32>,
    height: u32,
}

fn main() {}
