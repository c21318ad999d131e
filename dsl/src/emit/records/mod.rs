//! All records as `llvm-tblgen --print-records` writes them.

mod json;

pub(crate) use json::write_json;

use std::io::{self, Write};

use attrgen_core::records::store::{Printer, RecordId, Store};
use attrgen_core::records::{Records, store_of};

/// Text is gathered up to this size before it is written.
const CHUNK_BYTES: usize = 1 << 16;

fn sorted_by_name<'a>(store: &'a Store, records: &[RecordId]) -> Vec<(&'a str, RecordId)> {
    let mut named: Vec<_> = records.iter().map(|&id| (store.name(id), id)).collect();
    named.sort_unstable();
    named
}

fn write_if_full(text: &mut String, out: &mut dyn Write) -> io::Result<()> {
    if text.len() >= CHUNK_BYTES {
        out.write_all(text.as_bytes())?;
        text.clear();
    }
    Ok(())
}

pub(crate) fn write_text(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let store = store_of(records);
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
