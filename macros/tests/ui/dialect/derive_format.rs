use attrgen_macros::DialectAttr;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.misspelt", format = "`<` $widht `>`")]
struct Misspelt {
    width: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.forgetful", format = "`<` $width `>`")]
struct Forgetful {
    width: u32,
    height: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.anchored", format = "(`<` $width^ `>`)?")]
struct Anchored {
    width: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.ambiguous", format = "`<` $sizes `,` $last `>`")]
#[attrgen(deny = ["ambiguous-format"])]
struct Ambiguous {
    sizes: Vec<u32>,
    last: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.formless")]
struct Formless(u32);

fn main() {
    attrgen_runtime::dialect::Context::new().register::<Misspelt>();
}
