//! Text that only a dialect's C++ can take apart.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::printer::{HOLE, Nested, Place};
use crate::{Part, Printer, Visit, Visitor};

/// Text as it was written. The values of its aliases and its `distinct` attributes are kept beside
/// it, so that they stay shared and keep their identity. It compares as if they were written out.
#[derive(Clone, Default)]
pub(crate) struct OpaqueText {
    /// UTF-8, with a [`HOLE`] for each of `parts`.
    bytes: Vec<u8>,
    parts: Vec<Part>,
}

impl OpaqueText {
    pub(crate) fn push_str(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    pub(crate) fn push_part(&mut self, part: Part) {
        self.bytes.push(HOLE);
        self.parts.push(part);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The text with a mark in place of each value.
    pub(crate) fn outline(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub(crate) fn written_out(&self) -> String {
        let mut printer = Printer::new();
        self.print(&mut printer);
        printer.finish()
    }

    pub(crate) fn print(&self, printer: &mut Printer) {
        let mut parts = self.parts.iter().map(Nested::from);
        for piece in self.bytes.split(|&byte| byte == HOLE) {
            printer.out.extend_from_slice(piece);
            if let Some(part) =
                parts.next().filter(|&part| !printer.substitutes(part, Place::Inner))
            {
                printer.write_out(part);
            }
        }
    }

    /// The spaces before a body are lost where it stands without its name, so they do not count.
    fn significant(&self) -> &[u8] {
        self.bytes.trim_ascii_start()
    }
}

/// A polynomial hash of the text with its holes filled, and the power of the base for its length.
/// The two give the hash of a longer text, so that no shared value is written out for it.
fn fingerprint(bytes: &[u8], parts: &[Part]) -> [usize; 2] {
    const BASE: usize = 0x9E37_79B1;
    let mut parts = parts.iter();
    bytes.iter().fold([0, 1], |[hash, power], &byte| {
        let [next, scale] = match (byte == HOLE).then(|| parts.next()).flatten() {
            Some(part) => fingerprint_of(part),
            None => [byte.into(), BASE],
        };
        [hash.wrapping_mul(scale).wrapping_add(next), power.wrapping_mul(scale)]
    })
}

fn fingerprint_of(part: &Part) -> [usize; 2] {
    let compute = || {
        let (bytes, parts) = Nested::from(part).with_holes();
        fingerprint(&bytes, &parts)
    };
    part.node().map_or_else(compute, |node| node.fingerprint(compute))
}

impl PartialEq for OpaqueText {
    fn eq(&self, other: &Self) -> bool {
        if self.significant() == other.significant() {
            return self.parts == other.parts;
        }
        let [own, others] = [self, other].map(|it| fingerprint(it.significant(), &it.parts));
        // One text has written out what the other has an alias for. One printer writes both, so
        // that `distinct` attributes have the same number only if they are the same.
        own == others && {
            let mut printer = Printer::new();
            self.print(&mut printer);
            let own = printer.out.split_off(0);
            other.print(&mut printer);
            own.trim_ascii_start() == printer.out.trim_ascii_start()
        }
    }
}

impl Eq for OpaqueText {}

impl Hash for OpaqueText {
    fn hash<H: Hasher>(&self, state: &mut H) {
        fingerprint(self.significant(), &self.parts).hash(state);
    }
}

impl fmt::Debug for OpaqueText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpaqueText").field(&self.outline()).field(&self.parts).finish()
    }
}

impl Visit for OpaqueText {
    fn visit(&mut self, visitor: &mut Visitor) {
        visitor.weigh(self.bytes.len());
        // What a part means in the text is not known, so walking and replacing leave it alone.
        if visitor.is_exchanging() {
            visitor.mark_opaque();
        } else {
            self.parts.visit(visitor);
        }
    }
}
