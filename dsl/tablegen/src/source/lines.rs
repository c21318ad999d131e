//! Finds the line and the column of an offset, in a time that does not grow with the line.

use std::ops::Range;

use super::LINE_ENDS;

/// Characters are counted ahead for each block of this many bytes.
const BLOCK: usize = 256;

/// The length of some text, in the two units in which columns are counted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Width {
    pub characters: u32,
    pub utf16_units: u32,
}

impl Width {
    /// Each character is counted at its first byte, so `bytes` may start or end inside one.
    fn followed_by(mut self, bytes: &[u8]) -> Self {
        if bytes.is_ascii() {
            let length = bytes.len() as u32;
            return Self {
                characters: self.characters + length,
                utf16_units: self.utf16_units + length,
            };
        }
        for &byte in bytes {
            let starts_character = u32::from(!matches!(byte, 0x80..=0xBF));
            self.characters += starts_character;
            self.utf16_units += starts_character + u32::from(byte >= 0xF0);
        }
        self
    }
}

/// An index of one text. Each method takes that text again.
#[derive(Debug)]
pub(super) struct Lines {
    starts: Vec<u32>,
    /// The width of all the text before each block.
    before_blocks: Vec<Width>,
}

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        let (bytes, mut starts) = (text.as_bytes(), vec![0]);
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || byte == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
                starts.push(at as u32 + 1);
            }
        }
        let mut before_blocks = vec![Width::default()];
        for (index, block) in bytes.chunks(BLOCK).enumerate() {
            before_blocks.push(before_blocks[index].followed_by(block));
        }
        Self { starts, before_blocks }
    }

    /// The line of an offset, from 1.
    pub(super) fn number(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, without its end. A line past the last one is empty.
    pub(super) fn range(&self, text: &str, line: usize) -> Range<usize> {
        let [start, next] = [line - 1, line]
            .map(|line| self.starts.get(line).map_or(text.len(), |&at| at as usize));
        start..start + text[start..next].trim_end_matches(LINE_ENDS).len()
    }

    /// The width of what stands before an offset on its line.
    pub(super) fn width_before(&self, text: &str, offset: u32) -> Width {
        let [line, whole] = [self.starts[self.number(offset) - 1], offset].map(|end| {
            let end = text.len().min(end as usize);
            self.before_blocks[end / BLOCK].followed_by(&text.as_bytes()[end - end % BLOCK..end])
        });
        Width {
            characters: whole.characters - line.characters,
            utf16_units: whole.utf16_units - line.utf16_units,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Lines;

    #[test]
    fn widths_agree_with_counting_across_blocks() {
        let text = ["aé€🦀".repeat(100), "\r\n".into(), "🦀x".repeat(200), "\rb\n".into()].concat();
        let lines = Lines::new(&text);
        for offset in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            let before = &text[lines.range(&text, lines.number(offset as u32)).start..offset];
            let width = lines.width_before(&text, offset as u32);
            assert_eq!(width.characters as usize, before.chars().count());
            assert_eq!(width.utf16_units as usize, before.encode_utf16().count());
        }
    }
}
