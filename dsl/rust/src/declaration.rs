//! Type declarations. The crate `codegen` writes every one, and this module makes tokens of them.

use proc_macro2::{Ident, TokenStream, TokenTree};

use super::docs::doc_lines;

/// An author's Markdown, made safe for the `doc` methods of `codegen`.
pub fn doc(text: &str) -> String {
    doc_lines(text).join("\n")
}

pub fn of_enum(declaration: codegen::Enum) -> TokenStream {
    lexed(&codegen::Scope::new().push_enum(declaration).to_string())
}

pub fn of_struct(declaration: codegen::Struct) -> TokenStream {
    lexed(&codegen::Scope::new().push_struct(declaration).to_string())
}

/// A union with the fields of this struct. `codegen` has no unions, and only the keyword differs.
pub fn of_union(declaration: codegen::Struct) -> TokenStream {
    let swap = |token| match token {
        TokenTree::Ident(word) if word == "struct" => Ident::new("union", word.span()).into(),
        other => other,
    };
    of_struct(declaration).into_iter().map(swap).collect()
}

/// The tokens of a declaration that `codegen` has written.
pub fn lexed(declaration: &str) -> TokenStream {
    declaration.parse().unwrap_or_else(|error| unreachable!("names and docs are escaped: {error}"))
}
