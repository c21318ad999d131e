//! Rust types, traits and tables for dialects.
//!
//! Declarations are apart from their `impl`s, since a derive has its declaration already.

mod defaults;
mod definition;
mod derived;
mod enums;
mod hooks;
mod interface;
mod parser;
mod printer;
mod table;
mod types;

use proc_macro2::TokenStream;
use quote::quote;

pub(crate) use derived::impls as derived_impls;

use super::docs::{attributes, doc_lines};
use crate::model::dialect::Dialects;

/// The version of the generated code, by which later runtimes can go on reading it.
const FORMAT: u32 = 1;

/// Every item of a file, and its `register` function.
pub fn generate(model: &Dialects) -> TokenStream {
    let mut tokens = TokenStream::new();
    if model.is_empty() {
        return tokens;
    }
    for interface in model.generated_interfaces() {
        tokens.extend(interface::declaration(model, interface));
    }
    for each in &model.enums {
        tokens.extend([enums::declaration(each), enums::impls(each), enums::display(each)]);
    }
    for each in &model.definitions {
        tokens.extend([definition::declaration(model, each), definition::impls(model, each)]);
    }
    tokens.extend(table::tables(model));
    tokens
}

/// The runtime's module.
fn rt() -> TokenStream {
    quote!(::attrgen_runtime::dialect)
}

/// `Result<ok, Error>`
fn result(ok: TokenStream) -> TokenStream {
    quote!(::core::result::Result<#ok, ::attrgen_runtime::dialect::Error>)
}

fn some(value: TokenStream) -> TokenStream {
    quote!(::core::option::Option::Some(#value))
}

fn none() -> TokenStream {
    quote!(::core::option::Option::None)
}

fn number(value: impl Into<u64>) -> proc_macro2::Literal {
    proc_macro2::Literal::u64_unsuffixed(value.into())
}

/// Rust text from the input, which the front end has seen to be tokens.
fn written(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

/// The first line of a text of docs.
fn summary(docs: &str) -> &str {
    docs.lines().next().unwrap_or_default().trim()
}

/// An author's docs, followed by a paragraph of attrgen's, as the lines of a comment.
fn text_and(docs: &str, paragraph: &str) -> Vec<String> {
    let mut lines = doc_lines(docs);
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(doc_lines(paragraph));
    lines
}

/// An author's docs, or else attrgen's.
fn text_or<'a>(docs: &'a str, fallback: &'a str) -> &'a str {
    if docs.trim().is_empty() { fallback } else { docs }
}

fn docs_and(docs: &str, paragraph: &str) -> TokenStream {
    attributes(text_and(docs, paragraph))
}

fn docs_or(docs: &str, fallback: &str) -> TokenStream {
    attributes(doc_lines(text_or(docs, fallback)))
}

/// An `if` without an empty branch, from a test and its opposite.
fn branch(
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
