//! Follows the evidence for an effect down to its instruction, and puts both into words.

use attrgen_tablegen::source::Span;

use super::analysis::{Analysis, Certainty, Effect, Fact, NodeId, Obstacle, Place, Returned};
use super::demangle::demangled;
use super::program::{Function, Program};
use super::report::Step;
use crate::module::{Frame, ValueId};

/// How a function comes to have an effect.
pub(super) struct Witness {
    pub(super) steps: Vec<Step>,
    /// What the last step does, as a phrase such as "writes through `text`".
    pub(super) reason: String,
}

/// The table's words for what effects are on.
pub(super) struct Names<'a> {
    /// For each parameter of the definition.
    pub(super) parameters: Vec<String>,
    pub(super) watched: &'a [String],
}

pub(super) fn witness(
    program: &Program<'_>,
    analysis: &Analysis<'_>,
    (entry, fact): (NodeId, Fact),
    is_sure: bool,
    names: &Names<'_>,
) -> Witness {
    let (mut steps, mut last, mut next) = (Vec::new(), entry, Some((entry, fact)));
    while let Some((node, fact)) = next {
        let evidence = analysis.effects(node).evidence(fact);
        if let Some(function) = analysis.function(node).map(|id| &program[id]) {
            let unknown = function.definition().and_then(|it| it.body.unknown);
            let at = evidence
                .and_then(|it| it.at)
                .or(unknown.filter(|_| analysis.obstacle(node).is_some()));
            steps.extend(at.map(|at| steps_at(program, function, at)).unwrap_or_default());
        }
        (last, next) = (node, evidence.and_then(|it| it.inside));
    }
    let is_doubted =
        analysis.effects(entry).evidence(fact).is_some_and(|it| it.certainty < Certainty::Sure);
    let reason = match analysis.obstacle(last).filter(|_| is_doubted) {
        Some(obstacle) => obstruction(program, obstacle),
        None => names.phrase(fact.0, is_sure),
    };
    Witness { steps, reason }
}

/// One step for an instruction, after one for each call that was inlined on the way to it.
fn steps_at(program: &Program<'_>, function: &Function<'_>, at: ValueId) -> Vec<Step> {
    let (unit, Some(definition)) = (&program.units[function.unit], function.definition()) else {
        return Vec::new();
    };
    let instruction = &definition.body[at];
    // A parameter has no text of its own, so the header stands for it.
    let header = function.found.range.start..function.found.content;
    let range = if instruction.range.is_empty() { header } else { instruction.text_range() };
    let text = unit.module.text[range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
    let mut frames = instruction.location.map(|at| unit.debug.frames(at)).unwrap_or_default();
    if frames.is_empty() {
        let own = definition.body.subprogram.and_then(|at| unit.debug.frames(at).pop());
        frames.push(Frame { scope: own.unwrap_or_default().scope, line: None, column: None });
    }
    let step = |(depth, Frame { scope, line, column }): (usize, Frame)| Step {
        function: demangled(
            scope.symbol.as_ref().filter(|_| depth > 0).unwrap_or(&function.symbol),
        ),
        file: scope.file.clone(),
        line,
        instruction: text.clone(),
        column,
        directory: scope.directory.clone(),
        span: Span::new(unit.module.file, range.clone()),
    };
    frames.into_iter().rev().enumerate().map(step).collect()
}

fn obstruction(program: &Program<'_>, obstacle: Obstacle) -> String {
    let name = obstacle.function().map(|id| demangled(&program[id].symbol)).unwrap_or_default();
    match obstacle {
        Obstacle::Declared(_) => format!("calls `{name}`, which has no body in the modules"),
        Obstacle::Pointer => "calls through a pointer".to_owned(),
        Obstacle::Assembly(_) => "runs assembly".to_owned(),
        Obstacle::Mismatch(_) => format!("calls `{name}` with other types than it is defined with"),
        Obstacle::Unreadable(id) if program[id].definition().is_some_and(|it| it.is_naked) => {
            format!("runs `{name}`, which is all assembly")
        }
        Obstacle::Unreadable(_) => "has an instruction that attrgen does not know".to_owned(),
    }
}

impl Names<'_> {
    fn parameter(&self, index: u32) -> &str {
        self.parameters.get(index as usize).map_or("an argument", String::as_str)
    }

    fn memory(&self, place: Place) -> String {
        match place {
            Place::Argument { index, depth: 0 } => {
                format!("what {} points to", self.parameter(index))
            }
            Place::Argument { index, .. } => {
                format!("memory behind a pointer that is loaded from {}", self.parameter(index))
            }
            Place::Declared => "a variable that the table declares".to_owned(),
            Place::Own => "the runtime's own memory".to_owned(),
            Place::Made => "new memory that outlives the call".to_owned(),
            Place::Constant => "a constant".to_owned(),
            Place::Errno => "`errno`".to_owned(),
            Place::Elsewhere => "memory whose owner is not known".to_owned(),
        }
    }

    fn pointer(&self, place: Place) -> String {
        match place {
            Place::Argument { index, depth: 0 } => self.parameter(index).to_owned(),
            _ => format!("a pointer to {}", self.memory(place)),
        }
    }

    fn phrase(&self, effect: Effect, is_sure: bool) -> String {
        let (verb, object) = match effect {
            Effect::Write(place) => ("write", self.memory(place)),
            Effect::Read(place) => ("read", self.memory(place)),
            Effect::Free(place) => ("free", self.memory(place)),
            Effect::Keep { value, into: Place::Elsewhere } => {
                ("store", format!("{} where it outlives the call", self.pointer(value)))
            }
            Effect::Keep { value, into } => {
                ("store", format!("{} in {}", self.pointer(value), self.memory(into)))
            }
            Effect::Give(place) => ("return", self.pointer(place)),
            Effect::Observe(place) => {
                ("depend", format!("on the address in {}", self.pointer(place)))
            }
            Effect::TestNull(place) => {
                ("depend", format!("on whether {} is null", self.pointer(place)))
            }
            Effect::Synchronise => ("synchronise", "with another thread".to_owned()),
            Effect::Unwind => ("throw", "an exception that leaves the function".to_owned()),
            Effect::Stall => ("fail", "to come back".to_owned()),
            Effect::Return => ("return", "to its caller".to_owned()),
            Effect::Returns(Returned::Argument(index)) => {
                ("return", self.parameter(index).to_owned())
            }
            Effect::Returns(Returned::Other) => ("return", "another value".to_owned()),
            Effect::Returns(Returned::Null) => ("yield", "null as the result".to_owned()),
            Effect::Returns(Returned::NullLike(index)) => {
                ("return", format!("{}, which has no `nonnull`", self.parameter(index)))
            }
            Effect::Reach(name) => ("run", format!("`{}`", self.watched[name])),
            Effect::MayHaveInlined(name) => {
                ("hold", format!("an inlined `{}`, which only `-g` would show", self.watched[name]))
            }
            Effect::Reenter(_) => ("call", "the function again".to_owned()),
            Effect::CallBack => ("call", "back into the runtime".to_owned()),
        };
        if is_sure { format!("{verb}s {object}") } else { format!("may {verb} {object}") }
    }
}
