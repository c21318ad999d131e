//! All records as `llvm-tblgen --print-records` writes them.

use std::io::{self, Write};

use attrgen_tablegen::records::store::Printer;
use attrgen_tablegen::records::{Records, store_of};

use super::order::{CHUNK_BYTES, sorted_by_name};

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
            if text.len() >= CHUNK_BYTES {
                out.write_all(text.as_bytes())?;
                text.clear();
            }
        }
    }
    out.write_all(text.as_bytes())
}
