//! Rust types, traits and tables for dialects.
//!
//! Declarations are generated apart from their `impl`s, because a derive needs only the `impl`s.

mod conditions;
mod defaults;
mod definition;
mod derived;
mod enums;
mod hooks;
mod interface;
mod parser;
mod printer;
mod shape;
mod snippets;
mod table;
mod types;

use attrgen_tablegen::diagnostic::catalog::dialect::INVALID_RUST;
use proc_macro2::TokenStream;
use quote::quote;

pub use self::derived::impls as derived_impls;
pub use self::snippets::FORMAT;
use crate::model::Dialects;

/// Generates one group of items, so that a large file can be laid out in pieces.
pub type Part<'a> = Box<dyn Fn() -> TokenStream + 'a>;

/// Every item of a file, and its `register` function.
pub fn generate(model: &Dialects) -> TokenStream {
    let faults = model.invalid_rust();
    if !faults.is_empty() {
        let messages = faults.iter().map(|it| format!("[{}] {}", INVALID_RUST.id, it.value));
        return quote!(#(::core::compile_error!(#messages);)*);
    }
    parts(model).iter().map(|part| part()).collect()
}

/// A part for each interface, enum and definition, and then one for the tables.
pub fn parts(model: &Dialects) -> Vec<Part<'_>> {
    let mut parts: Vec<Part<'_>> = Vec::new();
    if model.is_empty() {
        return parts;
    }
    for interface in model.generated_interfaces() {
        parts.push(Box::new(|| interface::declaration(model, interface)));
    }
    for each in model.generated_enums() {
        parts.push(Box::new(|| {
            [enums::declaration(each), enums::impls(each), enums::display(each)]
                .into_iter()
                .collect()
        }));
    }
    for each in model.generated_definitions() {
        parts.push(Box::new(|| definition::declaration(model, each)));
        parts.push(Box::new(|| definition::impls(model, each)));
    }
    parts.push(Box::new(|| table::tables(model)));
    parts
}
