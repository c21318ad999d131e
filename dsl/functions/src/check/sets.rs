//! Expands attribute sets, each once for each combination of its profiles.

use std::rc::Rc;

use attrgen_runtime_function::__compiler::Pattern;
use attrgen_runtime_function::{Kind, Slot};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::source::Spanned;
use rustc_hash::{FxHashMap, FxHashSet};

use super::extent::Extent;
use crate::model::conditions::combinations;
use crate::model::{Item, Leaf, Row, SetId, Tables};

const MOST_NESTING: usize = 256;

/// An attribute that reaches a list, and the set named in that list if one brought it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reached<'a> {
    pub(super) leaf: &'a Spanned<Leaf>,
    pub(super) through: Option<&'a Spanned<SetId>>,
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    Open,
    /// It is in a cycle or nested too deep, or contains such a set. It counts as empty.
    Broken,
    Done {
        mentioned: u64,
        height: usize,
        extent: Extent,
    },
}

pub(super) struct Sets<'a> {
    pub(super) tables: &'a Tables,
    states: Vec<State>,
    /// The extent of all sets together, which bounds that of any one.
    written: Extent,
    expansions: FxHashMap<(SetId, u64), Rc<[&'a Spanned<Leaf>]>>,
    /// For each mask of tests, the outcomes that they can have, in ascending order.
    outcomes: Vec<(u64, Vec<u64>)>,
    /// For each of the tables' `without` words, whether it has taken something away.
    pub(super) has_taken: Vec<bool>,
}

impl<'a> Sets<'a> {
    /// Reports cycles and sets that are nested too deep.
    pub(super) fn new(tables: &'a Tables, diagnostics: &mut Diagnostics) -> Self {
        let states = vec![State::Unseen; tables.sets.len()];
        let (expansions, outcomes) = (FxHashMap::default(), vec![(0, vec![0])]);
        let has_taken = vec![false; tables.withouts.len()];
        let mut sets =
            Self { tables, states, written: Extent::default(), expansions, outcomes, has_taken };
        let each = tables.sets.iter().map(|set| sets.extent(&set.items));
        sets.written = each.fold(Extent::default(), Extent::plus);
        let mut was_too_deep = false;
        for index in 0..tables.sets.len() {
            sets.visit(SetId(index), &mut Vec::new(), &mut was_too_deep, diagnostics);
        }
        sets
    }

    /// `path` has the uses of sets that led here.
    fn visit(
        &mut self,
        id: SetId,
        path: &mut Vec<&'a Spanned<SetId>>,
        was_too_deep: &mut bool,
        diagnostics: &mut Diagnostics,
    ) {
        let set = &self.tables.sets[id.0];
        match self.states[id.0] {
            State::Unseen => self.states[id.0] = State::Open,
            State::Open => return self.cycle(id, path, diagnostics),
            State::Broken | State::Done { .. } => return,
        }
        let mut inner = Vec::new();
        mentions(&set.items, &mut inner);
        let mut height = Some(1);
        for mention in inner {
            if path.len() < MOST_NESTING {
                path.push(mention);
                self.visit(mention.value, path, was_too_deep, diagnostics);
                path.pop();
            }
            height = match self.states[mention.value.0] {
                State::Done { height: below, .. } => {
                    height.map(|height: usize| height.max(below + 1))
                }
                State::Unseen => height.map(|_| MOST_NESTING + 1),
                State::Open | State::Broken => None,
            };
        }
        if (height > Some(MOST_NESTING) || path.len() >= MOST_NESTING)
            && !std::mem::replace(was_too_deep, true)
        {
            let message = format!("sets are nested more than {MOST_NESTING} deep");
            diagnostics.error(language::LIMIT, set.name.span, message);
        }
        self.states[id.0] = match height {
            Some(height @ ..=MOST_NESTING) => {
                let extent = self.extent(&set.items).at_most(self.written);
                State::Done { mentioned: self.mentioned(&set.items), height, extent }
            }
            _ => State::Broken,
        };
    }

    fn cycle(&self, id: SetId, path: &[&Spanned<SetId>], diagnostics: &mut Diagnostics) {
        let name = |id: SetId| &self.tables.sets[id.0].name;
        let entry = path[..path.len() - 1].iter().position(|mention| mention.value == id);
        let message = format!("the set `{}` contains itself", name(id).value);
        let report = diagnostics.error(code::SET_CYCLE, name(id).span, message);
        let mut outer = id;
        for mention in &path[entry.map_or(0, |entry| entry + 1)..] {
            report.label(
                mention.span,
                format!("`{}` contains `{}`", name(outer).value, name(mention.value).value),
            );
            outer = mention.value;
        }
    }

    /// The profiles and the tests that a row depends on.
    pub(super) fn mentioned_by(&self, row: &Row) -> u64 {
        let when = row.when.as_ref().map_or(0, |when| when.value.mentioned());
        row.slots.iter().fold(when, |mask, slot| mask | self.mentioned(&slot.items))
    }

    /// Each combination of the mentioned profiles and tests that can hold, in ascending order.
    pub(super) fn possible(&mut self, mentioned: u64) -> Vec<u64> {
        let tests = mentioned & self.tables.tests.mask();
        let at = self.outcomes.binary_search_by_key(&tests, |known| known.0).unwrap_or_else(|at| {
            self.outcomes.insert(at, (tests, self.tables.tests.outcomes_of(tests)));
            at
        });
        let with_profiles =
            |&outcome: &u64| combinations(mentioned & !tests).map(move |on| outcome | on);
        self.outcomes[at].1.iter().flat_map(with_profiles).collect()
    }

