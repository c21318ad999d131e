//! Rust tables. Generators give tokens: the macros expand them, and `layout` makes a file of them.

pub(crate) mod dialect;

pub(crate) mod docs;
pub(crate) mod function;
mod layout;

use proc_macro2::TokenStream;

use crate::check::Checked;

pub(crate) fn tokens(checked: &Checked) -> TokenStream {
    let mut tokens = function::generate(&checked.functions);
    tokens.extend(dialect::generate(&checked.dialects));
    tokens
}

/// A file for `include!` or `mod`.
pub(crate) fn file(checked: &Checked) -> String {
    let mut text = format!("// {}\n", super::banner(checked));
    for (declaration, items) in function::parts(&checked.functions) {
        text.extend(["\n", &declaration, "\n\n", &layout::layout(items)]);
    }
    let dialects = dialect::generate(&checked.dialects);
    if !dialects.is_empty() {
        text.extend(["\n", &layout::layout(dialects)]);
    }
    text
}
