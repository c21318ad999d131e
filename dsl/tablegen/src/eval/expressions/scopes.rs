//! The local variables, and the record and the multiclass, that enclose a place in the text.

use crate::records::store::{Id, RecordId};
use crate::source::Span;

#[derive(Clone)]
pub(super) struct Local {
    pub(super) name: Id,
    pub(super) value: Id,
    pub(super) declaration: Span,
    /// It is the variable of a `!foreach`, `!filter` or `!foldl`.
    pub(super) is_operand: bool,
}

#[derive(Clone)]
struct Bound {
    local: Local,
    symbol: u32,
    depth: u32,
    /// The entry of `Scopes::innermost` that this one hides.
    hidden: u32,
}

/// A record whose fields and parameters are in scope, and how deep its scope lies.
#[derive(Clone, Copy)]
struct Owner {
    id: RecordId,
    depth: u32,
}

/// The state to return to when a scope ends.
#[derive(Clone, Copy)]
#[must_use]
pub(crate) struct Mark {
    locals: usize,
    depth: u32,
    record: Option<Owner>,
    multiclass: Option<Owner>,
}

/// Names are looked up by their symbols, which are the numbers that the store gives them.
#[derive(Clone, Default)]
pub(crate) struct Scopes {
    locals: Vec<Bound>,
    /// For each symbol, the position in `locals` plus one.
    innermost: Vec<u32>,
    depth: u32,
    record: Option<Owner>,
    multiclass: Option<Owner>,
}

impl Scopes {
    /// The class or definition whose text is being evaluated.
    #[inline]
    pub(crate) fn record(&self) -> Option<RecordId> {
        self.record.map(|owner| owner.id)
    }

    pub(crate) fn multiclass(&self) -> Option<RecordId> {
        self.multiclass.map(|owner| owner.id)
    }

    pub(super) fn is_at_top(&self) -> bool {
        self.depth == 0
    }

    pub(crate) fn mark(&self) -> Mark {
        let Self { depth, record, multiclass, .. } = *self;
        Mark { locals: self.locals.len(), depth, record, multiclass }
    }

    pub(crate) fn enter(&mut self) -> Mark {
        let mark = self.mark();
        self.depth += 1;
        mark
    }

    pub(crate) fn enter_record(&mut self, id: RecordId) -> Mark {
        let mark = self.enter();
        self.record = Some(Owner { id, depth: self.depth });
        mark
    }

    pub(crate) fn enter_multiclass(&mut self, id: RecordId) -> Mark {
        let mark = self.enter();
        self.multiclass = Some(Owner { id, depth: self.depth });
        mark
    }

    /// In the body of an operator, TableGen looks at the record before its `defvar`s.
    pub(super) fn enter_operator(&mut self) -> Mark {
        match self.record() {
            Some(id) => self.enter_record(id),
            None => self.enter(),
        }
    }

    /// Ends every scope that was entered since `mark`.
    pub(crate) fn leave(&mut self, mark: Mark) {
        while self.locals.len() > mark.locals
            && let Some(bound) = self.locals.pop()
        {
            self.innermost[bound.symbol as usize] = bound.hidden;
        }
        (self.depth, self.record, self.multiclass) = (mark.depth, mark.record, mark.multiclass);
    }

    pub(super) fn bind(&mut self, symbol: u32, local: Local) {
        if self.innermost.len() <= symbol as usize {
            self.innermost.resize(symbol as usize + 1, 0);
        }
        let hidden = self.innermost[symbol as usize];
        self.locals.push(Bound { local, symbol, depth: self.depth, hidden });
        self.innermost[symbol as usize] = self.locals.len() as u32;
    }

    #[inline]
    fn bound(&self, symbol: u32) -> Option<&Bound> {
        match self.innermost.get(symbol as usize) {
            None | Some(0) => None,
            Some(&next) => Some(&self.locals[next as usize - 1]),
        }
    }

    #[inline]
    pub(super) fn local(&self, symbol: u32) -> Option<&Local> {
        self.bound(symbol).map(|bound| &bound.local)
    }

    pub(super) fn locals(&self) -> impl Iterator<Item = &Local> {
        self.locals.iter().map(|bound| &bound.local)
    }

    pub(super) fn is_bound_here(&self, symbol: u32) -> bool {
        self.bound(symbol).is_some_and(|bound| bound.depth == self.depth)
    }

    /// The enclosing record and multiclass, each only if its members hide a local variable of this
    /// name.
    #[inline]
    pub(super) fn owners_before(&self, symbol: u32) -> [Option<RecordId>; 2] {
        let bound = self.bound(symbol);
        let comes_first =
            |owner: &Owner| bound.is_none_or(|it| !it.local.is_operand && it.depth < owner.depth);
        let id = |owner: Option<Owner>| owner.filter(comes_first).map(|owner| owner.id);
        [id(self.record), id(self.multiclass)]
    }
}
