//! Interned values: equal ones have equal ids, and none is ever freed.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::{Kind, Place, RecordId, Type};

/// A value. An integer of up to 31 bits stands in the id itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub u32);

const IMMEDIATE: u32 = 1 << 31;
/// The node that describes every immediate integer.
const IMMEDIATE_NODE: usize = 3;

impl Id {
    pub const UNSET: Self = Self(0);
    pub const FALSE: Self = Self(1);
    pub const TRUE: Self = Self(2);

    pub fn bit(is_set: bool) -> Self {
        if is_set { Self::TRUE } else { Self::FALSE }
    }

    /// The bit that stands for a variable of this name in [`Node::needs`].
    #[inline(always)]
    pub fn need(self) -> u64 {
        1 << (self.0 % 62)
    }
}

/// In [`Node::needs`]: the value may change when its record is complete.
pub const NEEDS_COMPLETION: u64 = 1 << 62;
/// In [`Node::needs`]: the value changes under any substitution, even an empty one.
pub const NEEDS_ANYTHING: u64 = 1 << 63;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// A Bloom filter of the variables within. A substitution that shares no bit with it skips the
    /// value, and 0 means that nothing can change it.
    pub needs: u64,
    pub ty: Type,
    /// See [`Kind`].
    pub detail: u32,
    /// Where the operands or the text start.
    pub start: u32,
    pub len: u32,
    /// Its size if nothing were shared, which is what printing it costs.
    pub weight: u32,
    pub depth: u16,
    pub kind: Kind,
    /// Whether it is plain data, with no variable or operator left.
    pub is_concrete: bool,
}

impl Node {
    const fn leaf(kind: Kind, ty: Type, detail: u32) -> Self {
        Self {
            needs: 0,
            ty,
            detail,
            start: 0,
            len: 0,
            weight: 1,
            depth: 0,
            kind,
            is_concrete: true,
        }
    }
}

/// Not 0, since a zeroed page that is read before it is written costs two page faults.
const FREE: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct Values {
    nodes: Vec<Node>,
    operands: Vec<Id>,
    text: String,
    /// Open addressing. An entry is a hash above an id, or `FREE`.
    table: Vec<u64>,
}

impl Default for Values {
    fn default() -> Self {
        let nodes = vec![
            Node::leaf(Kind::Unset, Type::UNKNOWN, 0),
            Node::leaf(Kind::Bit, Type::BIT, 0),
            Node::leaf(Kind::Bit, Type::BIT, 1),
            Node::leaf(Kind::Int, Type::INT, 0),
        ];
        Self { nodes, operands: Vec::new(), text: String::new(), table: vec![FREE; 1 << 10] }
    }
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5)
}

fn hash_text(kind: Kind, text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    (mix(hasher.finish(), kind as u64) >> 32) as u32
}

impl Values {
    /// Makes room for this many values, with the operands and the text that they have on average.
    pub(super) fn reserve(&mut self, count: usize) {
        self.nodes.reserve(count);
        self.operands.reserve(2 * count);
        self.text.reserve(32 * count);
        if count > self.table.len() / 2 {
            self.grow(count);
        }
    }

