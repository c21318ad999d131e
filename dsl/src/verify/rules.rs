//! Each promise as a rule over the effects of a function.
//!
//! A rule looks at one effect, and says how surely that breaks the promise. To hold a new promise,
//! add a row to [`RULES`].

use std::cmp::Reverse;
use std::ops::Range;

use attrgen_runtime::function::{Access, Attribute, Captures, Kind, Location, Memory, Slot, Value};

use super::analysis::Certainty::{self, Always, Maybe, Sure};
use super::analysis::{Effect, Effects, Entry, Exit, Fact, Parameters, Place, Returned, Role};
use super::report::Verdict;

/// What a promise stands on. A parameter is one of the definition's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum On {
    Function,
    Result,
    Parameter(u32),
}

/// `None` if an effect is harmless, and otherwise the most that it can show.
type Rule = fn(&Question<'_>, Effect) -> Option<Certainty>;

/// Any parameter stands for all of them here.
const PARAMETER: On = On::Parameter(0);

const RULES: &[(On, Kind, Rule)] = &[
    (On::Function, Kind::Memory, memory),
    (On::Function, Kind::NoFree, |_, it| matches!(it, Effect::Free(_)).then_some(Always)),
    (On::Function, Kind::NoSync, |_, it| (it == Effect::Synchronise).then_some(Always)),
    (On::Function, Kind::NoUnwind, |_, it| (it == Effect::Unwind).then_some(Sure)),
    (On::Function, Kind::NoReturn, |_, it| (it == Effect::Return).then_some(Always)),
    (On::Function, Kind::WillReturn, |_, it| (it == Effect::Stall).then_some(Sure)),
    (On::Function, Kind::NoRecurse, no_recursion),
    (On::Result, Kind::NonNull, never_null),
    (On::Result, Kind::NoAlias, |_, it| matches!(it, Effect::Give(_)).then_some(Sure)),
    (PARAMETER, Kind::ReadNone, |question, it| question.reads(it).or(question.writes(it))),
    (PARAMETER, Kind::ReadOnly, |question, it| question.writes(it)),
    (PARAMETER, Kind::WriteOnly, |question, it| question.reads(it)),
    (PARAMETER, Kind::NoFree, |question, it| question.frees(it)),
    (PARAMETER, Kind::Captures, captures),
    (PARAMETER, Kind::Returned, returned),
];

/// The promises about a body that have no rule. All other attributes are duties of the caller,
/// hints, or orders to the code generator.
const WITHOUT_RULE: &[(On, &[Kind])] = &[
    (
        On::Function,
        &[
            Kind::AllocKind,
            Kind::AllocSize,
            Kind::MustProgress,
            Kind::NoCallback,
            Kind::NoCreateUndefOrPoison,
            Kind::NoDivergenceSource,
            Kind::Speculatable,
        ],
    ),
    (
        On::Result,
        &[
            Kind::Align,
            Kind::Dereferenceable,
            Kind::DereferenceableOrNull,
            Kind::NoFpClass,
            Kind::NoUndef,
            Kind::Range,
        ],
    ),
    (PARAMETER, &[Kind::AllocAlign, Kind::AllocPtr, Kind::Initializes]),
];

/// Whether an attribute is a promise that the body has to keep.
pub(super) fn is_about_the_body(slot: Slot, kind: Kind) -> bool {
    let on = match slot {
        Slot::Function => On::Function,
        Slot::Result => On::Result,
        Slot::Parameter(_) => PARAMETER,
    };
    RULES.iter().any(|row| (row.0, row.1) == (on, kind))
        || WITHOUT_RULE.iter().any(|row| row.0 == on && row.1.contains(&kind))
}

/// Whether the witness against an attribute of a function is a cycle of calls.
pub(super) fn needs_cycles(attribute: &Attribute) -> bool {
    attribute.kind() == Kind::NoRecurse
}

/// A function whose promises are held.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) entry: &'a Entry,
    pub(super) effects: &'a Effects,
    /// Whether a call of it can return or unwind at all.
    pub(super) can_end: bool,
    pub(super) is_variadic: bool,
    /// The parameters that callers must not pass null for.
    pub(super) never_null: Parameters,
}

#[derive(Clone, Copy)]
pub(super) struct Judgement {
    pub(super) verdict: Verdict,
    /// Every call that returns breaks the promise.
    pub(super) is_always: bool,
    /// What stands against the promise, unless it is proved.
    pub(super) cause: Option<Fact>,
}

