//! Follows `include` and `#ifdef` from a root file, and has each file parsed.
//!
//! A file that is included between statements, and holds whole ones, gets a tree of its own.
//! TableGen also allows an `include` in the middle of a statement, such as in a list or a block.
//! The tokens of such a fragment go into the tree of the statement that they complete.

mod conditions;
mod search;
mod unit;

use rustc_hash::{FxHashMap, FxHashSet};

use self::conditions::Conditions;
use self::search::Search;
pub use self::search::{Beside, SearchPath};
use self::unit::TreeId;
pub use self::unit::Unit;
use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::{FileId, Sources, Span};
use crate::syntax::ast::unescape;
use crate::syntax::{self, GiveUp, Lexer, MAX_NESTING, MOST_ERRORS, Pause, Shapes, Tally, Tokens};

/// What all includes together may bring in, counting a file each time it is read.
const MAX_INCLUDED_BYTES: usize = 512 << 20;
/// What one include counts for at least, so that empty files cannot multiply without end.
const BYTES_PER_INCLUDE: usize = 2 << 10;

pub struct Settings<'a> {
    pub search: SearchPath<'a>,
    /// The macros that are defined from the start.
    pub defines: &'a [String],
    /// Tells from an included file's text that it is in another language.
    pub is_foreign: fn(&str) -> bool,
}

