//! Packs a runtime into the bytes of a table, which `attrgen-runtime` describes and reads.

use attrgen_runtime_function::__compiler::{
    CASES_SHIFT, INDEX_BITS, MIXED_CONVENTIONS, MIXED_ROWS, OPENMP, PRIVATE, VARIABLE, VARIADIC,
    first_bucket, hash,
};
use attrgen_runtime_function::{Attribute, Attributes, Slot, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::{Resolved, common};
use crate::model::conditions::combinations;
use crate::model::function::{Function, OwnValue, Tables, variants};

#[derive(Default)]
pub(super) struct Packed {
    pub(super) words: Vec<String>,
    pub(super) symbols: String,
    pub(super) rows: Vec<u8>,
    pub(super) buckets: Vec<u8>,
    pub(super) lists: Vec<u8>,
    /// Whether it has a word that format 1 lacks.
    pub(super) needs_format_2: bool,
    pub(super) has_conditions: bool,
    /// The number of variants.
    pub(super) count: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Word<'a> {
    Type(&'a Type),
    Attribute(&'a Attribute),
    /// A name and a value.
    Private(&'a str, &'a str),
    Name(&'a str),
}

/// Each word and each list is stored once.
#[derive(Default)]
struct Packer<'a> {
    packed: Packed,
    /// The names of the project's attributes that hold a string.
    strings: FxHashSet<&'a str>,
    words: FxHashMap<Word<'a>, u64>,
    lists: FxHashMap<Vec<u64>, u64>,
}

/// A row, and its attributes in one case.
type Present<'a> = (&'a Function, &'a [Attributes]);

pub(super) fn pack(tables: &Tables, rows: &[Function], resolved: &[Resolved]) -> Packed {
    let strings = tables.own.iter().filter(|own| matches!(own.value, OwnValue::String));
    let mut packer =
        Packer { strings: strings.map(|own| &*own.name.value).collect(), ..Packer::default() };
    let (variants, mut symbols, mut later) = (variants(rows), Vec::new(), Vec::new());
    for (index, positions) in (0..).zip(&variants) {
        let own: Vec<_> = positions.iter().map(|&at| (&rows[at], &resolved[at])).collect();
        symbols.push((&*own[0].0.symbol.value, packer.variant(tables, &own)));
        let start = later.len();
        for symbol in own.iter().map(|row| &*row.0.symbol.value) {
            if symbol != own[0].0.symbol.value && !later[start..].contains(&(symbol, index)) {
                later.push((symbol, index));
            }
        }
    }
    symbols.extend(later);
    for &(symbol, body) in &symbols {
        packer.row(body);
        packer.packed.symbols.extend([symbol, " "]);
    }
    packer.row(0);
    Packed { buckets: buckets(&symbols), count: variants.len(), ..packer.packed }
}

fn buckets(symbols: &[(&str, u64)]) -> Vec<u8> {
    // At most a third is used, so that a miss ends soon.
    let mut buckets = vec![0_u32; (symbols.len() * 3).next_power_of_two()];
    let mask = buckets.len() - 1;
    for (index, (symbol, _)) in (1..).zip(symbols) {
        let hash = hash(symbol);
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

    /// The body of the variant that these rows share.
    fn variant(&mut self, tables: &Tables, rows: &[(&'a Function, &'a Resolved)]) -> u64 {
        let (first, mentioned) = (rows[0].0, rows.iter().fold(0, |all, row| all | row.1.mentioned));
        let (tests, profiles) = (mentioned & tables.tests.mask(), mentioned & !tables.tests.mask());
        if tests == 0 && first.when.is_none() {
            let cases: Vec<_> = rows[0].1.cases.iter().map(|case| vec![&*case.1]).collect();
            return self.body(first, 0, profiles, &cases);
        }
        self.packed.has_conditions = true;
        let (mut list, mut on_any_target) =
            (vec![tests, profiles], vec![Vec::new(); 1 << profiles.count_ones()]);
        for outcome in tables.tests.outcomes_of(tests) {
            let (mut cases, mut all) = (vec![outcome, 0], Vec::new());
            for (on, others) in combinations(profiles).zip(&mut on_any_target) {
                let present = rows.iter().find_map(|row| Some((row.0, row.1.under(outcome | on)?)));
                cases.push(self.case(present.as_slice()));
                others.extend(present.map(|(_, slots)| slots));
                all.extend(present);
            }
            cases[1] = self.case(&all);
            list.push(self.list(cases));
        }
        let flags = (self.list(list) + 1) << CASES_SHIFT;
        self.body(first, flags, profiles, &on_any_target)
    }

    fn case(&mut self, present: &[Present<'a>]) -> u64 {
        let Some(&(first, _)) = present.first() else { return self.list(Vec::new()) };
        let is_mixed = present.iter().any(|(row, _)| {
            (&row.symbol.value, &row.signature) != (&first.symbol.value, &first.signature)
        });
        let cases: Vec<_> = present.iter().map(|&(_, slots)| vec![slots]).collect();
        let body = self.body(first, u64::from(is_mixed) * MIXED_ROWS, 0, &cases);
        let symbol = self.word(Word::Name(&first.symbol.value));
        self.list(vec![symbol, body])
    }

    /// Each combination gets the attributes that its cases have in common.
    fn body(
        &mut self,
        function: &'a Function,
        flags: u64,
        mentioned: u64,
        combinations: &[Vec<&'a [Attributes]>],
    ) -> u64 {
        let signature = &function.signature;
        let flags = flags
            | (u64::from(signature.is_variadic) * VARIADIC)
            | (u64::from(signature.is_openmp) * OPENMP)
            | (u64::from(function.is_variable) * VARIABLE);
        let types = self.words(signature.types().map(|(_, ty)| Word::Type(ty)).collect());
        let names = function.parameter_names.iter().map(|name| name.as_deref().unwrap_or(""));
        let names = self.words(names.map(Word::Name).collect());
        let mut conventions = combinations
            .iter()
            .flatten()
            .map(|slots| slots[Slot::Function.position()].convention());
        let first = conventions.next().unwrap_or(0);
        let convention =
            if conventions.all(|it| it == first) { first.into() } else { MIXED_CONVENTIONS };
        let mut body = vec![flags, convention, mentioned, types, names];
        for cases in combinations {
            let slots =
                function.slots().map(|(slot, _)| self.attributes(&common(cases, slot))).collect();
            body.push(self.list(slots));
        }
        self.list(body)
    }

    fn attributes(&mut self, attributes: &[&'a Attribute]) -> u64 {
        let mut words = Vec::with_capacity(attributes.len());
        for &attribute in attributes {
            let private = attribute.private();
            words.push(private.map_or(Word::Attribute(attribute), |it| Word::Private(it.0, it.1)));
            // An accessor is `const`, so it needs the string without LLVM's escapes.
            if let Value::String(key, value) = attribute.value()
                && self.strings.contains(&**key)
            {
                words.push(Word::Private(key, value));
            }
        }
        self.words(words)
    }

    fn words(&mut self, words: Vec<Word<'a>>) -> u64 {
        let numbers = words.into_iter().map(|word| self.word(word)).collect();
        self.list(numbers)
    }

    fn word(&mut self, word: Word<'a>) -> u64 {
        let Packed { words: texts, needs_format_2, .. } = &mut self.packed;
        *self.words.entry(word).or_insert_with_key(|word| {
            let (text, is_new) = match word {
                Word::Type(ty) => (format!("{ty:#}"), !ty.is_basic()),
                Word::Attribute(it) => {
                    (format!("{it:#}"), matches!(it.value(), Value::Deferred(_)))
                }
                Word::Private(name, value) => (format!("{PRIVATE}{name}={value}"), true),
                Word::Name(name) => ((*name).to_owned(), false),
            };
            *needs_format_2 |= is_new;
            texts.push(text);
            texts.len() as u64 - 1
        })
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
