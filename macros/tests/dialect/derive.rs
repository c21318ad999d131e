//! What `#[derive(DialectAttr)]` generates, run.

use std::sync::Arc;

use attrgen_macros::DialectAttr;
use attrgen_runtime::dialect::builtin::{
    DenseElementType, FloatType, IntegerType, TypedAttr, VectorElementTypeInterface,
};
use attrgen_runtime::dialect::{
    Attribute, Context, Definition, Enum, Error, FloatKind, Parser, Printer, Type,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.marker")]
struct Marker;

/// A node of a list.
///
/// It has every kind of field.
#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "#t.node", format = "`<` struct(params) `>`")]
struct Node {
    r#type: Type,
    #[attr(default = "none")]
    label: String,
    #[attr(name = "mayBeNull", default)]
    may_be_null: bool,
    #[attr(default = 1 + 2)]
    parser: u8,
    #[attr(default = Order::Static)]
    order: Order,
    next: Option<Arc<Node>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, DialectAttr)]
enum Order {
    Static = -1,
    RowMajor,
    XFirst,
    #[attr(keyword = "z-curve")]
    Morton = 0x10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.axis", format = "$value", implements(TypedAttr))]
enum Axis {
    X,
    #[attr(keyword = "y'")]
    Y,
}

impl TypedAttr for Axis {
    fn ty(&self) -> Type {
        Type::INDEX
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.tuple", format = "`<` qualified($_0) (`[` $sizes^ `]`)? `>`")]
struct Tuple(Axis, #[attr(name = "sizes", default)] Vec<i64>, #[attr(self_type)] Type);

#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "t.range", format = "`<` $start `to` custom<End>($length, ref($start)) `>`", verify)]
struct Range {
    start: u32,
    length: u32,
}

impl RangeHooks for Range {
    fn parse_end(parser: &mut Parser<'_>, start: u32) -> Result<u32, Error> {
        Ok(parser.parse::<u32>()?.saturating_sub(start))
    }

    fn print_end(printer: &mut Printer, length: u32, start: u32) {
        printer.print(&(start + length));
    }

    fn verify(&self) -> Result<(), Error> {
        if self.length == 0 { Err("the range is empty".into()) } else { Ok(()) }
    }
}

/// A float type with a parser of its own. It lists only the interface that has the others as bases.
#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "!t.half", custom_format, implements(FloatType))]
struct Half {
    lanes: Vec<i64>,
}

impl HalfHooks for Half {
    fn parse_custom(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.expect("<")?;
        let lanes = parser.parse_dimensions()?;
        parser.expect(">").map(|()| Self { lanes })
    }

    fn print_custom(&self, printer: &mut Printer) {
        printer.write("<");
        printer.print_dimensions(&self.lanes);
        printer.write(">");
    }
}

impl FloatType for Half {
    fn float_semantics(&self) -> FloatKind {
        FloatKind::F16
    }
}

impl VectorElementTypeInterface for Half {}

impl DenseElementType for Half {
    fn dense_element_bit_size(&self) -> usize {
        16
    }

    fn convert_to_attribute(&self, bytes: &[u8]) -> Attribute {
        IntegerType::unsigned(16).convert_to_attribute(bytes)
    }

    fn convert_from_attribute(&self, value: &Attribute, bytes: &mut Vec<u8>) -> Result<(), Error> {
        IntegerType::unsigned(16).convert_from_attribute(value, bytes)
    }
}

macro_rules! wrapper {
    ($name:ident, $field:ident: $ty:ty) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
        #[attr(name = "t.wrapper", format = "(`<` $inner^ `>`)?")]
        struct $name {
            $field: $ty,
        }
    };
}

wrapper!(Wrapper, inner: Option<Marker>);

fn read(text: &str) -> String {
    let mut context = Context::new();
    context.register::<Marker>().register::<Node>().register::<Axis>().register::<Tuple>();
    context.register::<Range>().register::<Half>().register::<Wrapper>();
    match context.parse_attribute(text) {
        Ok(attribute) => {
            assert_eq!(context.parse_attribute(&attribute.to_string()).as_ref(), Ok(&attribute));
            attribute.to_string()
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn structs_read_and_print() {
    for (text, expected) in [
        ("#t<marker>", "#t.marker"),
        ("#t.node<label = \"none\", parser = 3, order = static, type = i1>", "#t.node<type = i1>"),
        (
            "#t.node<next = <type = f32, order = \"z-curve\">, mayBeNull = true, label = \"\", type = i1>",
            "#t.node<type = i1, label = \"\", mayBeNull = true, next = <type = f32, order = \"z-curve\">>",
        ),
        ("#t.node<type = i1, next = >", "1:27: expected `<`, found `>`"),
        ("#t.tuple<x [1,2]> : f32", "#t.tuple<#t<axis x>[1, 2]> : f32"),
        ("#t.tuple<x>", "#t.tuple<#t<axis x>>"),
        ("#t.wrapper<#t.marker>", "#t.wrapper<#t.marker>"),
        ("#t.wrapper", "#t.wrapper"),
    ] {
        assert_eq!(read(text), expected);
    }
    assert_eq!(Node::INFO.summary(), "A node of a list.");
}

#[test]
fn enums_are_parameters_or_attributes() {
    assert_eq!(Order::from_keyword("row_major"), Some(Order::RowMajor));
    assert_eq!(Order::from_keyword("x_first"), Some(Order::XFirst));
    for order in [Order::Static, Order::RowMajor, Order::Morton] {
        assert_eq!(Order::from_bits(order.to_bits()), Some(order));
    }
    assert_eq!(read("#t<axis \"y'\">"), "#t<axis \"y'\">");
    assert_eq!(read("#t<axis z>"), "1:9: expected a case of `Axis` (x, y'), found `z`");
    assert_eq!(Attribute::from(Axis::X).ty(), Some(Type::INDEX));
}

#[test]
fn hooks_are_called() {
    assert_eq!(read("#t.range<2 to 0x5>"), "#t.range<2 to 5>");
    assert_eq!(read("#t.range<2 to 2>"), "1:1: the range is empty");
    assert_eq!(read("!t.half<2 x ?x>"), "!t.half<2x?x>");
}

#[test]
fn an_interface_brings_its_bases() {
    assert_eq!(read("0.1 : !t.half<>"), "9.997550e-02 : !t.half<>");
    let dense = "dense<vector<2x!t.half<>> : [1 : ui16, 2 : ui16]>";
    assert_eq!(read(dense), dense);
}
