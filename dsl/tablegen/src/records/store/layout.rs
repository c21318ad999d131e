//! The names and types of a record's fields, which most records share with their class.

use std::hash::{Hash, Hasher};

use super::{Id, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: Id,
    pub ty: Type,
    /// Declared with `field`, so that it need not be resolved.
    pub may_stay_open: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    fields: Vec<Field>,
    /// Open addressing by name. An entry is a position plus one.
    index: Vec<u32>,
}

impl Layout {
    #[inline(always)]
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    #[inline]
    pub fn position(&self, name: Id) -> Option<usize> {
        if self.fields.is_empty() {
            return None;
        }
        match self.index[self.entry(name)] {
            0 => None,
            next => Some(next as usize - 1),
        }
    }

    /// The entry of the index that has the name, or is free for it.
    #[inline]
    fn entry(&self, name: Id) -> usize {
        let last = self.index.len() - 1;
        let mut at = (u64::from(name.0).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & last;
        while self.index[at] != 0 && self.fields[self.index[at] as usize - 1].name.0 != name.0 {
            at = (at + 1) & last;
        }
        at
    }

    pub fn push(&mut self, field: Field) {
        self.fields.push(field);
        let mut first_new = self.fields.len() - 1;
        if self.fields.len() * 2 > self.index.len() {
            self.index = vec![0; (self.index.len() * 2).max(16)];
            first_new = 0;
        }
        for position in first_new..self.fields.len() {
            let entry = self.entry(self.fields[position].name);
            self.index[entry] = position as u32 + 1;
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.fields) + size_of_val(&*self.index)
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.fields == other.fields
    }
}

impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fields.hash(state);
    }
}
