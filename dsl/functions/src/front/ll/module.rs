//! Finds the functions and variables of a module of LLVM IR, and what their headers refer to.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::sync::Arc;

use attrgen_runtime_function::__compiler::{
    Reader, SyntaxError, SyntaxErrorKind, Written, WrittenDeclaration, WrittenGlobal, words,
};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::source::{Comments, FileId, LINE_ENDS, Span};
use rustc_hash::FxHashMap;

use super::entities::{self, Entity, Head};

/// A named type or an attribute group is written out at each use. This bounds the types and
/// attributes of all headers together, and the bound grows with the size of the module.
const MOST_WRITTEN_OUT: usize = 1 << 20;
const MORE_FOR_EACH_BYTE: usize = 4;
/// This many bytes of a group's text count as one attribute.
const BYTES_IN_A_UNIT: usize = 64;

/// How bitcode and its wrapper start, once the bytes that are not UTF-8 are replaced.
const BITCODE: [&str; 2] = ["BC\u{FFFD}", "\u{FFFD}\u{FFFD}\x17\x0B"];

/// A module's entities, found but not yet read: most of them are of no interest.
pub struct Module<'a> {
    pub text: &'a str,
    pub file: FileId,
    pub triple: Option<String>,
    /// It is empty if the module has none, which means LLVM's defaults.
    data_layout: String,
    pub functions: Vec<Found>,
    /// The variables, aliases and ifuncs.
    pub globals: Vec<Found>,
    pub has_assembly: bool,
    /// The lines of the module's own assembly.
    pub assembly: Vec<String>,
    /// Where each node of metadata starts, by a name such as `!7` or `!llvm.ident`.
    pub metadata: FxHashMap<&'a str, usize>,
    /// Where the braces of each attribute group start. LLVM unites those with one number.
    groups: FxHashMap<u32, Vec<usize>>,
    /// Where the body of each named type starts.
    named_types: FxHashMap<String, usize>,
    written_out: Cell<usize>,
    /// The offset at which the limit was passed. Nothing more is read after that.
    excess: OnceCell<usize>,
}

/// A declaration or a definition.
pub struct Found {
    /// It is known even if the rest cannot be read.
    pub symbol: Option<String>,
    pub range: Range<usize>,
    pub is_definition: bool,
    /// Where a function's body starts, or what follows the `=` of a variable.
    pub content: usize,
}

/// A function's header, and the attributes of each of its groups.
pub struct Declared {
    pub written: WrittenDeclaration,
    pub grouped: Vec<Vec<Written>>,
}

impl Declared {
    pub fn attributes(&self) -> impl Iterator<Item = &Written> {
        self.written.attributes.iter().chain(self.grouped.iter().flatten())
    }
}

/// The name in a token such as `@f` or `%"a b"`.
pub fn name_in(token: &str) -> Option<String> {
    Reader::new(token.get(1..)?, 0, &|_| None).name().ok()
}

/// Between two entities there are only blanks and comments, so each `;` starts one.
fn note_comments(comments: &mut Comments, mut gap: Range<usize>) {
    while let Some(found) = comments.text()[gap.clone()].find(';') {
        let start = gap.start + found;
        gap.start =
            comments.text()[start..gap.end].find(LINE_ENDS).map_or(gap.end, |at| start + at);
        comments.push(start..gap.start);
    }
}

impl<'a> Module<'a> {
    pub fn new(text: &'a Arc<String>, file: FileId, diagnostics: &mut Diagnostics) -> Self {
        let mut module = Self {
            text,
            file,
            triple: None,
            data_layout: String::new(),
            functions: Vec::new(),
            globals: Vec::new(),
            has_assembly: false,
            assembly: Vec::new(),
            metadata: FxHashMap::default(),
            groups: FxHashMap::default(),
            named_types: FxHashMap::default(),
            written_out: Cell::new(0),
            excess: OnceCell::new(),
        };
        if BITCODE.iter().any(|magic| text.starts_with(magic)) {
            diagnostics
                .error(
                    language::SYNTAX,
                    Span::new(file, 0..0),
                    "this is bitcode, and attrgen reads text",
                )
                .help("run `llvm-dis` on it, or compile with `-S -emit-llvm`");
            return module;
        }
        let (mut comments, mut last_end) = (Comments::new(file, text.clone()), 0);
        let outcome = entities::each(text, &mut |entity| {
            note_comments(&mut comments, last_end..entity.range.start);
            last_end = entity.range.end;
            module.note(entity);
        });
        diagnostics.obey(&comments);
        if let Err(error) = outcome {
            module.report(error, diagnostics);
        }
        module
    }

    pub fn data_layout(&self) -> &str {
        &self.data_layout
    }

