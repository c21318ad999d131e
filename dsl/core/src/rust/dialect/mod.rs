//! Rust types, traits and tables for dialects.
//!
//! Declarations are generated apart from their `impl`s, because a derive needs only the `impl`s.

mod defaults;
mod definition;
mod derived;
mod enums;
mod hooks;
mod interface;
mod parser;
mod printer;
mod snippets;
mod table;
mod types;

use proc_macro2::TokenStream;

pub use self::derived::impls as derived_impls;

use crate::model::dialect::Dialects;

/// Every item of a file, and its `register` function.
pub fn generate(model: &Dialects) -> TokenStream {
    let mut tokens = TokenStream::new();
    if model.is_empty() {
        return tokens;
    }
    for interface in model.generated_interfaces() {
        tokens.extend(interface::declaration(model, interface));
    }
    for each in model.generated_enums() {
        tokens.extend([enums::declaration(each), enums::impls(each), enums::display(each)]);
    }
    for each in model.generated_definitions() {
        tokens.extend([definition::declaration(model, each), definition::impls(model, each)]);
    }
    tokens.extend(table::tables(model));
    tokens
}