    /// The profiles and the tests that a list depends on.
    pub(super) fn mentioned(&self, items: &[Item]) -> u64 {
        let mut mask = 0;
        for item in items {
            mask |= match item {
                Item::Leaf(_) | Item::Without { .. } => 0,
                Item::Set(set) => match self.states[set.value.0] {
                    State::Done { mentioned, .. } => mentioned,
                    _ => 0,
                },
                Item::If(condition, then, otherwise) => {
                    condition.mentioned() | self.mentioned(then) | self.mentioned(otherwise)
                }
            };
        }
        mask
    }

    /// No combination of profiles brings more to a list than this.
    pub(super) fn extent(&self, items: &[Item]) -> Extent {
        let of = |item: &Item| match item {
            Item::Leaf(leaf) => Extent::of(&leaf.value),
            Item::Without { words, .. } => Extent { attributes: words.len(), parts: 0 },
            Item::Set(set) => match self.states[set.value.0] {
                State::Done { extent, .. } => extent,
                _ => Extent::default(),
            },
            Item::If(_, then, otherwise) => self.extent(then).plus(self.extent(otherwise)),
        };
        items.iter().map(of).fold(Extent::default(), Extent::plus)
    }

    /// The attributes that reach a slot, and that no `without` takes away.
    pub(super) fn on_slot(
        &mut self,
        slot: Slot,
        items: &'a [Item],
        profiles: u64,
    ) -> Vec<Reached<'a>> {
        let (mut reached, mut starts) =
            (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
        for item in items {
            starts.push(reached.len());
            self.expand(std::slice::from_ref(item), profiles, &mut reached);
            if let Item::Without { own, words } = item {
                let mut is_added = (0..).map(|position| position >= starts[*own]);
                reached
                    .retain(|&each| !self.takes(words, slot, each, is_added.next() == Some(true)));
            }
        }
        reached
    }

    /// Whether one of the words of a `without` takes an attribute, which an `extend` may have
    /// added.
    fn takes(&mut self, words: &[usize], slot: Slot, reached: Reached<'_>, is_added: bool) -> bool {
        let names = |pattern: &Pattern| match &reached.leaf.value {
            Leaf::Llvm(it) | Leaf::Own(_, it) => pattern.names(slot, it),
            Leaf::AllocSize(_) => *pattern == Pattern::Kind(Kind::AllocSize),
        };
        let (file, mut is_taken) =
            (reached.through.map_or(reached.leaf.span, |set| set.span).file, false);
        for &word in words {
            let without = &self.tables.withouts[word];
            if !(is_added && without.spared.contains(&file)) && without.patterns.iter().any(names) {
                (self.has_taken[word], is_taken) = (true, true);
            }
        }
        is_taken
    }

    pub(super) fn expand(&mut self, items: &'a [Item], profiles: u64, into: &mut Vec<Reached<'a>>) {
        for item in items {
            match item {
                Item::Leaf(leaf) => into.push(Reached { leaf, through: None }),
                // It needs the slot, so `on_slot` sees to it.
                Item::Without { .. } => {}
                Item::Set(set) => {
                    for &leaf in &*self.leaves(set.value, profiles) {
                        into.push(Reached { leaf, through: Some(set) });
                    }
                }
                Item::If(condition, then, otherwise) => {
                    self.expand(
                        if condition.holds(profiles) { then } else { otherwise },
                        profiles,
                        into,
                    );
                }
            }
        }
    }

    fn leaves(&mut self, id: SetId, profiles: u64) -> Rc<[&'a Spanned<Leaf>]> {
        let State::Done { mentioned, .. } = self.states[id.0] else {
            return Rc::new([]);
        };
        if let Some(leaves) = self.expansions.get(&(id, profiles & mentioned)) {
            return Rc::clone(leaves);
        }
        let mut reached = Vec::new();
        self.expand(&self.tables.sets[id.0].items, profiles, &mut reached);
        // Without this, sets that each name the one before twice would double at each level.
        let mut seen = FxHashSet::default();
        let leaves: Rc<[_]> = reached
            .iter()
            .map(|each| each.leaf)
            .filter(|&leaf| seen.insert(std::ptr::from_ref(leaf)))
            .collect();
        self.expansions.insert((id, profiles & mentioned), Rc::clone(&leaves));
        leaves
    }

    /// The mentions of sets that bring an attribute to a list, outermost first.
    pub(super) fn chain(&mut self, reached: Reached<'a>, profiles: u64) -> Vec<&'a Spanned<SetId>> {
        let mut chain = Vec::new();
        let mut through = reached.through;
        while let Some(set) = through {
            chain.push(set);
            let mut inner = Vec::new();
            self.expand(&self.tables.sets[set.value.0].items, profiles, &mut inner);
            through = inner
                .iter()
                .find(|each| std::ptr::eq(each.leaf, reached.leaf))
                .and_then(|each| each.through);
        }
        chain
    }
}

/// The sets that a list names, under any profiles.
fn mentions<'a>(items: &'a [Item], into: &mut Vec<&'a Spanned<SetId>>) {
    for item in items {
        match item {
            Item::Leaf(_) | Item::Without { .. } => {}
            Item::Set(set) => into.push(set),
            Item::If(_, then, otherwise) => {
                mentions(then, into);
                mentions(otherwise, into);
            }
        }
    }
}
