//! Hands diagnostics to rustc, and has it watch the files that were read.
//!
//! A stable macro can neither point into another file nor warn. So a message carries its rendered
//! excerpt, and a warning is the use of a deprecated constant.

use attrgen_core::driver::Diagnosed;
use attrgen_tablegen::diagnostic::{Diagnostic, Error, Severity, render, span_of};
use attrgen_tablegen::source;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

/// rustc takes long over thousands of errors, and no one reads them.
const MOST_DIAGNOSTICS: usize = 100;

/// Where a place in the compiler's input is among the macro's tokens.
pub(crate) struct Place {
    /// The first token and the last.
    pub(crate) tokens: (Span, Span),
    /// Whether rustc's underline shows the place. If not, the message needs an excerpt.
    pub(crate) is_exact: bool,
}

/// Gives `None` for a place in a file.
type Locate<'a> = &'a dyn Fn(source::Span) -> Option<Place>;

/// The part of a macro's output that makes rustc report diagnostics and watch files.
pub(crate) struct Reported {
    pub(crate) tokens: TokenStream,
    /// A copy of the first `compile_error!`, for a stub. rustc prints equal errors once.
    pub(crate) first_error: TokenStream,
}

/// A run that did not get as far as reading its input.
pub(crate) fn failure(error: &Error, span: Span) -> syn::Error {
    syn::Error::new(span, error.to_string().trim_end())
}

/// A diagnostic that has no place among the tokens is reported at `fallback`.
pub(crate) fn diagnostics(diagnosed: &Diagnosed, locate: Locate<'_>, fallback: Span) -> Reported {
    // The text of a derive has the path of Cargo.toml, which only anchors its includes.
    let is_inline = locate(source::Span::new(diagnosed.root, 0..0)).is_some();
    let inputs = diagnosed.sources.paths().skip(is_inline.into());
    let inputs = inputs
        .filter_map(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
    let mut tokens = quote! { #(const _: &[u8] = ::core::include_bytes!(#inputs);)* };
    let mut reports = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let all = diagnosed.findings.diagnostics.iter().filter(|each| each.severity() == severity);
        for diagnostic in all.take(MOST_DIAGNOSTICS) {
            reports.extend(report(diagnostic, locate, fallback));
        }
    }
    let first_error = reports.first().cloned().unwrap_or_default();
    tokens.extend(reports);
    Reported { tokens, first_error }
}

/// One warning, or an error for the first place among the tokens and one for each further place.
fn report(diagnostic: &Diagnostic, locate: Locate<'_>, fallback: Span) -> Vec<TokenStream> {
    let (mut excerpted, mut underlined, mut main) = (Vec::new(), Vec::new(), None);
    for label in diagnostic.labels() {
        let place = locate(span_of(label));
        match &place {
            Some(Place { is_exact: true, tokens }) if main.is_some() => {
                underlined.push((label, *tokens))
            }
            Some(Place { is_exact: true, .. }) => {}
            _ => excerpted.push(label),
        }
        main = main.or(place.map(|place| place.tokens));
    }
    let (code, main) = (diagnostic.code(), main.unwrap_or((fallback, fallback)));
    let message =
        format!("[{code}] {}", diagnostic.message()) + &render::details(diagnostic, &excerpted);
    if diagnostic.severity() == Severity::Warning {
        return vec![warning(code, &message, main.0)];
    }
    let mut errors = vec![error(&message, main)];
    for (label, tokens) in underlined.iter().filter(|(label, _)| !label.message().is_empty()) {
        errors.push(error(&format!("[{code}] …{}", label.message()), *tokens));
    }
    errors
}

/// rustc underlines from the first token of `compile_error!` to its last.
fn error(message: &str, (first, last): (Span, Span)) -> TokenStream {
    let arguments = quote_spanned!(last=> { #message });
    quote_spanned!(first=> ::core::compile_error! #arguments)
}

fn warning(lint: &str, message: &str, span: Span) -> TokenStream {
    let name = Ident::new(&lint.to_uppercase().replace('-', "_"), span);
    quote! {
        const _: () = {
            #[deprecated(note = #message)]
            const #name: () = ();
            #name
        };
    }
}
