//! Hands diagnostics to rustc, and has it watch the files that were read.
//!
//! A stable macro can neither point into another file nor warn. So a message carries its rendered
//! excerpt, and a warning is the use of a deprecated constant.

use attrgen_core::diagnostic::{Diagnostic, Label, Severity};
use attrgen_core::expansion::Expansion;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::tokens::Text;

/// rustc takes long over thousands of errors, and no one reads them.
const MOST_DIAGNOSTICS: usize = 100;

/// The macro's whole output. What is in a file, and not in `text`, is reported at `fallback`.
pub(crate) fn finish(
    expansion: Result<Expansion, attrgen_core::error::Error>,
    text: &Text,
    fallback: Span,
) -> syn::Result<TokenStream> {
    let expansion =
        expansion.map_err(|error| syn::Error::new(fallback, error.to_string().trim_end()))?;
    let locate = |label: &Label| text.spans(expansion.inline_range(label)?);
    let inputs = expansion
        .inputs
        .iter()
        .filter_map(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
    let mut tokens = quote! { #(const _: &[u8] = ::core::include_bytes!(#inputs);)* };
    for severity in [Severity::Error, Severity::Warning] {
        for diagnostic in expansion
            .diagnostics
            .iter()
            .filter(|each| each.severity() == severity)
            .take(MOST_DIAGNOSTICS)
        {
            tokens.extend(report(diagnostic, locate, fallback));
        }
    }
    tokens.extend(expansion.tokens);
    Ok(tokens)
}

fn report(
    diagnostic: &Diagnostic,
    locate: impl Fn(&Label) -> Option<(Span, Span)>,
    fallback: Span,
) -> TokenStream {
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
        return warning(code, &message, spans.0);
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