/// Parses `root` and all that it includes. Past a limit, the unit has no statements.
pub fn read(
    root: FileId,
    settings: &Settings<'_>,
    shapes: &mut Shapes,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Unit {
    let mut preprocessor = Preprocessor {
        sources,
        diagnostics,
        search: Search::new(settings.search),
        is_foreign: settings.is_foreign,
        macros: settings.defines.iter().cloned().collect(),
        guards: FxHashMap::default(),
        active: Vec::new(),
        included_bytes: 0,
        shapes,
        tally: Tally::default(),
        unit: Unit::default(),
    };
    let mut draft = Draft::default();
    if let Err(GiveUp) = preprocessor.lex(root, &mut draft) {
        preprocessor.unit = Unit::default();
        preprocessor.tally.has_gaps = true;
    } else {
        preprocessor.parse(draft);
    }
    preprocessor.unit.has_gaps = preprocessor.tally.has_gaps;
    preprocessor.unit
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    search: Search<'a>,
    is_foreign: fn(&str) -> bool,
    macros: FxHashSet<String>,
    /// For a file with an include guard, the macro that makes it empty.
    guards: FxHashMap<FileId, String>,
    /// The includes that are being read, outermost first.
    active: Vec<Active>,
    included_bytes: usize,
    shapes: &'a mut Shapes,
    tally: Tally,
    unit: Unit,
}

struct Active {
    file: FileId,
    literal: Span,
    /// How many macros were defined when the file was entered.
    macros: usize,
}

/// What will become one tree.
#[derive(Default)]
struct Draft {
    tokens: Tokens,
    included: Vec<TreeId>,
}

impl Preprocessor<'_> {
    fn lex(&mut self, file: FileId, draft: &mut Draft) -> Result<(), GiveUp> {
        let text = self.sources.decoded(file).clone();
        let mut lexer = Lexer::new(file, &text, &mut draft.tokens);
        let mut conditions = Conditions::default();
        while self.diagnostics.error_count() <= MOST_ERRORS {
            let before = draft.tokens.len();
            let pause = match conditions.are_met() {
                true => lexer.run(&mut draft.tokens, &mut self.tally, self.diagnostics)?,
                false => lexer.skip(self.diagnostics),
            };
            if draft.tokens.len() != before || matches!(pause, Pause::Include(_)) {
                conditions.note_content();
            }
            match pause {
                Pause::Directive(directive) => {
                    conditions.obey(directive, &mut self.macros, self.diagnostics);
                }
                Pause::Include(literal) => self.include(literal, &lexer, draft)?,
                Pause::End => {
                    self.tally.has_gaps |= !conditions.are_met();
                    let guard = conditions.finish(self.diagnostics);
                    self.guards.extend(guard.map(|name| (file, name)));
                    return Ok(());
                }
            }
        }
        Err(GiveUp)
    }

    fn parse(&mut self, draft: Draft) -> TreeId {
        let tree = syntax::parse(draft.tokens, self.shapes, &mut self.tally, self.diagnostics);
        tree.comments().iter().for_each(|comments| self.diagnostics.obey(comments));
        self.unit.add(tree, draft.included)
    }

    /// `literal` is the string after the keyword, where `lexer` has paused.
    fn include(
        &mut self,
        literal: Span,
        lexer: &Lexer<'_>,
        draft: &mut Draft,
    ) -> Result<(), GiveUp> {
        let Some(file) = self.file_to_read(literal)? else {
            return Ok(());
        };
        self.active.push(Active { file, literal, macros: self.macros.len() });
        if !draft.tokens.is_between_statements() || lexer.is_before_else() {
            self.require_room(draft, 1, literal)?;
            self.lex(file, draft)?;
        } else {
            let mut inner = Draft::default();
            self.lex(file, &mut inner)?;
            if inner.tokens.are_whole_statements() {
                lexer.keep_include(literal, &mut draft.tokens);
                draft.included.push(self.parse(inner));
            } else {
                self.require_room(draft, inner.tokens.part_count(), literal)?;
                draft.tokens.append(inner.tokens);
                draft.included.extend(inner.included);
            }
        }
        self.active.pop();
        Ok(())
    }

    /// The file that an include names, unless there is nothing in it to read.
    fn file_to_read(&mut self, literal: Span) -> Result<Option<FileId>, GiveUp> {
        let quoted = self.sources.slice(literal);
        let name = unescape(&quoted[1..quoted.len() - 1]).into_owned();
        self.charge(BYTES_PER_INCLUDE, literal)?;
        let Some(file) = self.search.find(&name, literal, self.sources, self.diagnostics) else {
            self.tally.has_gaps = true;
            return Ok(None);
        };
        self.unit.includes.push((literal, file));
        let is_guarded = self.guards.get(&file).is_some_and(|guard| self.macros.contains(guard));
        if is_guarded || self.unit.foreign.contains(&file) {
            return Ok(None);
        }
        self.charge(self.sources.text(file).len(), literal)?;
        if (self.is_foreign)(self.sources.text(file)) {
            self.unit.foreign.push(file);
            return Ok(None);
        }
        self.refuse_cycle(file, &name, literal)?;
        Ok(Some(file))
    }

    fn charge(&mut self, bytes: usize, literal: Span) -> Result<(), GiveUp> {
        self.included_bytes += bytes;
        if self.included_bytes > MAX_INCLUDED_BYTES {
            self.diagnostics
                .error(language::LIMIT, literal, "the includes add up to more than 512 MB")
                .help("guard a file that is included many times with `#ifndef`");
            return Err(GiveUp);
        }
        Ok(())
    }

    fn require_room(&mut self, draft: &Draft, parts: usize, literal: Span) -> Result<(), GiveUp> {
        if draft.tokens.has_room_for(parts) {
            return Ok(());
        }
        let message = "this file has more than the limit of 65,000 includes within statements";
        Err(GiveUp::at_limit(self.diagnostics, literal, message))
    }

    /// A file may include itself as long as a new macro can make it read differently.
    fn refuse_cycle(&mut self, file: FileId, name: &str, literal: Span) -> Result<(), GiveUp> {
        let is_same = |each: &Active| (each.file, each.macros) == (file, self.macros.len());
        if let Some(first) = self.active.iter().position(is_same) {
            let message = format!("`{name}` includes itself without end");
            let report = self.diagnostics.error(language::INCLUDE, literal, message);
            report.help("guard it with `#ifndef`, `#define` and `#endif`");
            for step in self.active[first..].iter().filter(|step| step.literal != literal) {
                report.label(step.literal, "by way of this");
            }
            return Err(GiveUp);
        }
        if self.active.len() >= MAX_NESTING {
            let message = format!("includes nest deeper than the limit of {MAX_NESTING}");
            return Err(GiveUp::at_limit(self.diagnostics, literal, &message));
        }
        Ok(())
    }
}
