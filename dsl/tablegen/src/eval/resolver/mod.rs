//! Substitutes for variables, and builds records until they are complete.
//!
//! The two belong together: a substitution may complete the arguments of a `Class<…>`, which then
//! becomes a record, whose fields are substituted into. It knows no syntax.

mod branches;
mod checks;
mod classes;
mod complete;
mod expansion;
mod fields;
mod loops;
mod pool;
mod resolve;
mod substitution;

pub(super) use self::branches::Laziness;
pub(super) use self::classes::argument;
use self::complete::Defset;
pub(super) use self::expansion::{Entry, Expansion, Loop, records_of};
pub(super) use self::fields::Assignment;
use self::pool::Pool;
use self::substitution::{Binding, Progress, Substitution};
use super::budget::cost;
use super::calculator::{Calculator, Context};
use super::fault::{Fault, Outcome};
use super::stack::Stack;
use crate::diagnostic::catalog::Lint;
use crate::records::store::{Id, Kind, Place, RecordId, Type};
use crate::source::Spanned;

#[derive(Clone)]
pub(super) struct Resolver {
    pub(super) calc: Calculator,
    pool: Pool,
    /// The bindings of the substitutions that are under way, outermost first.
    bindings: Vec<Binding>,
    /// Likewise, the fields of the records that are being completed.
    progress: Vec<Progress>,
    depth: u32,
    anonymous_count: u32,
    defsets: Vec<Defset>,
    laziness: Laziness,
    pub(super) needed_laziness: Laziness,
    is_in_undecided_branch: bool,
    stack: Stack,
    /// A recursion has reached the last level that `stack` holds.
    pub(super) has_filled_stack: bool,
    /// The lints so far, with their messages.
    pub(super) warnings: Vec<(&'static Lint, Spanned<String>)>,
}

impl Resolver {
    pub(super) fn new(calc: Calculator, laziness: Laziness, stack: Stack) -> Self {
        Self {
            calc,
            pool: Pool::default(),
            bindings: Vec::new(),
            progress: Vec::new(),
            depth: 0,
            anonymous_count: 0,
            defsets: Vec::new(),
            laziness,
            needed_laziness: laziness,
            is_in_undecided_branch: false,
            stack,
            has_filled_stack: false,
            warnings: Vec::new(),
        }
    }

    pub(super) fn new_record(&mut self, name: Id, place: Place) -> Outcome<RecordId> {
        self.pool.add_empty(&mut self.calc, name, place)
    }

    /// An operator with a fixed number of operands. It is folded if it can be, and else interned.
    #[inline]
    pub(super) fn apply(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: u32,
        operands: &[Id],
        context: Context,
    ) -> Outcome<Id> {
        let folded = match kind {
            Kind::Foreach | Kind::Filter | Kind::Sort | Kind::Foldl => {
                self.fold_loop(kind, ty, Id(detail), operands, context.record)?
            }
            _ => self.calc.fold(kind, ty, detail, operands, context)?,
        };
        match folded {
            Some(result) => Ok(result),
            None => self.calc.make(kind, ty, detail, operands),
        }
    }

    /// The value as plain data. It may not wait for a record that is defined later.
    pub(super) fn settle(&mut self, value: Id) -> Outcome<Id> {
        let value = self.resolve(value, &Substitution::last_chance())?;
        match self.calc.store.values.node(value).is_concrete {
            true => Ok(value),
            false => Err(self.calc.unresolved("this", value)),
        }
    }

    /// Runs `work` one level deeper in the recursion, which is bounded.
    #[inline(always)]
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth >= self.stack.levels() {
            return Err(self.full_stack());
        }
        self.calc.spend(1 + self.depth as usize / cost::LEVELS_PER_STEP)?;
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    #[cold]
    fn full_stack(&mut self) -> Fault {
        self.has_filled_stack = true;
        Fault::past_limit(match self.stack {
            Stack::Ordinary => "there is not enough memory for a recursion as deep as this",
            Stack::Deep => "this recursion does not end within the limit of 50,000 levels",
        })
    }

    /// Runs `work` with the substitution of `bindings`, for a value of `record`.
    #[inline]
    fn with_bindings<T>(
        &mut self,
        bindings: &[Binding],
        record: Option<RecordId>,
        work: impl FnOnce(&mut Self, &Substitution<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let start = self.bindings.len();
        self.bindings.extend_from_slice(bindings);
        let outcome = work(self, &Substitution::of(bindings, start, record));
        self.bindings.truncate(start);
        outcome
    }

    /// Runs `work` with a substitution in which each of the record's fields stands for its value.
    fn with_own_fields(
        &mut self,
        id: RecordId,
        renamed: Option<(Id, Id)>,
        work: fn(&mut Self, RecordId, &Substitution<'_>) -> Outcome<()>,
    ) -> Outcome<()> {
        let start = self.progress.len();
        self.progress.resize(start + self.calc.store.record(id).slots.len(), Progress::Untouched);
        let outcome = work(self, id, &Substitution::fields(id, start, renamed));
        self.progress.truncate(start);
        outcome
    }

    /// Substitutes `bindings` throughout a record.
    fn substitute(&mut self, id: RecordId, bindings: &[Binding]) -> Outcome<()> {
        self.with_bindings(bindings, Some(id), |this, it| this.resolve_record(id, it))
    }
}
