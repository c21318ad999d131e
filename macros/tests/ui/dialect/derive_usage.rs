use attrgen_macros::DialectAttr;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
struct Nameless;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "poison")]
struct NoDialect;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.two words")]
struct BadMnemonic;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.key", fromat = "")]
struct UnknownKey;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.both", format = "", custom_format)]
struct TwoFormats;

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.generic", format = "$_0")]
struct Generic<T>(T);

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.lint")]
#[attrgen(allow = ["ambigous-format"])]
struct UnknownLint;

fn main() {}
