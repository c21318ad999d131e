//! Packs a runtime into the bytes of a table, which `attrgen-runtime` describes and reads.

use attrgen_runtime::function::__compiler::{INDEX_BITS, OPENMP, VARIADIC, first_bucket, hash};
use attrgen_runtime::function::{Attribute, Attributes, Type, Value};
use rustc_hash::FxHashMap;

use crate::check::function::Resolved;
use crate::model::function::Function;

#[derive(Default)]
pub(super) struct Packed {
    pub(super) words: Vec<String>,
    pub(super) symbols: String,
    pub(super) rows: Vec<u8>,
    pub(super) buckets: Vec<u8>,
    pub(super) lists: Vec<u8>,
    /// Whether it has a word that format 1 lacks.
    pub(super) needs_format_2: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Word<'a> {
    Type(&'a Type),
    Attribute(&'a Attribute),
    Name(&'a str),
}

/// Each word and each list is stored once.
#[derive(Default)]
struct Packer<'a> {
    packed: Packed,
    words: FxHashMap<Word<'a>, u64>,
    lists: FxHashMap<Vec<u64>, u64>,
}

pub(super) fn pack(functions: &[Function], resolved: &[Resolved]) -> Packed {
    let mut packer = Packer::default();
    for (function, resolved) in functions.iter().zip(resolved) {
        let body = packer.body(function, resolved);
        packer.row(body);
        packer.packed.symbols.extend([&*function.symbol.value, " "]);
    }
    packer.row(0);
    Packed { buckets: buckets(functions), ..packer.packed }
}

fn buckets(functions: &[Function]) -> Vec<u8> {
    // At most a third is used, so that a miss ends soon.
    let mut buckets = vec![0_u32; (functions.len() * 3).next_power_of_two()];
    let mask = buckets.len() - 1;
    for (index, function) in (1..).zip(functions) {
        let hash = hash(&function.symbol.value);
        let mut at = first_bucket(hash) & mask;
        while buckets[at] != 0 {
            at = (at + 1) & mask;
        }
        buckets[at] = u32::from(hash as u8) << INDEX_BITS | index;
    }
    buckets.into_iter().flat_map(u32::to_le_bytes).collect()
}

impl<'a> Packer<'a> {
    fn row(&mut self, body: u64) {
        self.packed.rows.extend((self.packed.symbols.len() as u32).to_le_bytes());
        self.packed.rows.extend((body as u32).to_le_bytes());
    }

    fn body(&mut self, function: &'a Function, resolved: &'a Resolved) -> u64 {
        let signature = &function.signature;
        let flags = (u64::from(signature.is_variadic) * VARIADIC)
            | (u64::from(signature.is_openmp) * OPENMP);
        let types = self
            .words([&signature.result].into_iter().chain(&signature.parameters).map(Word::Type));
        let names = self.words(
            function.parameter_names.iter().map(|name| Word::Name(name.as_deref().unwrap_or(""))),
        );
        let mut body = vec![flags, resolved.convention(), resolved.mentioned, types, names];
        for slots in &resolved.combinations {
            let list =
                |attributes: &'a Attributes| self.words(attributes.iter().map(Word::Attribute));
            let slots = slots.iter().map(list).collect();
            body.push(self.list(slots));
        }
        self.list(body)
    }

    fn words(&mut self, words: impl Iterator<Item = Word<'a>>) -> u64 {
        let Packed { words: texts, needs_format_2, .. } = &mut self.packed;
        let mut add = |word: &Word<'a>| {
            *needs_format_2 |= match word {
                Word::Type(ty) => !ty.is_basic(),
                Word::Attribute(attribute) => matches!(attribute.value(), Value::Deferred(_)),
                Word::Name(_) => false,
            };
            texts.push(match word {
                Word::Type(ty) => format!("{ty:#}"),
                Word::Attribute(attribute) => format!("{attribute:#}"),
                Word::Name(name) => (*name).to_owned(),
            });
            texts.len() as u64 - 1
        };
        let numbers =
            words.map(|word| *self.words.entry(word).or_insert_with_key(&mut add)).collect();
        self.list(numbers)
    }

    fn list(&mut self, numbers: Vec<u64>) -> u64 {
        let bytes = &mut self.packed.lists;
        *self.lists.entry(numbers).or_insert_with_key(|numbers| {
            let offset = bytes.len() as u64;
            for mut number in [numbers.len() as u64].into_iter().chain(numbers.iter().copied()) {
                while number >= 0x80 {
                    bytes.push(number as u8 | 0x80);
                    number >>= 7;
                }
                bytes.push(number as u8);
            }
            offset
        })
    }
}
