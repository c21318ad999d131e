//! Lays generated tokens out as a file.

use attrgen_core::check::Checked;
use attrgen_dialects::rust as dialect;
use attrgen_functions::rust as function;
use proc_macro2::TokenStream;

/// A file for `include!` or `mod`.
pub(crate) fn file(checked: &Checked) -> String {
    let mut text = format!("// {}\n", super::banner(checked));
    let types = function::types(checked.functions().tables(), "pub");
    if !types.is_empty() {
        text.extend(["\n", &layout(|| types.clone())]);
    }
    for (declaration, items) in function::parts(checked.functions()) {
        text.extend(["\n", &declaration, "\n\n", &layout(|| items.clone())]);
    }
    for part in dialect::parts(checked.dialects()) {
        text.extend(["\n", &layout(part)]);
    }
    text
}

/// Formatted items with a blank line between them. It takes what makes the tokens, because `syn`
/// copies every one of a stream that has another owner.
#[cfg(feature = "pretty")]
fn layout(tokens: impl Fn() -> TokenStream) -> String {
    // Input such as a mapped type may spoil the syntax; rustc then says where.
    let Ok(file) = syn::parse2::<syn::File>(tokens()) else {
        return tokens().to_string();
    };
    let formatted = prettyplease::unparse(&file);
    let mut text = String::with_capacity(formatted.len());
    let mut item_ended_at: Option<usize> = None;
    for line in formatted.lines() {
        let code = line.trim_start();
        let indent = line.len() - code.len();
        let starts_item = ["///", "#[", "pub ", "fn ", "impl", "const ", "static ", "mod "];
        if item_ended_at == Some(indent) && starts_item.iter().any(|word| code.starts_with(word)) {
            text.push('\n');
        }
        let ends_item = !code.starts_with("//") && (code.ends_with('}') || code.ends_with(';'));
        item_ended_at = ends_item.then_some(indent);
        text.push_str(line);
        text.push('\n');
    }
    text
}

/// One top-level item on each line, for builds that spare themselves `prettyplease`.
#[cfg(not(feature = "pretty"))]
fn layout(tokens: impl Fn() -> TokenStream) -> String {
    use proc_macro2::{Delimiter, TokenTree};

    let (mut text, mut item) = (String::new(), Vec::new());
    for token in tokens() {
        let ends =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        item.push(token);
        if ends {
            text += &(item.drain(..).collect::<TokenStream>().to_string() + "\n");
        }
    }
    text + &item.into_iter().collect::<TokenStream>().to_string() + "\n"
}
