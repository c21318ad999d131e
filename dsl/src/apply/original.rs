//! A module's bytes as they were read, which its decoded text may lack or spell in another way.

use std::ops::Range;

use attrgen_runtime::function::__compiler::is_word_part;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A range of the decoded text, and the bytes that take its place.
pub(super) type Edit = (Range<usize>, Vec<u8>);

pub(super) struct Original<'a> {
    bytes: &'a [u8],
    /// Where each run of valid UTF-8 starts, in the text and in the bytes.
    runs: Vec<(usize, usize)>,
}

impl<'a> Original<'a> {
    /// A module in UTF-16, which LLVM could not read, counts as its text in UTF-8.
    pub(super) fn new(text: &'a str, bytes: &'a [u8]) -> Self {
        let content = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        if String::from_utf8_lossy(content) != text {
            return Self { bytes: text.as_bytes(), runs: vec![(0, 0)] };
        }
        let mut runs = vec![(0, bytes.len() - content.len())];
        for chunk in content.utf8_chunks() {
            let (in_text, in_bytes) = runs[runs.len() - 1];
            runs.push((
                in_text + chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8(),
                in_bytes + chunk.valid().len() + chunk.invalid().len(),
            ));
        }
        Self { bytes, runs }
    }

    fn offset(&self, in_text: usize) -> usize {
        let run = self.runs[self.runs.partition_point(|run| run.0 <= in_text) - 1];
        run.1 + in_text - run.0
    }

    /// The bytes that a range of the text was decoded from.
    pub(super) fn slice(&self, range: Range<usize>) -> &'a [u8] {
        &self.bytes[self.offset(range.start)..self.offset(range.end)]
    }

    /// All the bytes, with edits that are in the order of the text.
    pub(super) fn edited(&self, edits: &[Edit]) -> Vec<u8> {
        let (mut output, mut done) = (Vec::with_capacity(self.bytes.len()), 0);
        for (range, replacement) in edits {
            append(&mut output, &self.bytes[done..self.offset(range.start).max(done)]);
            append(&mut output, replacement);
            done = self.offset(range.end).max(done);
        }
        append(&mut output, &self.bytes[done..]);
        output
    }
}

/// Adds a space between two words that only a removed bracket separated, as in
/// `ptr align(4)nonnull`.
fn append(output: &mut Vec<u8>, more: &[u8]) {
    if let (Some(&last), Some(&next)) = (output.last(), more.first())
        && is_word_part(last)
        && is_word_part(next)
    {
        output.push(b' ');
    }
    output.extend_from_slice(more);
}
