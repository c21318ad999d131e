//! Finds the values of a project's own attributes, for the accessors of generated code.

use super::Row;
use crate::text::{after, bytes_after, equal};
use crate::{Profiles, Slot};

impl Row {
    /// The value of one of a project's own attributes; empty for a flag. A private one is asked for
    /// with the NUL and the `=` of its word.
    pub const fn value(self, name: &str, slot: Slot, profiles: &Profiles) -> Option<&'static str> {
        let mut list = self.slot(slot, profiles);
        while let Some(word) = self.word(list.next()) {
            // Any other's word is `"name"` or `"name"="value"`, and a name needs no escapes.
            match word.as_bytes() {
                [b'"', rest @ ..] => match bytes_after(rest, name.as_bytes()) {
                    Some([b'"']) => return Some(""),
                    Some([b'"', b'=', b'"', value @ .., b'"']) => {
                        let end = word.len() - 1;
                        return Some(word.split_at(end).0.split_at(end - value.len()).1);
                    }
                    _ => {}
                },
                [0, ..] => {
                    if let Some(value) = after(word, name) {
                        return Some(value);
                    }
                }
                _ => {}
            }
        }
        None
    }

    pub const fn integer(self, name: &str, slot: Slot, profiles: &Profiles) -> Option<i64> {
        let Some(digits) = self.value(name, slot, profiles) else {
            return None;
        };
        match i64::from_str_radix(digits, 10) {
            Ok(value) => Some(value),
            Err(_) => None,
        }
    }

    pub const fn choice<T: Copy>(
        self,
        name: &str,
        slot: Slot,
        profiles: &Profiles,
        mut choices: &[(&str, T)],
    ) -> Option<T> {
        let Some(value) = self.value(name, slot, profiles) else {
            return None;
        };
        while let [(word, choice), rest @ ..] = choices {
            if equal(word, value) {
                return Some(*choice);
            }
            choices = rest;
        }
        None
    }
}

/// What code from attrgen 0.1.0 calls. A copy of the profiles takes half as long as the search.
impl Row {
    pub const fn own(self, name: &str, slot: Slot, profiles: Profiles) -> Option<&'static str> {
        self.value(name, slot, &profiles)
    }

    pub const fn own_integer(self, name: &str, slot: Slot, profiles: Profiles) -> Option<i64> {
        self.integer(name, slot, &profiles)
    }

    pub const fn own_choice<T: Copy>(
        self,
        name: &str,
        slot: Slot,
        profiles: Profiles,
        choices: &[(&str, T)],
    ) -> Option<T> {
        self.choice(name, slot, &profiles, choices)
    }
}
