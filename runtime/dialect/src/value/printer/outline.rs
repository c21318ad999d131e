//! Writes a body with holes, which an IR library fills by printing the nested values itself.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use super::Printer;
use super::nested::{HOLE, Mode, Nested, Place};
use crate::Part;
use crate::builtin::{DenseResourceElementsAttr, DistinctAttr, OpaqueAttr, OpaqueType};
use crate::value::definition::Form;
use crate::value::parser::is_identifier_byte;

impl Nested<'_> {
    /// The mnemonic and the body, as pieces that are each followed by a value or by the end.
    pub(crate) fn outline(self) -> Vec<(String, Option<Part>)> {
        let mut printer = Printer::with_mode(Mode::Outline(Vec::new()));
        printer.print_body(self);
        let mut parts = core::mem::take(printer.holes()).into_iter();
        let is_joined = printer.out.first().is_some_and(|&first| is_identifier_byte(first));
        let gap = if is_joined { " " } else { "" };
        let text = [self.value.info().mnemonic().as_bytes(), gap.as_bytes(), &printer.out].concat();
        let pieces = text.split(|&byte| byte == HOLE);
        pieces.map(|piece| (String::from_utf8_lossy(piece).into_owned(), parts.next())).collect()
    }
}

impl Printer {
    fn holes(&mut self) -> &mut Vec<Part> {
        match self.mode.as_deref_mut() {
            Some(Mode::Outline(parts)) => parts,
            _ => unreachable!("only an outline has holes"),
        }
    }

    /// Other builtins are written out, since their text depends on no file.
    pub(super) fn leave_hole(&mut self, nested: Nested<'_>, place: Place) -> bool {
        let any = nested.value as &dyn Any;
        let is_hole = place != Place::Stripped
            && (nested.value.info().form != Form::Builtin
                || any.is::<OpaqueAttr>()
                || any.is::<OpaqueType>()
                || any.is::<DistinctAttr>()
                || any.is::<DenseResourceElementsAttr>());
        if is_hole {
            self.holes().push(nested.to_part());
            self.out.push(HOLE);
            // The library may write an alias, which must not touch what follows it.
            self.alias_end = Some(self.out.len());
        }
        is_hole
    }
}
