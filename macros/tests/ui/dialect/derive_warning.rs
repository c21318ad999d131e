#![deny(deprecated)]

use attrgen_macros::DialectAttr;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.lossy", format = "`<` $width `>`")]
struct Lossy {
    width: u32,
    height: Option<u32>,
}

fn main() {}