    fn note(&mut self, entity: &Entity<'a>) {
        let name = || name_in(entity.name);
        let content = || Reader::new(self.text, entity.content, &|_| None);
        match entity.head {
            Head::Declaration | Head::Definition => self.functions.push(Found {
                symbol: name(),
                range: entity.range.clone(),
                is_definition: entity.head == Head::Definition,
                content: entity.last_brace.min(entity.range.end),
            }),
            Head::Global => {
                let is_definition = !matches!(content().peek_word(), "external" | "extern_weak");
                self.globals.push(Found {
                    symbol: name(),
                    range: entity.range.clone(),
                    is_definition,
                    content: entity.content.min(entity.range.end),
                });
            }
            Head::Assembly => {
                self.has_assembly = true;
                self.assembly.extend(content().name().ok());
            }
            Head::Metadata => _ = self.metadata.insert(entity.name, entity.content),
            Head::Group => {
                if let Some(number) = name().and_then(|digits| digits.parse().ok()) {
                    self.groups.entry(number).or_default().push(entity.content);
                }
            }
            Head::NamedType => self.named_types.extend(name().map(|name| (name, entity.content))),
            Head::Triple => self.triple = content().name().ok(),
            Head::DataLayout => self.data_layout = content().name().unwrap_or_default(),
            Head::Other => {}
        }
    }

    /// Reads a part of the text, with the module's named types and address spaces.
    pub fn read_at<T>(
        &self,
        range: Range<usize>,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, SyntaxError>,
    ) -> Result<T, SyntaxError> {
        self.spend(0, range.start)?;
        let named_types = |name: &str| Some(&self.text[*self.named_types.get(name)?..]);
        let mut reader = Reader::new(&self.text[..range.end], range.start, &named_types)
            .with_data_layout(&self.data_layout);
        let outcome = read(&mut reader);
        let bytes = reader.start() - range.start;
        self.spend(reader.types_read() + bytes / BYTES_IN_A_UNIT, range.start)?;
        outcome
    }

    /// Past the limit, it always gives the same error, which is then shown once.
    fn spend(&self, amount: usize, at: usize) -> Result<(), SyntaxError> {
        self.written_out.set(self.written_out.get() + amount);
        if self.written_out.get() <= MOST_WRITTEN_OUT + MORE_FOR_EACH_BYTE * self.text.len() {
            return Ok(());
        }
        let at = *self.excess.get_or_init(|| at);
        let message = "with this, the named types and attribute groups are too large to write out \
            at each use";
        Err(SyntaxError {
            kind: SyntaxErrorKind::Limit,
            message: message.to_owned(),
            range: at..at,
        })
    }

    pub fn read(&self, function: &Found, diagnostics: &mut Diagnostics) -> Option<Declared> {
        let read = || {
            let written = self.read_at(function.range.clone(), |it| it.declaration())?;
            // LLVM takes a group that is missing for an empty one, but a table would lose by that.
            let missing = written.groups.iter().find(|group| !self.groups.contains_key(&group.0));
            if let Some((number, range)) = missing.filter(|_| !function.is_definition) {
                let message = format!("there is no attribute group #{number}");
                return Err(SyntaxError::new(message, range.clone()));
            }
            self.with_groups(written)
        };
        read().map_err(|error| self.report(error, diagnostics)).ok()
    }

    pub fn read_variable(&self, found: &Found) -> Result<WrittenGlobal, SyntaxError> {
        self.read_at(found.range.clone(), |it| it.global())
    }

    pub fn with_groups(&self, written: WrittenDeclaration) -> Result<Declared, SyntaxError> {
        let mut grouped = Vec::new();
        for (number, _) in &written.groups {
            let mut attributes = Vec::new();
            for &start in self.groups.get(number).into_iter().flatten() {
                attributes.extend(self.read_at(start..self.text.len(), |it| it.group())?);
            }
            self.spend(attributes.len(), written.symbol_range.start)?;
            grouped.push(attributes);
        }
        Ok(Declared { written, grouped })
    }

    pub fn report(&self, error: SyntaxError, diagnostics: &mut Diagnostics) {
        let (span, text) = (Span::new(self.file, error.range.clone()), &self.text[error.range]);
        match error.kind {
            SyntaxErrorKind::Grammar => diagnostics.error(language::SYNTAX, span, error.message),
            SyntaxErrorKind::Limit => diagnostics.error(language::LIMIT, span, error.message),
            SyntaxErrorKind::InvalidValue => {
                diagnostics.error(code::INVALID_VALUE, span, error.message)
            }
            SyntaxErrorKind::UnknownAttribute => diagnostics
                .error(code::UNKNOWN_NAME, span, error.message)
                .suggest(text, words().map(|word| -> &str { word })),
        };
    }
}