impl Subject<'_> {
    /// `None` if there is no rule for the attribute.
    pub(super) fn hold(self, on: On, attribute: &Attribute) -> Option<Judgement> {
        let (sort, parameter) = if let On::Parameter(it) = on { (PARAMETER, it) } else { (on, 0) };
        let &(.., rule) = RULES.iter().find(|row| (row.0, row.1) == (sort, attribute.kind()))?;
        let mut judgement = self.judge(parameter, attribute.value(), &rule);
        // For a function that never comes back, `proved-on-return` would be true and would mislead.
        if attribute.kind() == Kind::WillReturn && !self.can_end && judgement.cause.is_some() {
            let evidence = judgement.cause.and_then(|fact| self.effects.evidence(fact));
            let is_sure = evidence.is_some_and(|it| it.certainty >= Sure);
            judgement.verdict = if is_sure { Verdict::Broken } else { Verdict::Unknown };
        }
        Some(judgement)
    }

    pub(super) fn verdict(self, on: On, attribute: &Attribute) -> Verdict {
        self.hold(on, attribute).map_or(Verdict::Unknown, |it| it.verdict)
    }

    pub(super) fn can_return(self) -> bool {
        self.effects.iter().any(|((effect, _), _)| effect == Effect::Return)
    }

    /// Holds the promise to reach none of the watched functions with these numbers.
    pub(super) fn avoids(self, watched: &Range<usize>) -> Judgement {
        self.judge(0, &Value::None, &|_, effect| match effect {
            Effect::Reach(name) | Effect::MayHaveInlined(name) => {
                watched.contains(&name).then_some(Always)
            }
            _ => (effect == Effect::CallBack).then_some(Maybe),
        })
    }

    fn judge(
        self,
        parameter: u32,
        value: &Value,
        rule: &dyn Fn(&Question<'_>, Effect) -> Option<Certainty>,
    ) -> Judgement {
        let worst = |counts: fn(Exit) -> bool| {
            let facts = self.effects.iter().filter(|((_, exit), _)| counts(*exit));
            let escaped = facts.clone().filter_map(|((effect, _), _)| escaped(effect)).collect();
            let question = Question { subject: self, parameter, value, escaped };
            let against = facts.filter_map(|((effect, exit), evidence)| {
                // Such a path is only taken if unknown code throws.
                let most = if exit == Exit::Unwind { Maybe } else { Always };
                Some((rule(&question, effect)?.min(evidence.certainty).min(most), (effect, exit)))
            });
            against.min_by_key(|&(certainty, fact)| (Reverse(certainty), fact))
        };
        let (verdict, against) = match worst(|exit| exit != Exit::Never) {
            against @ Some((Sure | Always, _)) => (Verdict::Broken, against),
            against @ Some(_) => (Verdict::Unknown, against),
            None => worst(|_| true)
                .map_or((Verdict::Proved, None), |it| (Verdict::ProvedOnReturn, Some(it))),
        };
        let is_always = matches!(against, Some((Always, _)));
        Judgement { verdict, is_always, cause: against.map(|(_, fact)| fact) }
    }
}

/// If an effect stores an argument where a later load may find it, that argument and the place.
fn escaped(effect: Effect) -> Option<(u32, Place)> {
    match effect {
        Effect::Keep { into: Place::Made, .. } => None,
        Effect::Keep { value: Place::Argument { index, depth: 0 }, into } => Some((index, into)),
        _ => None,
    }
}

/// One promise of one function.
struct Question<'a> {
    subject: Subject<'a>,
    /// The parameter that it stands on, if it stands on one.
    parameter: u32,
    value: &'a Value,
    escaped: Vec<(u32, Place)>,
}

impl Question<'_> {
    fn role(&self, index: u32) -> Role {
        self.subject.entry.roles.get(index as usize).copied().unwrap_or(Role::Plain)
    }

    fn is_the_parameter(&self, place: Place) -> bool {
        place == Place::Argument { index: self.parameter, depth: 0 }
            && !matches!(self.role(self.parameter), Role::Copy { .. })
    }

    /// Whether an access goes through the parameter, or through a copy that it may have left.
    fn goes_through(&self, place: Place) -> Option<Certainty> {
        let mut copies = self.escaped.iter().filter(|copy| copy.0 == self.parameter);
        match place {
            _ if self.is_the_parameter(place) => Some(Always),
            Place::Argument { depth: 1.., .. } | Place::Elsewhere => copies.next().map(|_| Maybe),
            // The caller may have been handed some of the runtime's own memory, and passed it back.
            Place::Own => {
                copies.find(|copy| matches!(copy.1, Place::Argument { .. })).map(|_| Maybe)
            }
            _ => None,
        }
    }

    fn reads(&self, effect: Effect) -> Option<Certainty> {
        if let Effect::Read(place) = effect { self.goes_through(place) } else { None }
    }

    fn writes(&self, effect: Effect) -> Option<Certainty> {
        if let Effect::Write(place) = effect { self.goes_through(place) } else { None }
    }

    fn frees(&self, effect: Effect) -> Option<Certainty> {
        if let Effect::Free(place) = effect { self.goes_through(place) } else { None }
    }
}

