//! Resolves the names in the statements on runtimes, and reads their types and attributes.

mod aggregates;
mod conditions;
mod extends;
mod functions;
mod items;
mod policies;
mod references;
mod tokens;
mod types;

use std::sync::Arc;

use attrgen_runtime_function::__compiler::{Pattern, words};
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::diagnostic::{Diagnostics, Levels, Report};
use attrgen_tablegen::eval::References;
use attrgen_tablegen::eval::declared::{self, Declared, Name};
use attrgen_tablegen::source::{Sources, Span, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::omp;
use crate::model::{
    Conflict, Conflicts, Item, OwnAttribute, OwnValue, Place, Profile, Set, SetId, Tables,
};

const MOST_PROFILES: usize = 64;
/// The most pairs of choices in one `conflict`, since a table holds a rule for each.
const MOST_PAIRS: usize = 1024;
/// A `without` tries each choice of a list, so their number is bounded.
const MOST_CHOICES_IN_A_LIST: usize = 1024;
const PURE: &str = "Pure";

pub fn lower(
    declared: &Declared,
    references: Option<&mut References>,
    levels: &Levels,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Tables {
    let pure = pure(sources);
    let mut lowering = Lowering {
        sources,
        diagnostics,
        references,
        tables: Tables { trusted: declared.trusted.clone(), ..Tables::default() },
        broken: declared.broken.iter().map(String::as_str).collect(),
        meanings: FxHashMap::default(),
        choices: FxHashSet::default(),
        whole_lists: FxHashMap::default(),
        parsed: FxHashMap::default(),
        types: types::Types::default(),
    };
    lowering.profiles(declared);
    lowering.type_statements(declared);
    omp::read(&declared.foreign, lowering.sources, lowering.diagnostics, &mut lowering.tables);
    declared.attributes.iter().for_each(|attribute| lowering.own_attribute(attribute));
    lowering.sets(&declared.sets, pure);
    let rules = declared.conflicts.iter().flat_map(|conflict| lowering.conflict(conflict));
    lowering.tables.conflicts = Conflicts::new(rules.collect());
    declared.runtimes.iter().for_each(|runtime| lowering.runtime(runtime));
    lowering.extends(declared);
    let mut tables = lowering.tables;
    tables.tests.find_outcomes();
    policies::settle(&mut tables, levels, diagnostics);
    tables
}

/// The built-in set, with a source of its own for diagnostics to point at.
fn pure(sources: &mut Sources) -> Set {
    static TEXT: &str = "attrs Pure { speculatable, nounwind, willreturn, memory(none) }";
    let file = sources.add("<built-in>", TEXT);
    let span = |part: &str| {
        let start = part.as_ptr().addr() - TEXT.as_ptr().addr();
        Span::new(file, start..start + part.len())
    };
    let parts: Vec<&str> =
        TEXT.split([' ', ',', '{', '}']).filter(|part| !part.is_empty()).collect();
    let item = |part: &&str| Some(Item::attribute(part.parse().ok()?, span(part)));
    let name = Spanned { value: PURE.to_owned(), span: span(parts[1]) };
    Set { statement: span(TEXT), name, items: parts[2..].iter().filter_map(item).collect() }
}

/// What a word in an attribute list names, if the project declares it.
#[derive(Clone, Copy)]
enum Named {
    Set(SetId),
    Own(usize),
}

struct Lowering<'a> {
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    /// There are none unless an editor has asked.
    references: Option<&'a mut References>,
    tables: Tables,
    broken: FxHashSet<&'a str>,
    meanings: FxHashMap<String, (Named, Span)>,
    /// The position of each own attribute that has choices, with each of those.
    choices: FxHashSet<(usize, String)>,
    /// For each list of choices, the patterns that its bare name stands for. All `without`s share
    /// them.
    whole_lists: FxHashMap<String, Arc<[Pattern]>>,
    /// Large tables spell a few attributes over and over.
    parsed: FxHashMap<String, attrgen_runtime_function::Attribute>,
    types: types::Types<'a>,
}

impl Lowering<'_> {
    fn profiles(&mut self, declared: &Declared) {
        let own = declared
            .profiles
            .iter()
            .map(|profile| Profile { name: profile.name.clone(), docs: profile.docs.clone() });
        let mut profiles: Vec<Profile> =
            own.chain(declared.foreign.first().map(omp::profile)).collect();
        // A profile has no content, so two files may both declare it.
        profiles.sort_by(|a, b| (&a.name.value, &b.docs).cmp(&(&b.name.value, &a.docs)));
        profiles.dedup_by(|a, b| a.name.value == b.name.value);
        if let Some(extra) = profiles.get(MOST_PROFILES) {
            let message = format!("there are more than {MOST_PROFILES} profiles");
            self.diagnostics.error(language::LIMIT, extra.name.span, message);
            profiles.truncate(MOST_PROFILES);
        }
        self.tables.profiles = profiles;
        for profile in &declared.profiles {
            self.note_profile(&profile.name);
        }
    }

    /// Gives a name its meaning in attribute lists, unless it has one.
    fn define(&mut self, name: &Name, statement: Span, meaning: Named) {
        if let Some(&(_, first)) = self.meanings.get(&name.value) {
            return duplicate(self.diagnostics, "attribute or set", name, first);
        }
        if name.value.starts_with(char::is_lowercase) && words().any(|word| word == name.value) {
            let message = format!("`{}` hides LLVM's attribute of that name", name.value);
            self.diagnostics.lint(code::SHADOWED_ATTRIBUTE, name.span, message).within(statement);
        }
        self.meanings.insert(name.value.clone(), (meaning, name.span));
        self.note_word(name);
    }

    fn own_attribute(&mut self, attribute: &declared::OwnAttribute) {
        let mut places = Vec::new();
        for word in &attribute.places {
            match Place::ALL.into_iter().find(|place| place.keyword() == word.value) {
                Some(place) => places.push(place),
                None => {
                    unknown(self.diagnostics, "place", word).help("write `fn`, `param` or `ret`");
                    places.extend(Place::ALL);
                }
            }
        }
        let value = match &attribute.value {
            declared::OwnValue::Flag => OwnValue::Flag,
            declared::OwnValue::String => OwnValue::String,
            declared::OwnValue::Int => OwnValue::Int,
            declared::OwnValue::Choice(choices) => OwnValue::Choice(choices.clone()),
            declared::OwnValue::Choices(choices) => OwnValue::Choices(choices.clone()),
        };
        if let Some(first) =
            attribute.reaches.first().filter(|_| !places.contains(&Place::Function))
        {
            let message = "only an attribute that is `on fn` can say what a function reaches";
            self.diagnostics.error(code::MISPLACED, first.span, message);
        }
        let position = self.tables.own.len();
        self.define(&attribute.name, attribute.statement, Named::Own(position));
        let mut own = OwnAttribute {
            statement: attribute.statement,
            name: attribute.name.clone(),
            docs: attribute.docs.clone(),
            is_private: attribute.is_private,
            value,
            places: Place::ALL.into_iter().filter(|place| places.contains(place)).collect(),
            reaches: attribute.reaches.clone(),
        };
        self.choices.extend(own.choices().iter().map(|choice| (position, choice.value.clone())));
        if let OwnValue::Choices(choices) = &mut own.value {
            if let Some(extra) = choices.get(MOST_CHOICES_IN_A_LIST) {
                let message = format!("this list has more than {MOST_CHOICES_IN_A_LIST} choices");
                self.diagnostics.error(language::LIMIT, extra.span, message);
                choices.truncate(MOST_CHOICES_IN_A_LIST);
            }
            self.whole_lists.insert(own.name.value.clone(), own.patterns().into());
        }
        self.tables.own.push(own);
    }

    fn sets(&mut self, sets: &[declared::Set], pure: Set) {
        let foreign: Vec<_> =
            self.tables.sets.iter().map(|set| (set.name.clone(), set.statement)).collect();
        let own = sets.iter().map(|set| (set.name.clone(), set.statement));
        for (index, (name, statement)) in foreign.into_iter().chain(own).enumerate() {
            self.define(&name, statement, Named::Set(SetId(index)));
        }
        let last = Named::Set(SetId(self.tables.sets.len() + sets.len()));
        self.meanings.entry(PURE.to_owned()).or_insert((last, pure.name.span));
        for set in sets {
            let items = self.items(&set.items);
            self.tables.sets.push(Set { statement: set.statement, name: set.name.clone(), items });
        }
        self.tables.sets.push(pure);
    }

    /// One rule for each pair of patterns that the statement stands for.
    fn conflict(&mut self, conflict: &declared::Conflict) -> Vec<Conflict> {
        let statement = conflict.statement;
        let [ones, others] = conflict.sides.each_ref().map(|side| self.patterns(side, statement));
        if ones.len() * others.len() > MOST_PAIRS {
            let message = format!("this rule stands for more than {MOST_PAIRS} pairs of choices");
            self.diagnostics.error(language::LIMIT, statement, message);
            return Vec::new();
        }
        let mut rules = Vec::new();
        for one in &ones {
            // A list's name stands for each choice, and none of those conflicts with itself.
            for other in others.iter().filter(|&it| it != one || ones.len() + others.len() == 2) {
                rules.push(Conflict { statement, sides: [one.clone(), other.clone()] });
            }
        }
        rules
    }
}

fn unknown<'a>(diagnostics: &'a mut Diagnostics, what: &str, name: &Name) -> &'a mut Report {
    diagnostics.error(code::UNKNOWN_NAME, name.span, format!("there is no {what} `{}`", name.value))
}

pub(super) fn duplicate(diagnostics: &mut Diagnostics, what: &str, name: &Name, first: Span) {
    let message = format!("the {what} `{}` is declared twice", name.value);
    diagnostics.error(code::DUPLICATE, name.span, message).label(first, "first declared here");
}
