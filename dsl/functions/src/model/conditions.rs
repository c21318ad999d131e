//! Conditions on profiles and on the target. Each profile and each test of the target is a bit.

use attrgen_runtime_function::__compiler::{
    self as runtime, DEFAULT_LLVM, FACT_KEYS, possible_triples,
};
use attrgen_runtime_function::Target;

#[derive(Clone, Debug)]
pub enum Condition {
    /// The bit of a profile or of a test; 0 for one that is unknown.
    Bit(u64),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn holds(&self, holding: u64) -> bool {
        match self {
            Self::Bit(bit) => holding & bit != 0,
            Self::Not(inner) => !inner.holds(holding),
            Self::All(parts) => parts.iter().all(|part| part.holds(holding)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(holding)),
        }
    }

    pub fn mentioned(&self) -> u64 {
        match self {
            Self::Bit(bit) => *bit,
            Self::Not(inner) => inner.mentioned(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().fold(0, |mask, part| mask | part.mentioned())
            }
        }
    }

    /// With `!`, `&&` and `||`, and with the text that `word` gives for each bit.
    pub fn spelt(&self, word: &dyn Fn(u64) -> String) -> String {
        let operand = |part: &Self| match part {
            Self::Any(parts) if parts.len() > 1 => format!("({})", part.spelt(word)),
            _ => part.spelt(word),
        };
        match self {
            Self::Bit(bit) => word(*bit),
            Self::Not(inner) => match inner.spelt(word) {
                text if text.contains(' ') => format!("!({text})"),
                text => format!("!{text}"),
            },
            Self::All(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(" && "),
            Self::Any(parts) => {
                parts.iter().map(|part| part.spelt(word)).collect::<Vec<_>>().join(" || ")
            }
        }
    }
}

/// Each subset of a mask in ascending order, which is that in which a table numbers them.
pub fn combinations(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |&subset| {
        (subset != mask).then(|| subset.wrapping_sub(mask) & mask)
    })
}

/// `target_os = "linux"`
#[derive(Debug)]
pub struct Test {
    pub bit: u64,
    pub key: &'static str,
    pub value: String,
    pub fact: runtime::Test,
}

/// The tests of the target that a file's conditions make.
#[derive(Debug, Default)]
pub struct Tests {
    /// Their bits follow those of the profiles.
    pub list: Vec<Test>,
    /// Each set of them that holds on some target, and the triple of one such target.
    pub outcomes: Vec<(u64, String)>,
}

impl Tests {
    pub fn mask(&self) -> u64 {
        self.list.iter().fold(0, |mask, test| mask | test.bit)
    }

    /// Adds a test with a bit, of the key at a position in `FACT_KEYS`. `None` if no target has the
    /// value.
    pub fn add(&mut self, bit: u64, key: usize, value: &str) -> Option<u64> {
        let fact = runtime::Test::new(key, value)?;
        self.list.push(Test { bit, key: FACT_KEYS[key], value: value.to_owned(), fact });
        Some(bit)
    }

    /// Fills in `outcomes`, once all tests are added.
    pub fn find_outcomes(&mut self) {
        if self.list.is_empty() {
            return;
        }
        let with_variants =
            self.list.iter().any(|test| matches!(test.key, "target_endian" | "target_abi"));
        for triple in possible_triples(with_variants) {
            let holding =
                self.holding_on(&Target::new(&triple, DEFAULT_LLVM).expect("each triple is known"));
            if self.outcomes.iter().all(|(known, _)| *known != holding) {
                self.outcomes.push((holding, triple));
            }
        }
    }

    /// Those that hold on a target.
    pub fn holding_on(&self, target: &Target) -> u64 {
        self.list.iter().filter(|test| target.facts().has(test.fact)).map(|test| test.bit).sum()
    }

    /// The outcomes that some of them can have, in ascending order.
    pub fn outcomes_of(&self, tests: u64) -> Vec<u64> {
        let mut outcomes = if tests == 0 { vec![0] } else { Vec::new() };
        for outcome in self.outcomes.iter().map(|(outcome, _)| outcome & tests) {
            if let Err(at) = outcomes.binary_search(&outcome) {
                outcomes.insert(at, outcome);
            }
        }
        outcomes
    }

    /// The triple of a target on which the tests in `holding` hold, and the other mentioned ones
    /// fail.
    pub fn example(&self, mentioned: u64, holding: u64) -> Option<&str> {
        let tests = mentioned & self.mask();
        let found = self.outcomes.iter().find(|(outcome, _)| (outcome ^ holding) & tests == 0);
        found.filter(|_| tests != 0).map(|(_, triple)| &**triple)
    }
}
