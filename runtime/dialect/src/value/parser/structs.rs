//! Reads the `key = value` pairs of `struct(...)`, which come in any order.

use alloc::vec::Vec;

use super::Parser;
use crate::error::error;
use crate::{Error, Parameter};

/// Yields the index of each key. The caller reads the value, and checks for missing ones.
#[derive(Debug)]
pub struct StructParser {
    keys: &'static [&'static str],
    all_required: bool,
    count: usize,
    seen: u64,
    seen_beyond_64: Vec<usize>,
}

impl StructParser {
    /// If all keys are required, the struct ends after the last one, even before a comma.
    pub fn new(keys: &'static [&'static str], all_required: bool) -> Self {
        Self { keys, all_required, count: 0, seen: 0, seen_beyond_64: Vec::new() }
    }

    /// Reads `, key =`.
    pub fn next_key(&mut self, parser: &mut Parser<'_>) -> Result<Option<usize>, Error> {
        let mut word = None;
        let has_more = match self.count {
            count if self.all_required && count == self.keys.len() => false,
            0 => {
                word = parser.peek_keyword();
                word.is_some()
            }
            // A comma that no key follows belongs to the format around the struct.
            _ => parser.eat_before(",", |after| {
                word = after.peek_key();
                word.is_some() || self.all_required
            }),
        };
        if !has_more {
            return Ok(None);
        }
        let word = word.or_else(|| parser.peek_keyword()).unwrap_or("");
        let Some(index) = self.keys.iter().position(|key| *key == word) else {
            return Err(parser.expected(&alloc::format!("one of `{}`", self.keys.join("`, `"))));
        };
        if !self.mark(index) {
            return Err(error!("`{word}` is given twice").at(parser.position));
        }
        parser.skip(word.len());
        parser.expect("=")?;
        self.count += 1;
        Ok(Some(index))
    }

    /// Reads a value that is a list. It ends before the comma of the next key.
    pub fn parse_list<T: Parameter>(&self, parser: &mut Parser<'_>) -> Result<Vec<T>, Error> {
        parser.parse_items(|after| {
            T::is_next(after) && after.peek_key().is_none_or(|key| !self.keys.contains(&key))
        })
    }

    /// The value of a required key, or the error that it is missing.
    pub fn required<T>(parser: &Parser<'_>, value: Option<T>, key: &str) -> Result<T, Error> {
        value.ok_or_else(|| missing(parser, key))
    }

    /// Notes that the key was read, and returns whether that was the first time.
    fn mark(&mut self, index: usize) -> bool {
        if index < 64 {
            let before = self.seen;
            self.seen |= 1 << index;
            return self.seen != before;
        }
        let is_new = !self.seen_beyond_64.contains(&index);
        self.seen_beyond_64.push(index);
        is_new
    }
}

#[cold]
fn missing(parser: &Parser<'_>, key: &str) -> Error {
    parser.expected(&alloc::format!("the required parameter `{key}`"))
}
