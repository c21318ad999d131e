//! What the macros call: the pipeline, with tokens for output.
//!
//! Tokens belong to rustc's thread, so only the front ends and the checker run on the large stack.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Ident, TokenStream};

use crate::diagnostic::{Diagnostic, Label};
use crate::driver::{self, Compilation, Input};
use crate::error::Error;
use crate::options::Options;
use crate::rust;
use crate::source::FileId;

/// The result of a macro.
pub struct Expansion {
    /// After an error, a stub that keeps uses of the tables from adding errors of their own.
    pub tokens: TokenStream,
    /// The errors and the warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The files whose change must rebuild the crate.
    pub inputs: Vec<PathBuf>,
    /// The text that the macro made of its tokens.
    pub(crate) inline: Option<FileId>,
}

impl Expansion {
    /// The bytes of the macro's own text that a label is on, unless it is in a file.
    pub fn inline_range(&self, label: &Label) -> Option<Range<usize>> {
        (self.inline == Some(label.span.file)).then(|| label.span.range())
    }

    fn new(compilation: Compilation, tokens: TokenStream, is_inline: bool) -> Result<Self, Error> {
        let diagnostics = match compilation.outcome {
            Ok(diagnostics) | Err(Error::Input(diagnostics)) => diagnostics,
            Err(error) => return Err(error),
        };
        let inputs =
            compilation.sources.paths().skip(is_inline.into()).map(Path::to_owned).collect();
        Ok(Self { tokens, diagnostics, inputs, inline: is_inline.then_some(compilation.root) })
    }
}

/// Paths count from `base`, the folder of the user's Cargo.toml.
fn compile(options: &Options, base: &Path, input: Input<'_>) -> Result<Compilation, Error> {
    let include_dirs = options.include_dirs.iter().map(|folder| base.join(folder)).collect();
    let options =
        Options { base: Some(base.to_owned()), is_in_macro: true, include_dirs, ..options.clone() };
    driver::on_large_stack(|| driver::compile(input, &options, None))?
}

/// For `include_defs!`.
pub fn expand_file(options: &Options, base: &Path, file: &Path) -> Result<Expansion, Error> {
    let compilation = compile(options, base, Input::File(&base.join(file)))?;
    let tokens = match compilation.outcome {
        Ok(_) => rust::tokens(&compilation.checked),
        Err(_) => rust::function::generate(&compilation.checked.functions),
    };
    Expansion::new(compilation, tokens, false)
}

/// For `#[derive(Runtime)]`. The text's last runtime has a function for each variant.
pub fn expand_runtime(
    options: &Options,
    base: &Path,
    text: &str,
    (visibility, name, variants): (&TokenStream, &Ident, &[Ident]),
) -> Result<Expansion, Error> {
    let mut compilation = compile(options, base, Input::Inline(&base.join("Cargo.toml"), text))?;
    let checked = &mut compilation.checked.functions;
    if let Some(runtime) = checked.tables.runtimes.last_mut() {
        for (function, variant) in runtime.functions.iter_mut().zip(variants) {
            function.variant = variant.to_string();
        }
    }
    let last = checked.runtimes().last();
    let tokens = match last.filter(|(runtime, _)| runtime.functions.len() <= variants.len()) {
        Some((runtime, resolved))
            if runtime.functions.len() == variants.len() || compilation.outcome.is_err() =>
        {
            rust::function::implementation(name, visibility, &checked.tables, runtime, resolved)
        }
        _ if compilation.outcome.is_err() => TokenStream::new(),
        _ => {
            return Err(Error::Usage("each `#[function(…)]` must hold exactly one `fn`".into()));
        }
    };
    Expansion::new(compilation, tokens, true)
}
