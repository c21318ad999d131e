//! The dialect of `gfx.td`, with the hooks that the file leaves to Rust.

use attrgen_runtime::dialect::{Attribute, Error, Parser, Printer};

attrgen_macros::include_defs!("gfx.td");

impl ColorAttrHooks for ColorAttr {
    fn parse_hex(parser: &mut Parser<'_>) -> Result<u32, Error> {
        parser.parse()
    }

    fn print_hex(printer: &mut Printer, rgb: u32) {
        printer.write(&format!("{rgb:#08x}"));
    }

    fn verify(&self) -> Result<(), Error> {
        if self.rgb >> 24 != 0 || self.alpha > 255 {
            return Err("each channel has 8 bits".into());
        }
        Ok(())
    }
}

impl Paint for ColorAttr {
    fn is_opaque(&self) -> bool {
        self.alpha == 255
    }
}

/// Whether the attribute is an opaque paint, from whichever crate it comes.
pub fn covers(attribute: &Attribute) -> bool {
    attribute.cast::<dyn Paint>().is_some_and(Paint::is_opaque)
}
