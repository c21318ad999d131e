//! Writes the messages for faults in values and records.

use super::Calculator;
use crate::diagnostic::catalog::language;
use crate::diagnostic::{Help, suggest};
use crate::eval::fault::Fault;
use crate::records::store::{Id, Kind, RecordId, Type};

/// A suggestion costs a pass over all names, so only the first faults get one.
const MOST_SUGGESTIONS: usize = 100;

impl Calculator {
    /// `message` says that `name` is not among `known`.
    #[cold]
    pub(crate) fn unknown<'n>(
        &self,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) -> Fault {
        let fault = Fault::new(language::UNKNOWN_NAME, message);
        let is_worth_it =
            self.unknown_names.replace(self.unknown_names.get() + 1) < MOST_SUGGESTIONS;
        match is_worth_it.then(|| suggest(name, known)).flatten() {
            Some(near) => fault.help(Help::near_miss(name, near)),
            None => fault,
        }
    }

    pub(crate) fn field_names(&self, record: RecordId) -> impl Iterator<Item = &str> {
        let fields = self.store.record(record).layout.fields();
        fields.iter().map(|field| self.store.values.text(field.name))
    }

    /// A record's name for a message, whether or not it is complete.
    pub(crate) fn record_name(&self, record: RecordId) -> String {
        let name = self.store.record(record).name;
        self.pasted_name(name, 0)
    }

    /// A name in the form in which it was most likely written.
    fn pasted_name(&self, name: Id, depth: usize) -> String {
        let values = &self.store.values;
        match (values.kind(name), depth) {
            (Kind::String | Kind::Code, _) => format!("{:.200}", values.text(name)),
            (Kind::Variable, _) => values
                .text(Id(values.node(name).detail))
                .rsplit(':')
                .next()
                .unwrap_or_default()
                .to_owned(),
            (Kind::StrConcat | Kind::Cast, ..5) => {
                let parts =
                    values.operands(name).iter().map(|&part| self.pasted_name(part, depth + 1));
                parts.collect::<Vec<_>>().join("#")
            }
            _ => self.store.show(name),
        }
    }

    /// `value` stands where `wanted`, such as "a list", should.
    #[cold]
    pub(crate) fn mismatch(&self, wanted: &str, value: Id) -> Fault {
        let (shown, ty) = (self.store.show(value), self.store.values.ty(value));
        let message = match ty {
            Type::UNKNOWN => format!("expected {wanted}, found `?`"),
            _ => {
                format!("expected {wanted}, found `{shown}` of type `{}`", self.store.show_type(ty))
            }
        };
        let is_broken = |&class: &RecordId| self.store.record(class).is_broken;
        let def = self.store.values.as_def(value);
        Fault::new(language::TYPE, message)
            .unless(def.iter().chain(self.store.types.classes(ty)).any(is_broken))
    }

    #[cold]
    pub(crate) fn wrong_type(&self, wanted: Type, value: Id) -> Fault {
        self.mismatch(&format!("`{}`", self.store.show_type(wanted)), value)
    }

    /// Says why a value that is needed now, and is known to the user as `what`, is not concrete.
    #[cold]
    pub(crate) fn unresolved(&self, what: &str, mut value: Id) -> Fault {
        let values = &self.store.values;
        loop {
            // The later operands of these are not meant to be known before the first.
            let operands = match values.kind(value) {
                Kind::If | Kind::Foreach | Kind::Filter | Kind::Sort => {
                    &values.operands(value)[..1]
                }
                Kind::Foldl => &values.operands(value)[1..2],
                _ => values.operands(value),
            };
            match operands.iter().find(|&&operand| !values.node(operand).is_concrete) {
                Some(&inner) => value = inner,
                None => break,
            }
        }
        let (node, operands) = (values.node(value), values.operands(value));
        let show = |id| self.store.show(id);
        let why = match node.kind {
            Kind::Variable => format!("`{}` is unset or depends on itself", show(value)),
            Kind::Cast if node.ty == Type::STRING => {
                format!("`{}` cannot be made a string", show(operands[0]))
            }
            Kind::Cast => {
                format!("`{}` does not fit `{}`", show(operands[0]), self.store.show_type(node.ty))
            }
            Kind::Element | Kind::Slice if values.kind(operands[0]) == Kind::List => {
                let (index, length) = (show(operands[1]), values.operands(operands[0]).len());
                format!("index {index} is outside a list of length {length}")
            }
            _ => format!("`{}` cannot be worked out", show(value)),
        };
        Fault::new(language::UNRESOLVED, format!("{what} has no value, because {why}"))
    }

    /// Adds a record's `def`, and each `defm` that led to it, to a fault.
    #[cold]
    pub(crate) fn in_record(&self, fault: Fault, id: RecordId) -> Fault {
        let record = self.store.record(id);
        let mut step = format!("in `{}`", self.record_name(id));
        let spans = self.store.spans(record.place).into_iter();
        let fault = spans.fold(fault, |fault, span| {
            fault.through(span, std::mem::replace(&mut step, "instantiated here".to_owned()))
        });
        fault.unless(record.is_broken)
    }
}
