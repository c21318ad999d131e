//! Lowers conditions.

use attrgen_runtime_function::__compiler::{DEFAULT_LLVM, FACT_KEYS, Test};
use attrgen_runtime_function::Target;
use attrgen_tablegen::diagnostic::Help;
use attrgen_tablegen::diagnostic::catalog::language;
use attrgen_tablegen::eval::declared::{self, Name};

use super::{Lowering, MOST_PROFILES, unknown};
use crate::model::conditions::Condition;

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
            let others = ["target_feature", "target_vendor"];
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
        let bit = self.tables.tests.add(1 << position, index, &value.value);
        if bit.is_none() {
            // A triple may have another word for it, such as `darwin`.
            let in_triple = [format!("{}-", value.value), format!("x86_64-{}", value.value)];
            let meant =
                in_triple.get(index).and_then(|triple| Target::new(triple, DEFAULT_LLVM).ok());
            let meant = meant.and_then(|it| it.facts().value(index)).filter(|it| *it != "unknown");
            let report = unknown(self.diagnostics, &format!("`{}`", key.value), value);
            match meant {
                Some(meant) => report.help(Help::near_miss(&value.value, meant)),
                None => report
                    .help("the values are those of `rustc --print cfg`")
                    .suggest(&value.value, Test::values(index).map(|it| -> &str { it })),
            };
        }
        bit
    }
}
