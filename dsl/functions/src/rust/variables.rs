//! The enum of a runtime's variables.

use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

use super::enumeration::{Enumeration, documented};
use crate::model::function::{Runtime, Tables};

/// Nothing if the runtime has no variable.
pub(super) fn enumeration(
    tables: &Tables,
    runtime: &Runtime,
    visibility: &TokenStream,
    table: &dyn Fn() -> TokenStream,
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
        variants: documented(tables, &runtime.variables),
    };
    let variants = declaration.variants.iter().map(|(variant, _)| names::token(variant));
    let (module, name, table) = (quote!(::attrgen_runtime::function), names::token(&name), table());
    let tokens = declaration.tokens();
    quote! {
        #[allow(dead_code)]
        #tokens

        #[allow(dead_code)]
        impl #name {
            #[doc(hidden)]
            pub const fn __row(self) -> #module::__private::Row {
                <Self as #module::Variable>::TABLE.row(self as usize)
            }
        }

        impl #module::Variable for #name {
            const ALL: &'static [Self] = &[#(#name::#variants),*];
            const TABLE: &'static #module::__private::Table = {
                static TABLE: #module::__private::Table = #table;
                &TABLE
            };

            fn index(self) -> usize {
                self as usize
            }
        }
    }
}
