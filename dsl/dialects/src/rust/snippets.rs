//! Small pieces of Rust that several generators need.

use attrgen_rust::docs::{attributes, doc_lines};
use attrgen_rust::fences::{Fences, Line};
use attrgen_rust::names::token;
use proc_macro2::{Ident, Punct, Spacing, Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, format_ident, quote};

use crate::model::Item;

/// The format of the generated code. The runtime refuses any other than its own.
pub const FORMAT: u32 = 2;

/// The path of the runtime's module for dialects.
pub(super) fn rt() -> impl ToTokens + Copy {
    /// Makes its tokens only where they are used. A stream would be made, copied and dropped.
    #[derive(Clone, Copy)]
    struct Path;

    impl ToTokens for Path {
        fn to_tokens(&self, tokens: &mut TokenStream) {
            for name in ["attrgen_runtime", "dialect"] {
                tokens.append(Punct::new(':', Spacing::Joint));
                tokens.append(Punct::new(':', Spacing::Alone));
                tokens.append(Ident::new(name, Span::call_site()));
            }
        }
    }
    Path
}

/// The path of a definition or an enum, which another module may have.
pub(super) fn path(item: &Item) -> TokenStream {
    let (home, name) = (item.home.as_deref().map(written).into_iter(), token(&item.rust));
    quote!(#(#home::)* #name)
}

pub(super) fn hooks_trait(owner: &str) -> Ident {
    format_ident!("{}Hooks", token(owner))
}

/// `Result<ok, Error>`
pub(super) fn result(ok: TokenStream) -> TokenStream {
    quote!(::core::result::Result<#ok, ::attrgen_runtime::dialect::Error>)
}

pub(super) fn some(value: TokenStream) -> TokenStream {
    quote!(::core::option::Option::Some(#value))
}

pub(super) fn none() -> TokenStream {
    quote!(::core::option::Option::None)
}

pub(super) fn number(value: impl Into<u64>) -> proc_macro2::Literal {
    proc_macro2::Literal::u64_unsuffixed(value.into())
}

/// Rust text from the input, which `Dialects::invalid_rust` has let pass.
pub(super) fn written(text: &str) -> TokenStream {
    text.parse().expect("the text has been parsed before")
}

/// The first paragraph of a text of docs, on one line.
pub(super) fn summary(docs: &str) -> String {
    let (mut fences, lines) = (Fences::default(), docs.trim_start().lines().map(str::trim));
    let paragraph: Vec<&str> =
        lines.take_while(|line| !line.is_empty() && fences.read(line) == Line::Prose).collect();
    paragraph.join(" ")
}

/// An author's docs, followed by a paragraph of attrgen's, as the lines of a comment.
pub(super) fn text_and(docs: &str, paragraph: &str) -> Vec<String> {
    let mut lines = doc_lines(docs);
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(doc_lines(paragraph));
    lines
}

/// An author's docs, or else attrgen's.
pub(super) fn text_or<'a>(docs: &'a str, fallback: &'a str) -> &'a str {
    if docs.trim().is_empty() { fallback } else { docs }
}

pub(super) fn docs_and(docs: &str, paragraph: &str) -> TokenStream {
    attributes(text_and(docs, paragraph))
}

pub(super) fn docs_or(docs: &str, fallback: &str) -> TokenStream {
    attributes(doc_lines(text_or(docs, fallback)))
}

/// An `if` without an empty branch, from a test and its opposite.
pub(super) fn branch(
    [test, opposite]: [TokenStream; 2],
    then: TokenStream,
    otherwise: TokenStream,
) -> TokenStream {
    match (then.is_empty(), otherwise.is_empty()) {
        (true, true) => quote!(),
        (true, false) => quote!(if #opposite { #otherwise }),
        (false, true) => quote!(if #test { #then }),
        (false, false) => quote!(if #test { #then } else { #otherwise }),
    }
}

#[cfg(test)]
mod tests {
    use super::summary;

    #[test]
    fn a_summary_does_not_stop_at_a_line_break() {
        assert_eq!(summary("A hint for\n  the vectoriser.\n\nMore."), "A hint for the vectoriser.");
        assert_eq!(summary("Written so:\n```\n#a.b\n```"), "Written so:");
    }
}
