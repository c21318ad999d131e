//! Lays generated tokens out as a file.

use attrgen_core::check::Checked;
use attrgen_dialects::rust as dialect;
use attrgen_functions::rust as function;
use attrgen_tablegen::diagnostic::Error;
use proc_macro2::TokenStream;

/// A file for `include!` or `mod`.
pub(crate) fn file(checked: &Checked) -> Result<String, Error> {
    let mut text = format!("// {}\n", super::banner(checked));
    for items in function::types(checked.functions().tables(), "pub") {
        text.extend(["\n", &layout(items)?]);
    }
    for (declaration, items) in function::parts(checked.functions()) {
        text.extend(["\n", &declaration, "\n\n", &layout(items)?]);
    }
    for part in dialect::parts(checked.dialects()) {
        text.extend(["\n", &layout(part())?]);
    }
    Ok(text)
}

fn parsed(tokens: TokenStream) -> Result<syn::File, Error> {
    syn::parse2(tokens).map_err(|error| {
        Error::Usage(format!(
            "the output would not be valid Rust ({error}); check each type and path that an option gives"
        ))
    })
}

/// Formatted items with a blank line between them.
#[cfg(feature = "pretty")]
fn layout(tokens: TokenStream) -> Result<String, Error> {
    let file = parsed(tokens)?;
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
    Ok(text)
}

/// One top-level item on each line, for builds that spare themselves `prettyplease`.
#[cfg(not(feature = "pretty"))]
fn layout(tokens: TokenStream) -> Result<String, Error> {
    use proc_macro2::{Delimiter, TokenTree};

    parsed(tokens.clone())?;
    let (mut text, mut item) = (String::new(), Vec::new());
    for token in tokens {
        let ends =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        item.push(token);
        if ends {
            text += &(item.drain(..).collect::<TokenStream>().to_string() + "\n");
        }
    }
    Ok(text + &item.into_iter().collect::<TokenStream>().to_string() + "\n")
}
