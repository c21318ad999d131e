//! Lowers conditions, and finds which outcomes their tests of the target can have.

use attrgen_runtime_function::__compiler::{FACT_KEYS, Facts, possible_triples};
use attrgen_runtime_function::Target;
use attrgen_tablegen::diagnostic::Help;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::eval::declared::{self, Name};

use super::{Lowering, MOST_PROFILES, unknown};
use crate::model::conditions::{Condition, Test};

impl Lowering<'_> {
    /// `None` if it names what is unknown.
    pub(super) fn condition(&mut self, condition: &declared::Condition) -> Option<Condition> {
        let mut each = |parts: &[declared::Condition]| {
            let known: Vec<_> = parts.iter().filter_map(|part| self.condition(part)).collect();
            (known.len() == parts.len()).then_some(known)
        };
        Some(match condition {
            declared::Condition::All(parts) => Condition::All(each(parts)?),
            declared::Condition::Any(parts) => Condition::Any(each(parts)?),
            declared::Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
            declared::Condition::Profile(name) => Condition::Bit(self.profile(name)?),
            declared::Condition::Target { key, value } => Condition::Bit(self.test(key, value)?),
        })
    }

    fn profile(&mut self, name: &Name) -> Option<u64> {
        let bit = self.tables.profile(&name.value);
        self.note_profile(name);
        if bit.is_none() && !self.broken.contains(&*name.value) {
            let known = self.tables.profiles_in(u64::MAX).map(|(_, name)| name);
            let help = match &*name.value {
                "unix" | "windows" | "wasm" => {
                    format!("write `target_family = \"{}\"`", name.value)
                }
                _ => format!("declare it: `profile {};`", name.value),
            };
            unknown(self.diagnostics, "profile", name).help(help).suggest(&name.value, known);
        }
        bit
    }

    fn test(&mut self, key: &Name, value: &Name) -> Option<u64> {
        let tests = &self.tables.tests.list;
        if let Some(test) = tests.iter().find(|it| it.key == key.value && it.value == value.value) {
            return Some(test.bit);
        }
        let Some(index) = FACT_KEYS.iter().position(|each| *each == key.value) else {
            // rustc's other keys are no misspellings, though they share a prefix with these.
            let others = ["target_abi", "target_endian", "target_feature", "target_vendor"];
            let is_other = others.iter().any(|other| *other == key.value);
            unknown(self.diagnostics, "fact of a target", key)
                .help(format!("a condition may test `{}`", FACT_KEYS.join("`, `")))
                .suggest(&key.value, FACT_KEYS.into_iter().filter(|_| !is_other));
            return None;
        };
        let position = self.tables.profiles.len() + tests.len();
        if position >= MOST_PROFILES {
            let message = format!("there are more than {MOST_PROFILES} profiles and target tests");
            self.diagnostics.error(language::LIMIT, key.span, message);
            return None;
        }
        if self.targets.is_empty() {
            let target = |triple: &String| Target::new(triple, 22).expect("each triple is known");
            self.targets = possible_triples().iter().map(target).collect();
            self.facts = self.targets.iter().map(Facts::of).collect();
        }
        let test = Test { bit: 1 << position, key: key.value.clone(), value: value.value.clone() };
        let word = test.word();
        if word == "target_family=" || !self.facts.iter().any(|facts| facts.has(&word)) {
            // A triple may have another word for it, such as `darwin`.
            let in_triple = [format!("{}-", value.value), format!("x86_64-{}", value.value)];
            let meant = in_triple.get(index).and_then(|triple| Target::new(triple, 22).ok());
            let meant = meant.map(|it| Facts::of(&it).0[index]).filter(|it| *it != "unknown");
            let report = unknown(self.diagnostics, &format!("`{}`", key.value), value);
            match meant {
                Some(meant) => report.help(Help::near_miss(&value.value, meant)),
                None => report
                    .help("the values are those of `rustc --print cfg`")
                    .suggest(&value.value, self.facts.iter().map(|facts| facts.0[index])),
            };
            return None;
        }
        self.tables.tests.list.push(test);
        Some(1 << position)
    }

    /// Once all conditions are lowered.
    pub(super) fn outcomes(&mut self) {
        let tests = &mut self.tables.tests;
        let words: Vec<String> = tests.list.iter().map(Test::word).collect();
        for (target, facts) in self.targets.iter().zip(&self.facts) {
            let holding = tests.list.iter().zip(&words).filter(|(_, word)| facts.has(word));
            let holding = holding.fold(0, |mask, (test, _)| mask | test.bit);
            if tests.outcomes.iter().all(|(known, _)| *known != holding) {
                tests.outcomes.push((holding, target.triple().to_owned()));
            }
        }
    }
}
