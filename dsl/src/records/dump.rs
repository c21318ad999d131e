//! All records as `llvm-tblgen --print-records` writes them.

use std::io::{self, Write};

use super::Records;
use super::store::{Printer, RecordId, Store};

/// Text is gathered up to this size before it is written.
pub(super) const CHUNK_BYTES: usize = 1 << 16;

pub(super) fn sorted_by_name<'a>(
    store: &'a Store,
    records: &[RecordId],
) -> Vec<(&'a str, RecordId)> {
    let mut named: Vec<_> = records.iter().map(|&id| (store.name(id), id)).collect();
    named.sort_unstable();
    named
}

pub(super) fn write_if_full(text: &mut String, out: &mut dyn Write) -> io::Result<()> {
    if text.len() >= CHUNK_BYTES {
        out.write_all(text.as_bytes())?;
        text.clear();
    }
    Ok(())
}

impl Records {
    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let store = &self.store;
        let mut text = String::with_capacity(2 * CHUNK_BYTES);
        for (heading, keyword, records) in [
            ("------------- Classes -----------------\n", "class ", &store.classes),
            ("------------- Defs -----------------\n", "def ", &store.defs),
        ] {
            text += heading;
            for (_, id) in sorted_by_name(store, records) {
                text += keyword;
                Printer::new(store, &mut text).record(id);
                write_if_full(&mut text, out)?;
            }
        }
        out.write_all(text.as_bytes())
    }
}