fn memory(question: &Question<'_>, effect: Effect) -> Option<Certainty> {
    let &Value::Memory(memory) = question.value else { return Some(Maybe) };
    let (place, is_allowed): (_, fn(Access) -> bool) = match effect {
        Effect::Read(place) => (place, Access::reads),
        Effect::Write(place) => (place, Access::writes),
        _ => return None,
    };
    let allows = |location: Location| is_allowed(Memory::at(memory, location));
    let (arguments, hidden, other) =
        (allows(Location::Arguments), allows(Location::Inaccessible), allows(Location::Other));
    let may_be_argument = question.subject.is_variadic
        || question.escaped.iter().any(|&(index, _)| question.role(index) != Role::Number);
    let anyones = match (hidden, other) {
        (true, true) if arguments || !may_be_argument => None,
        (false, false) => Some(Always),
        _ => Some(Maybe),
    };
    match place {
        Place::Argument { index, depth } => match (question.role(index), depth) {
            // The memory that carries a value is the caller's way of passing it.
            (Role::Copy { .. } | Role::Result, 0) => None,
            (_, 0) | (Role::Copy { has_pointers: true }, 1) => (!arguments).then_some(Always),
            _ => anyones,
        },
        Place::Own | Place::Made => (!hidden && !other).then_some(Always),
        Place::Declared => (!other).then_some(Always),
        Place::Errno => (!allows(Location::Errno)).then_some(Maybe),
        Place::Elsewhere => anyones,
        Place::Constant => None,
    }
}

fn no_recursion(question: &Question<'_>, effect: Effect) -> Option<Certainty> {
    match effect {
        Effect::Reenter(function) if function == question.subject.entry.function => Some(Sure),
        _ => (effect == Effect::CallBack).then_some(Maybe),
    }
}

fn never_null(question: &Question<'_>, effect: Effect) -> Option<Certainty> {
    match effect {
        Effect::Returns(Returned::Null) => Some(Sure),
        Effect::Returns(Returned::NullLike(index)) => {
            (!question.subject.never_null.contains(index as usize)).then_some(Maybe)
        }
        _ => None,
    }
}

fn returned(question: &Question<'_>, effect: Effect) -> Option<Certainty> {
    match effect {
        Effect::Returns(Returned::Argument(index)) if index != question.parameter => Some(Sure),
        _ => (effect == Effect::Returns(Returned::Other)).then_some(Sure),
    }
}

fn captures(question: &Question<'_>, effect: Effect) -> Option<Certainty> {
    let &Value::Captures(captures) = question.value else { return Some(Maybe) };
    let (elsewhere, by_result) = Allowed::of(captures);
    effect.place().filter(|&place| question.is_the_parameter(place))?;
    match effect {
        Effect::Give(_) => by_result.against_a_copy(),
        Effect::Keep { into: Place::Argument { index, depth: 0 }, .. } => {
            // The table may take this memory for the result, or for no one's.
            let is_plain = question.role(index) == Role::Plain || by_result < Allowed::Address;
            elsewhere.against_a_copy().map(|it| if is_plain { it } else { Maybe })
        }
        Effect::Keep { .. } => elsewhere.against_a_copy(),
        Effect::Observe(_) => (elsewhere < Allowed::Address).then_some(Maybe),
        Effect::TestNull(_)
            if !question.subject.never_null.contains(question.parameter as usize) =>
        {
            (elsewhere < Allowed::Nullness).then_some(Maybe)
        }
        _ => None,
    }
}

/// How much of a pointer a `captures` lets out in one way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Allowed {
    Nothing,
    Nullness,
    Address,
    Everything,
}

impl Allowed {
    /// What is allowed anywhere but in the result, and what is allowed in the result.
    fn of(captures: Captures) -> (Self, Self) {
        let read = |components: &str| {
            let has = |word: &str| components.split([',', ' ']).any(|each| each == word);
            match (has("address"), has("provenance")) {
                (true, true) => Self::Everything,
                (true, false) => Self::Address,
                (false, _) if has("address_is_null") => Self::Nullness,
                (false, _) => Self::Nothing,
            }
        };
        let text = captures.to_string();
        let (elsewhere, by_result) = text.split_once("ret:").unwrap_or((&text, &text));
        (read(elsewhere), read(by_result))
    }

    /// A copy may be used as a mere address, or only to read. That is not followed.
    fn against_a_copy(self) -> Option<Certainty> {
        match self {
            Self::Everything => None,
            Self::Address => Some(Maybe),
            Self::Nothing | Self::Nullness => Some(Sure),
        }
    }
}
