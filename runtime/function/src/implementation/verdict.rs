//! The text of a compile error about an implementation.

use crate::Slot;
use crate::table::Row;

/// A message longer than this loses the parts that do not fit.
const MOST_BYTES: usize = 512;

/// The text of a compile error, put together in `const`. It is empty if all is well.
pub struct Verdict {
    bytes: [u8; MOST_BYTES],
    length: usize,
}

impl Verdict {
    pub(super) const FINE: Self = Self { bytes: [0; MOST_BYTES], length: 0 };

    pub(super) const fn text(mut self, text: &str) -> Self {
        let (_, free) = self.bytes.split_at_mut(self.length);
        let text = if text.len() <= free.len() { text } else { "" };
        free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    pub(super) const fn number(self, number: usize) -> Self {
        let start = if number >= 10 { self.number(number / 10) } else { self };
        start.text("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    pub(super) const fn about(row: Row) -> Self {
        Self::FINE.text("in the table, `").text(row.symbol).text("` ")
    }

    /// Starts a sentence that a type in backticks goes on with.
    pub(super) const fn about_slot(row: Row, slot: Slot) -> Self {
        match slot {
            Slot::Parameter(index) => {
                Self::about(row).text("takes as parameter ").number(index).text(" `")
            }
            _ => Self::about(row).text("returns `"),
        }
    }

    pub const fn message(&self) -> Option<&str> {
        match core::str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(message) if !message.is_empty() => Some(message),
            _ => None,
        }
    }
}
