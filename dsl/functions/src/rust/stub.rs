//! What a macro expands to after an error, so that uses of its tables add no errors of their own.
//!
//! A stub is made from the model's names alone. In the place of the table stands `failure`, a
//! `compile_error!`, and rustc skips every constant that depends on one.

use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

use super::enumeration::{Enumeration, documented};
use super::table::Table;
use super::{DerivedEnum, debug, items, named_variants, types};
use crate::model::{Member, Tables};

/// An enum for each runtime of a file.
pub fn enums(tables: &Tables, failure: &TokenStream) -> TokenStream {
    let mut tokens: TokenStream = types(tables, "pub").collect();
    for runtime in &tables.runtimes {
        let name = names::type_name(&runtime.name.value);
        let declaration = Enumeration {
            name: &name,
            visibility: "pub",
            docs: "",
            derives_debug: false,
            repr: None,
            variants: documented(tables, runtime.functions.iter().map(Member::Function)),
        };
        let name = names::token(&name);
        let all = named_variants(&name, &[]);
        tokens.extend([
            declaration.tokens(),
            debug(&name, runtime),
            items(&name, &quote!(pub), tables, runtime, all, &failed(failure)),
        ]);
    }
    tokens
}

/// The items of a derive, whose enum stands for the last runtime.
pub fn implementation(
    tables: &Tables,
    derived: &DerivedEnum,
    failure: &TokenStream,
) -> TokenStream {
    let DerivedEnum { visibility, name, variants, .. } = derived;
    let Some(runtime) = tables.runtimes.last() else {
        return TokenStream::new();
    };
    let all = named_variants(name, variants);
    let items = items(name, visibility, tables, runtime, all, &failed(failure));
    types(tables, &visibility.to_string()).chain([items]).collect()
}

fn failed(failure: &TokenStream) -> [Table; 2] {
    [Table::failed(failure), Table::failed(failure)]
}
