//! The pipeline of `#[derive(DialectAttr)]`: the model, the checker and the generator of files,
//! with each diagnostic tied to the tokens that it is about.

use proc_macro2::TokenStream;

use crate::diagnostic::Error;
use crate::diagnostic::{Diagnostic, Severity, span_of};
pub use crate::front::derived::{Case, Container, Field, FieldDefault, Input, Shape, Text};
use crate::front::derived::{Lowering, use_written_types};
use crate::options::Options;
use crate::{check, rust};

/// The checker's advice in ODS, and how a derive does the same.
const ADVICE: &[(&str, &str)] = &[
    (
        "an `OptionalParameter` or a `DefaultValuedParameter`",
        "an `Option`, or give it `#[attr(default)]`",
    ),
    ("an `assemblyFormat`", "a `format`"),
];

/// What a derive gives.
#[derive(Debug)]
pub struct Expansion {
    /// `None` after an error.
    pub impls: Option<TokenStream>,
    pub remarks: Vec<Remark>,
}

/// An error or a warning.
#[derive(Debug)]
pub struct Remark {
    pub severity: Severity,
    /// The error's code, or the lint's name.
    pub code: String,
    /// The `origin` of the text that it is about.
    pub origin: usize,
    pub message: String,
}

/// Of the options, only the levels of lints matter here.
pub fn expand(options: &Options, input: &Input) -> Result<Expansion, Error> {
    options.lints.validate()?;
    let mut lowering = Lowering::default();
    let mut model = lowering.lower(input);
    let mut diagnostics = std::mem::take(&mut lowering.diagnostics);
    check::dialect::run(&model, &mut diagnostics);

    let diagnostics = diagnostics.finish(&lowering.sources, &options.lints);
    let remarks = diagnostics.iter().flat_map(|each| remarks(each, &lowering)).collect();
    let is_valid = diagnostics.iter().all(|each| each.severity() != Severity::Error);
    let impls = is_valid.then(|| {
        use_written_types(&mut model, input);
        rust::dialect::derived_impls(model)
    });
    Ok(Expansion { impls, remarks })
}

/// One remark for the main place, and one for each other token that an error involves.
fn remarks(diagnostic: &Diagnostic, lowering: &Lowering) -> Vec<Remark> {
    let (severity, main) = (diagnostic.severity(), span_of(&diagnostic.labels()[0]));
    let mut message = format!("[{}] {}", diagnostic.code(), diagnostic.message());
    let mut others = Vec::new();
    for label in diagnostic.labels() {
        let text = lowering.sources.text(span_of(label).file);
        if span_of(label).file != main.file {
            if severity == Severity::Error && !label.message().is_empty() {
                let message = format!("[{}] …{}", diagnostic.code(), label.message());
                others.push(Remark {
                    severity,
                    code: diagnostic.code().to_owned(),
                    origin: lowering.origin(span_of(label)),
                    message,
                });
            }
        } else if span_of(label).range() != (0..text.len()) {
            message += &excerpt(text, span_of(label).range(), label.message());
        } else if !label.message().is_empty() {
            message += &format!("\nnote: {}", label.message());
        }
    }
    for note in diagnostic.notes() {
        message += &format!("\nnote: {note}");
    }
    if let Some(help) = diagnostic.help() {
        let reword = |help: String, (ods, rust): &(&str, &str)| help.replace(ods, rust);
        message += &format!("\nhelp: {}", ADVICE.iter().fold(help.to_owned(), reword));
    }
    others.insert(
        0,
        Remark {
            severity,
            code: diagnostic.code().to_owned(),
            origin: lowering.origin(main),
            message,
        },
    );
    others
}

/// A macro can only underline a whole string, so the message shows the place inside it.
fn excerpt(text: &str, range: std::ops::Range<usize>, label: &str) -> String {
    let start = text[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default().replace('\t', " ");
    let indent = " ".repeat(text[start..range.start].chars().count());
    let marks =
        "^".repeat(text[range].lines().next().map_or(1, |part| part.chars().count().max(1)));
    format!("\n  {line}\n  {indent}{marks} {label}").trim_end().to_owned()
}
