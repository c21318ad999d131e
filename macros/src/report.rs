//! Hands diagnostics to rustc, and has it watch the files that were read.
//!
//! A stable macro can neither point into another file nor warn. So a message carries its rendered
//! excerpt, and a warning is the use of a deprecated constant.

use attrgen_core::diagnostic::{Diagnostic, Error, Label, Severity, span_of};
use attrgen_core::driver::Attempt;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::tokens::Text;

/// rustc takes long over thousands of errors, and no one reads them.
const MOST_DIAGNOSTICS: usize = 100;

/// The part of a macro's output that talks to rustc.
pub(crate) struct Reported {
    pub(crate) tokens: TokenStream,
    /// A copy of the first `compile_error!`, for a stub. rustc prints equal errors once.
    pub(crate) first_error: TokenStream,
}

/// A run that did not get as far as reading its input.
pub(crate) fn failure(error: &Error, span: Span) -> syn::Error {
    syn::Error::new(span, error.to_string().trim_end())
}

/// `text` is what a derive made of its tokens. A place in a file is reported at `fallback`.
pub(crate) fn attempt(attempt: &Attempt, text: Option<&Text>, fallback: Span) -> Reported {
    let locate = |label: &Label| {
        let span = span_of(label);
        text.filter(|_| span.file == attempt.root)?.spans(span.range())
    };
    let inputs = attempt.sources.paths().skip(text.is_some().into());
    let inputs = inputs
        .filter_map(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
    let mut tokens = quote! { #(const _: &[u8] = ::core::include_bytes!(#inputs);)* };
    let mut reports = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let all = attempt.verdict.diagnostics.iter().filter(|each| each.severity() == severity);
        for diagnostic in all.take(MOST_DIAGNOSTICS) {
            reports.extend(report(diagnostic, locate, fallback));
        }
    }
    let first_error = reports.first().cloned().unwrap_or_default();
    tokens.extend(reports);
    Reported { tokens, first_error }
}

fn report(
    diagnostic: &Diagnostic,
    locate: impl Fn(&Label) -> Option<(Span, Span)>,
    fallback: Span,
) -> Vec<TokenStream> {
    let labels = diagnostic.labels();
    let inline: Vec<(&Label, (Span, Span))> =
        labels.iter().filter_map(|label| Some((label, locate(label)?))).collect();
    let is_all_inline = inline.len() == labels.len();
    let code = diagnostic.code();
    let message = if is_all_inline {
        let notes = diagnostic.notes().iter().map(|note| format!("\nnote: {note}"));
        let help = diagnostic.help().map(|help| format!("\nhelp: {help}"));
        format!("[{code}] {}", diagnostic.message()) + &notes.chain(help).collect::<String>()
    } else {
        let rendered = diagnostic.to_string();
        format!("[{code}] {}", rendered.split_once("]: ").map_or(&*rendered, |(_, rest)| rest))
    };
    let spans = inline.first().map_or((fallback, fallback), |first| first.1);
    if diagnostic.severity() == Severity::Warning {
        return vec![warning(code, &message, spans.0)];
    }
    let others = inline.iter().skip(1).filter(|(label, _)| !label.message().is_empty());
    let others =
        others.map(|(label, spans)| error(&format!("[{code}] …{}", label.message()), *spans));
    [error(&message, spans)].into_iter().chain(others).collect()
}

/// rustc underlines from the first token of `compile_error!` to its last.
pub(crate) fn error(message: &str, (first, last): (Span, Span)) -> TokenStream {
    let arguments = quote_spanned!(last=> { #message });
    quote_spanned!(first=> ::core::compile_error! #arguments)
}

pub(crate) fn warning(lint: &str, message: &str, span: Span) -> TokenStream {
    let name = Ident::new(&lint.to_uppercase().replace('-', "_"), span);
    quote! {
        const _: () = {
            #[deprecated(note = #message)]
            const #name: () = ();
            #name
        };
    }
}
