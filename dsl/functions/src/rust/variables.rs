//! The enum of a runtime's variables.

use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

use super::enumeration::{Enumeration, documented};
use super::table::Table;
use crate::model::{Member, Runtime, Tables};

/// The enum and its `impl`s, or no tokens if the runtime has no variable.
pub(super) fn enumeration(
    tables: &Tables,
    runtime: &Runtime,
    visibility: &TokenStream,
    table: &Table,
) -> TokenStream {
    if runtime.variables.is_empty() {
        return TokenStream::new();
    }
    let name = names::variable_type(&runtime.name.value);
    let declaration = Enumeration {
        name: &name,
        visibility: &visibility.to_string(),
        docs: &format!("The variables of the runtime `{}`.", runtime.name.value),
        derives_debug: true,
        repr: None,
        variants: documented(tables, runtime.variables.iter().map(Member::Variable)),
    };
    let variants = declaration.variants.iter().map(|(variant, _)| names::token(variant));
    let (implemented, name) = (quote!(::attrgen_runtime::function::Variable), names::token(&name));
    let (methods, table) = (table.methods(&implemented, &quote!(self as usize)), table.constant());

    let tokens = declaration.tokens();
    quote! {
        #[allow(dead_code)]
        #tokens

        #[allow(dead_code)]
        impl #name {
            #methods
        }

        impl #implemented for #name {
            const ALL: &'static [Self] = &[#(#name::#variants),*];
            #table

            fn index(self) -> usize {
                self as usize
            }
        }
    }
}