    #[inline(always)]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[if id.0 >= IMMEDIATE { IMMEDIATE_NODE } else { id.0 as usize }]
    }

    #[inline(always)]
    pub fn kind(&self, id: Id) -> Kind {
        self.node(id).kind
    }

    #[inline(always)]
    pub fn ty(&self, id: Id) -> Type {
        self.node(id).ty
    }

    /// Not for strings.
    #[inline]
    pub fn operands(&self, id: Id) -> &[Id] {
        let node = self.node(id);
        &self.operands[node.start as usize..(node.start + node.len) as usize]
    }

    /// The operand at a position counted from [`Node::start`], for loops that also make values.
    #[inline(always)]
    pub fn operand_at(&self, position: u32) -> Id {
        self.operands[position as usize]
    }

    /// The text of what is known to be a string.
    #[inline]
    pub fn text(&self, id: Id) -> &str {
        let node = self.node(id);
        &self.text[node.start as usize..(node.start + node.len) as usize]
    }

    #[inline]
    pub fn is_text(&self, id: Id) -> bool {
        matches!(self.kind(id), Kind::String | Kind::Code)
    }

    pub fn as_text(&self, id: Id) -> Option<&str> {
        if self.is_text(id) { Some(self.text(id)) } else { None }
    }

    pub fn as_list(&self, id: Id) -> Option<&[Id]> {
        if matches!(self.kind(id), Kind::List) { Some(self.operands(id)) } else { None }
    }

    #[inline]
    pub fn as_def(&self, id: Id) -> Option<RecordId> {
        let node = self.node(id);
        if matches!(node.kind, Kind::Def) { Some(RecordId(node.detail)) } else { None }
    }

    /// The number, if the value is an `int`.
    #[inline]
    pub fn as_int(&self, id: Id) -> Option<i64> {
        if id.0 >= IMMEDIATE {
            return Some(i64::from((id.0 << 1) as i32 >> 1));
        }
        if !matches!(self.kind(id), Kind::Int) {
            return None;
        }
        let halves = self.operands(id);
        Some(i64::from(halves[0].0) | i64::from(halves[1].0) << 32)
    }

    /// The number that an `int`, a `bit` or `bits` that are all known stand for.
    #[inline(always)]
    pub fn number(&self, id: Id) -> Option<i64> {
        match self.kind(id) {
            Kind::Int => self.as_int(id),
            Kind::Bit => Some(i64::from(id == Id::TRUE)),
            Kind::Bits => self.bits_number(id),
            _ => None,
        }
    }

    #[inline(never)]
    fn bits_number(&self, id: Id) -> Option<i64> {
        let mut number = 0;
        for (position, &bit) in self.operands(id).iter().enumerate() {
            match bit {
                Id::TRUE => number |= 1i64.wrapping_shl(position as u32),
                Id::FALSE => {}
                _ => return None,
            }
        }
        Some(number)
    }

    /// A dag's arguments and operator, and their names in the same order.
    pub fn dag_parts(&self, dag: Id) -> (&[Id], &[Id]) {
        (self.operands(dag), self.operands(Id(self.node(dag).detail)))
    }

    #[inline]
    pub fn int(&mut self, number: i64) -> Id {
        if (-(1 << 30)..1 << 30).contains(&number) {
            return Id(number as u32 | IMMEDIATE);
        }
        self.make(Kind::Int, Type::INT, 0, &[Id(number as u32), Id((number >> 32) as u32)])
    }

    pub fn string(&mut self, text: &str) -> Id {
        self.text_of_kind(Kind::String, text)
    }

    /// `kind` is `String` or `Code`.
    pub fn text_of_kind(&mut self, kind: Kind, text: &str) -> Id {
        let hash = hash_text(kind, text);
        self.probe_text(hash, kind, text).unwrap_or_else(|free| {
            let start = self.text.len();
            self.text.push_str(text);
            self.insert_text(hash, free, kind, start)
        })
    }

    /// The string, if it was ever made.
    pub fn find_string(&self, text: &str) -> Option<Id> {
        self.probe_text(hash_text(Kind::String, text), Kind::String, text).ok()
    }

    /// Strings end to end. The result is code if one of them is.
    pub fn concatenate(&mut self, parts: &[Id]) -> Id {
        let start = self.text.len();
        let mut kind = Kind::String;
        for &part in parts {
            let node = *self.node(part);
            if matches!(node.kind, Kind::Code) {
                kind = Kind::Code;
            }
            self.text.extend_from_within(node.start as usize..(node.start + node.len) as usize);
        }
        let hash = hash_text(kind, &self.text[start..]);
        match self.probe_text(hash, kind, &self.text[start..]) {
            Ok(known) => {
                self.text.truncate(start);
                known
            }
            Err(free) => self.insert_text(hash, free, kind, start),
        }
    }

    /// The string, or else the free entry for it.
    fn probe_text(&self, hash: u32, kind: Kind, text: &str) -> Result<Id, usize> {
        let last = self.table.len() - 1;
        let mut at = hash as usize & last;
        loop {
            let entry = self.table[at];
            let id = Id(entry as u32);
            if entry == FREE {
                return Err(at);
            } else if (entry >> 32) as u32 == hash && self.kind(id) == kind && self.text(id) == text
            {
                return Ok(id);
            }
            at = (at + 1) & last;
        }
    }

    fn insert_text(&mut self, hash: u32, free: usize, kind: Kind, start: usize) -> Id {
        let (start, len) = (start as u32, (self.text.len() - start) as u32);
        let node = Node { start, len, weight: 1 + len / 16, ..Node::leaf(kind, Type::STRING, 0) };
        self.insert(hash, free, node)
    }

    /// The number that the evaluator gave a name, or 0.
    #[inline]
    pub fn symbol(&self, name: Id) -> u32 {
        self.node(name).detail
    }

    pub fn set_symbol(&mut self, name: Id, symbol: u32) {
        self.nodes[name.0 as usize].detail = symbol;
    }

    /// Makes the value of a record. It is not interned, so the caller must keep it.
    pub fn def(&mut self, record: RecordId, ty: Type) -> Id {
        self.nodes.push(Node::leaf(Kind::Def, ty, record.0));
        Id(self.nodes.len() as u32 - 1)
    }

    /// Any value but a string or a record.
    pub fn make(&mut self, kind: Kind, ty: Type, detail: u32, operands: &[Id]) -> Id {
        let mut hash = mix(mix(kind as u64, u64::from(ty.0) << 8), u64::from(detail));
        for operand in operands {
            hash = mix(hash, u64::from(operand.0));
        }
        let hash = (hash >> 32) as u32;
        let last = self.table.len() - 1;
        let mut at = hash as usize & last;
        while self.table[at] != FREE {
            let entry = self.table[at];
            if (entry >> 32) as u32 == hash {
                let id = Id(entry as u32);
                let node = self.node(id);
                if (node.kind, node.ty, node.detail) == (kind, ty, detail)
                    && self.operands(id) == operands
                {
                    return id;
                }
            }
            at = (at + 1) & last;
        }
        let node = self.summarise(kind, ty, detail, operands);
        self.operands.extend_from_slice(operands);
        if matches!(kind, Kind::Instance) {
            self.operands.extend_from_slice(&[Id::UNSET; 2]);
        }
        self.insert(hash, at, node)
    }

    fn summarise(&self, kind: Kind, ty: Type, detail: u32, operands: &[Id]) -> Node {
        let (start, len) = (self.operands.len() as u32, operands.len() as u32);
        let mut node = Node { start, len, ..Node::leaf(kind, ty, detail) };
        if matches!(kind, Kind::Int) {
            return node;
        }
        for &operand in operands {
            let inner = self.node(operand);
            node.needs |= inner.needs;
            node.depth = node.depth.max(inner.depth.saturating_add(1));
            node.is_concrete &= inner.is_concrete;
            if matches!(kind, Kind::Bits) {
                // The bits of one value are resolved together, so it counts once.
                node.weight = node.weight.max(inner.weight).saturating_add(1);
                if !inner.is_concrete && !inner.is_own_bit() && inner.kind != Kind::BitOf {
                    node.needs |= NEEDS_ANYTHING;
                }
            } else {
                node.weight = node.weight.saturating_add(inner.weight);
            }
        }
        node.is_concrete &= matches!(kind, Kind::Bits | Kind::List | Kind::Dag | Kind::Cond);
        node.needs |= match kind {
            Kind::Variable => Id(detail).need(),
            Kind::Anonymous => Id(self.nodes.len() as u32).need(),
            Kind::Cast | Kind::Exists | Kind::Instances => NEEDS_COMPLETION,
            // Its arguments are known, so it only waits for its branch to be taken.
            Kind::Instance if node.needs == 0 => NEEDS_ANYTHING,
            Kind::And | Kind::Or if self.short_circuit(kind, operands[0]).is_some() => {
                NEEDS_ANYTHING
            }
            _ => 0,
        };
        node
    }

    /// The result of `!and` or `!or`, if its first operand decides it.
    pub fn short_circuit(&self, kind: Kind, first: Id) -> Option<i64> {
        let decisive = if matches!(kind, Kind::And) { 0 } else { -1 };
        self.number(first).filter(|&number| number == decisive)
    }

    fn insert(&mut self, hash: u32, free: usize, node: Node) -> Id {
        let id = self.nodes.len() as u32;
        self.nodes.push(node);
        self.table[free] = u64::from(hash) << 32 | u64::from(id);
        if self.nodes.len() * 3 > self.table.len() * 2 {
            self.grow(self.nodes.len());
        }
        Id(id)
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let size = (count * 2).next_power_of_two();
        for entry in std::mem::replace(&mut self.table, vec![FREE; size]) {
            if entry != FREE {
                let mut at = (entry >> 32) as usize & (size - 1);
                while self.table[at] != FREE {
                    at = (at + 1) & (size - 1);
                }
                self.table[at] = entry;
            }
        }
    }

    /// Where an `Instance` was first written, and the record made of it or `?`. The two follow its
    /// operands, and are no part of its identity.
    pub fn instance_state(&self, instance: Id) -> (Place, Id) {
        let node = self.node(instance);
        let at = node.start + node.len;
        (Place(self.operand_at(at).0), self.operand_at(at + 1))
    }

    pub fn set_instance_state(&mut self, instance: Id, place: Place, def: Id) {
        let node = self.node(instance);
        let at = (node.start + node.len) as usize;
        self.operands[at] = Id(place.0);
        self.operands[at + 1] = def;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes)
            + size_of_val(&*self.operands)
            + size_of_val(&*self.table)
            + self.text.len()
    }
}

impl Node {
    /// Whether this unresolved value is written `x`, not `x{0}`, when it is one of several bits.
    pub fn is_own_bit(&self) -> bool {
        self.ty == Type::BIT && !matches!(self.kind, Kind::Cond | Kind::Foldl)
    }
}
