//! Evaluates statements to records and to the six statements' declarations.
//!
//! Records come out as llvm-tblgen makes them, down to the numbers of anonymous ones. So the order
//! of work is TableGen's: the body of a class, loop or multiclass is evaluated once, to values that
//! still hold variables, and each use substitutes into those.

mod check;
mod classes;
mod complete;
mod convert;
mod declare;
pub(crate) mod declared;
mod expand;
mod expression;
mod fault;
mod fields;
mod fold;
mod fold_dags;
mod fold_lists;
mod fold_strings;
mod limits;
mod operators;
mod pattern;
mod ranges;
mod resolve;
mod scope;
mod spell;
mod statements;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::declared::Declared;
use super::syntax::{Parser, Search, tokenize};
use crate::diagnostic::Diagnostics;
use crate::options::Options;
use crate::records::Records;
use crate::records::store::{Id, Layout, RecordId, Store, Type};
use crate::source::{FileId, Sources};

/// Who asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `check`, `gen` and the macros: an include is sought beside its file first.
    Compile,
    /// `records`: an include is the file that llvm-tblgen would find.
    Records,
}

pub struct Evaluated {
    pub records: Records,
    pub(crate) declared: Declared,
}

/// Reads `root` and all that it includes. After an error, the result holds what could be saved.
pub fn evaluate(
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
    options: &Options,
    root: FileId,
    mode: Mode,
) -> Evaluated {
    let search = if mode == Mode::Compile { Search::BesideFirst } else { Search::BesideLast };
    let tokens = tokenize(sources, diagnostics, options, search, root);
    let mut evaluator = Evaluator::new(diagnostics);
    evaluator.budget.is_in_macro = options.is_in_macro;
    evaluator.excuses.excuses_all = tokens.has_gaps;
    evaluator.declared.foreign.clone_from(&tokens.foreign);

    let mut parser = Parser::new(sources, &tokens);
    while !evaluator.has_given_up
        && let Some(statement) = parser.next_statement(evaluator.diagnostics)
    {
        evaluator.statement(statement);
    }
    if evaluator.has_given_up {
        // Checking what a runaway loop made, and a stub of it, would take longer than the loop.
        evaluator.declared = Declared::default();
    }
    Evaluated { records: Records::new(evaluator.store), declared: evaluator.declared }
}

struct Evaluator<'a> {
    store: Store,
    declared: Declared,
    diagnostics: &'a mut Diagnostics,
    excuses: fault::Excuses,
    budget: limits::Budget,
    /// A limit was passed.
    has_given_up: bool,

    scopes: scope::Scopes,
    type_aliases: FxHashMap<Id, Type>,
    multiclasses: FxHashMap<Id, expand::Multiclass>,
    /// The `let … in` bindings that are in force, outermost first.
    lets: Vec<fields::Assignment>,
    defsets: Vec<complete::Defset>,
    /// What the enclosing loops and multiclass have collected so far, outermost first.
    collectors: Vec<Vec<expand::Entry>>,
    anonymous_count: u32,
    unrolling: declare::Unrolling,

    /// Operands that are being gathered. Each user pushes on top and truncates when done, as with
    /// `bindings` and `progress`; after an error, the statement does it for them.
    operands: Vec<Id>,
    bindings: Vec<resolve::Binding>,
    progress: Vec<resolve::Progress>,

    /// Prototypes that are no longer needed, whose ids can be used again.
    spare_records: Vec<RecordId>,
    no_fields: Arc<Layout>,
    layouts: FxHashSet<Arc<Layout>>,
    patterns: FxHashMap<Id, regex_lite::Regex>,
}

impl<'a> Evaluator<'a> {
    fn new(diagnostics: &'a mut Diagnostics) -> Self {
        let mut store = Store::default();
        let scopes = scope::Scopes::new(store.values.string("NAME"));
        Self {
            store,
            declared: Declared::default(),
            diagnostics,
            excuses: fault::Excuses::default(),
            budget: limits::Budget::default(),
            has_given_up: false,
            scopes,
            type_aliases: FxHashMap::default(),
            multiclasses: FxHashMap::default(),
            lets: Vec::new(),
            defsets: Vec::new(),
            collectors: Vec::new(),
            anonymous_count: 0,
            unrolling: declare::Unrolling::default(),
            operands: Vec::new(),
            bindings: Vec::new(),
            progress: Vec::new(),
            spare_records: Vec::new(),
            no_fields: Arc::default(),
            layouts: FxHashSet::default(),
            patterns: FxHashMap::default(),
        }
    }
}
