//! What both dumps share: the order of the records, and the size of a write.

use attrgen_tablegen::records::store::{RecordId, Store};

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
