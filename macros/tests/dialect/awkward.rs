//! Awkward names still give Rust that compiles.

use attrgen_runtime::dialect::{Context, Error, Parser, Printer};

mod odd {
    attrgen_macros::include_defs!("tests/dialect/awkward.td", allow = "unmapped-type");
}

impl odd::Copied for odd::CellType {}

impl odd::PointsAttrHooks for odd::PointsAttr {
    type Point = u8;
    type Point2 = u8;
    type Point22 = u8;

    fn parse_rest(_: &mut Parser<'_>, _: &str, first: &u8, second: &u8) -> Result<i32, Error> {
        Ok((first + second).into())
    }

    fn print_rest(_: &mut Printer, _: i32, _: &str, _: &u8, _: &u8) {}
}

#[test]
fn they_are_read_and_printed() {
    let mut context = Context::new();
    odd::register(&mut context);
    let words = "#odd.words<type = !odd.cell, parser = 1, self = 2, visitor = 3>";
    let text = format!("[!odd.none, !odd.self, {words}]");
    assert_eq!(context.parse_attribute(&text).unwrap().to_string(), text);
    assert_eq!(context.parse::<odd::PointsAttr>("<2 3 4>"), Ok(odd::PointsAttr::new(2, 3, 4, 4)));
}
