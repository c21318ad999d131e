//! Interned types, and how they relate.

use rustc_hash::FxHashMap;

use super::{RecordId, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type(pub(super) u32);

impl Type {
    /// The type of `?`, and of what is expected where anything may stand.
    pub const UNKNOWN: Self = Self(0);
    pub const BIT: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const STRING: Self = Self(3);
    pub const DAG: Self = Self(4);
    pub const ANY_RECORD: Self = Self(5);
    pub const INT_LIST: Self = Self(6);
    pub const STRING_LIST: Self = Self(7);

    /// The type as a node's `detail`.
    pub fn to_detail(self) -> u32 {
        self.0
    }

    pub fn from_detail(detail: u32) -> Self {
        Self(detail)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Unknown,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Type),
    Record,
}

#[derive(Clone, Debug)]
struct Entry {
    shape: Shape,
    /// What a record of this type derives from, sorted by name.
    classes: Box<[RecordId]>,
    list_of_it: Option<Type>,
}

#[derive(Clone, Debug)]
pub struct Types {
    entries: Vec<Entry>,
    bits: FxHashMap<u32, Type>,
    records: FxHashMap<Vec<RecordId>, Type>,
    common: FxHashMap<(Type, Type), Type>,
}

impl Default for Types {
    fn default() -> Self {
        let (bits, records, common) = Default::default();
        let mut types = Self { entries: Vec::new(), bits, records, common };
        for shape in [Shape::Unknown, Shape::Bit, Shape::Int, Shape::String, Shape::Dag] {
            types.push(shape, &[]);
        }
        types.record(Vec::new());
        types.list(Type::INT);
        types.list(Type::STRING);
        types
    }
}

impl Types {
    fn push(&mut self, shape: Shape, classes: &[RecordId]) -> Type {
        self.entries.push(Entry { shape, classes: classes.into(), list_of_it: None });
        Type(self.entries.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn shape(&self, ty: Type) -> Shape {
        self.entries[ty.0 as usize].shape
    }

    pub fn classes(&self, ty: Type) -> &[RecordId] {
        &self.entries[ty.0 as usize].classes
    }

    pub fn is_record(&self, ty: Type) -> bool {
        matches!(self.shape(ty), Shape::Record)
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        if let Shape::List(element) = self.shape(ty) { Some(element) } else { None }
    }

    pub fn list(&mut self, element: Type) -> Type {
        if let Some(list) = self.entries[element.0 as usize].list_of_it {
            return list;
        }
        let list = self.push(Shape::List(element), &[]);
        self.entries[element.0 as usize].list_of_it = Some(list);
        list
    }

    pub fn bits(&mut self, width: u32) -> Type {
        if let Some(&known) = self.bits.get(&width) {
            return known;
        }
        let ty = self.push(Shape::Bits(width), &[]);
        self.bits.insert(width, ty);
        ty
    }

    fn record(&mut self, classes: Vec<RecordId>) -> Type {
        if let Some(&known) = self.records.get(&classes) {
            return known;
        }
        let ty = self.push(Shape::Record, &classes);
        self.records.insert(classes, ty);
        ty
    }

    pub(super) fn forget_relations(&mut self) {
        self.common.clear();
    }
}

impl Store {
    /// The type of the records that derive from all of `classes`.
    pub fn record_type(&mut self, mut classes: Vec<RecordId>) -> Type {
        classes.sort_by_key(|&class| self.name(class));
        self.types.record(classes)
    }

    fn derives(&self, ty: Type, class: RecordId) -> bool {
        for &own in self.types.classes(ty) {
            if own == class || self.ancestors(own).contains(&class) {
                return true;
            }
        }
        false
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    #[inline]
    pub fn is_a(&self, from: Type, to: Type) -> bool {
        from == to || self.is_strict_subtype(from, to)
    }

    fn is_strict_subtype(&self, from: Type, to: Type) -> bool {
        match (self.types.shape(from), self.types.shape(to)) {
            (Shape::Record, Shape::Record) => {
                self.types.classes(to).iter().all(|&class| self.derives(from, class))
            }
            (Shape::List(from), Shape::List(to)) => self.is_a(from, to),
            _ => false,
        }
    }

    /// Whether some values of type `from` can be turned into `to`.
    pub fn converts(&self, from: Type, to: Type) -> bool {
        from == to
            || match (self.types.shape(from), self.types.shape(to)) {
                (Shape::Bit | Shape::Bits(_), Shape::Int)
                | (Shape::Int, Shape::Bit | Shape::Bits(_))
                | (Shape::Bit, Shape::Bits(1))
                | (Shape::Bits(1), Shape::Bit) => true,
                (Shape::List(from), Shape::List(to)) => self.converts(from, to),
                _ => self.is_strict_subtype(from, to),
            }
    }

    /// The type that holds values of both.
    pub fn common_type(&mut self, first: Type, second: Type) -> Option<Type> {
        if first == second {
            Some(first)
        } else if self.types.is_record(first) && self.types.is_record(second) {
            Some(self.common_record_type(first, second))
        } else if self.converts(first, second) {
            Some(second)
        } else if self.converts(second, first) {
            Some(first)
        } else {
            let (first, second) = (self.types.element(first)?, self.types.element(second)?);
            let element = self.common_type(first, second)?;
            Some(self.types.list(element))
        }
    }

    fn common_record_type(&mut self, first: Type, second: Type) -> Type {
        if let Some(&known) = self.types.common.get(&(first, second)) {
            return known;
        }
        let mut shared = Vec::new();
        let mut pending = self.types.classes(first).to_vec();
        while let Some(class) = pending.pop() {
            if self.derives(second, class) {
                shared.push(class);
            } else {
                pending.extend_from_slice(self.parents(class));
            }
        }
        let common = self.record_type(shared);
        self.types.common.insert((first, second), common);
        common
    }
}
