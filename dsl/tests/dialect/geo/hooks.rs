//! What `geo.td` leaves to its user.

use attrgen_runtime::Speculatability;
use attrgen_runtime::dialect::{Attribute, Error, Parser, Printer};

use super::generated::*;

impl PinAttrHooks for PinAttr {
    fn placed_distance(&self, other: i64) -> u64 {
        self.id.abs_diff(other)
    }
}

impl ViewAttrHooks for ViewAttr {
    fn default_pixel_width_parameter() -> i32 {
        640
    }
}

impl SpanAttrHooks for SpanAttr {
    fn parse_range(parser: &mut Parser<'_>) -> Result<(i32, i32), Error> {
        let low = parser.parse()?;
        parser.expect("to")?;
        Ok((low, parser.parse()?))
    }

    fn print_range(printer: &mut Printer, low: i32, high: i32) {
        printer.write(&format!("{low} to {high}"));
    }

    fn parse_step(parser: &mut Parser<'_>, low: i32, usual: &str) -> Result<i32, Error> {
        if parser.eat("low") {
            Ok(low)
        } else if parser.eat("usual") {
            Ok(usual.parse().unwrap())
        } else {
            parser.parse()
        }
    }

    fn print_step(printer: &mut Printer, low: i32, step: i32, _: &str) {
        if step == low { printer.write("low") } else { printer.print(&step) }
    }

    fn parse_yes_no(parser: &mut Parser<'_>) -> Result<bool, Error> {
        Ok(parser.parse_keyword()? == "yes")
    }

    fn print_yes_no(printer: &mut Printer, open: bool) {
        printer.write(if open { "yes" } else { "no" });
    }

    fn parse_height_parameter(parser: &mut Parser<'_>) -> Result<i32, Error> {
        let height = parser.parse()?;
        parser.expect("m").map(|()| height)
    }

    fn print_height_parameter(printer: &mut Printer, value: i32) {
        printer.write(&format!("{value} m"));
    }

    fn verify(&self) -> Result<(), Error> {
        if self.low <= self.high { Ok(()) } else { Err("the span runs backwards".into()) }
    }
}

impl GridTypeHooks for GridType {
    fn parse_custom(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.expect("<")?;
        let grid = Self { shape: parser.parse_dimensions()?, element_type: parser.parse()? };
        parser.expect(">").map(|()| grid)
    }

    fn print_custom(&self, printer: &mut Printer) {
        printer.write("<");
        printer.print_dimensions(&self.shape);
        printer.print(&self.element_type);
        printer.write(">");
    }
}

impl GeoDialectHooks for GeoDialect {
    fn div_speculatability(operands: &[Option<Attribute>]) -> Speculatability {
        match operands {
            [_, Some(_)] => Speculatability::Speculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}
