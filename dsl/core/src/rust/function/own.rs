//! Typed `const` accessors for a project's own attributes.

use proc_macro2::TokenStream;
use quote::quote;

use super::enumeration::Enumeration;
use crate::model::function::{OwnAttribute, OwnValue, Place, Runtime};
use crate::model::names;
use crate::rust::docs::docs;

/// The enum of an attribute's choices, if it has some.
pub(super) fn choices(
    own: &OwnAttribute,
    runtime: &Runtime,
    visibility: &TokenStream,
) -> TokenStream {
    let OwnValue::Choice(choices) = &own.value else {
        return TokenStream::new();
    };
    let attribute = &own.name.value;
    let variants = choices.iter().map(|choice| {
        (names::upper_camel(&choice.value), format!("`{attribute}({})`", choice.value))
    });
    let name = names::choice_type(&runtime.name.value, attribute);
    let declaration = Enumeration {
        name: &name,
        visibility: &visibility.to_string(),
        docs: &format!("The values of `{attribute}`."),
        derives_debug: true,
        repr: None,
        variants: variants.collect(),
    };
    declaration.tokens()
}

pub(super) fn accessor(own: &OwnAttribute, runtime: &Runtime) -> TokenStream {
    let module = quote!(::attrgen_runtime::function);
    let name = &own.name.value;
    let (parameter, slot) = match own.places[..] {
        [Place::Function] => (quote!(), quote!(#module::Slot::Function)),
        _ => (quote!(slot: #module::Slot,), quote!(slot)),
    };
    let (summary, result, call) = match &own.value {
        OwnValue::Flag => (
            format!("Whether it has `{name}`."),
            quote!(bool),
            quote!(own(#name, #slot, profiles).is_some()),
        ),
        OwnValue::Int => (
            format!("The value of `{name}`, if it has one."),
            quote!(::core::option::Option<i64>),
            quote!(own_integer(#name, #slot, profiles)),
        ),
        OwnValue::Choice(choices) => {
            let ty = names::token(&names::choice_type(&runtime.name.value, name));
            let words = choices.iter().map(|choice| &choice.value);
            let variants =
                choices.iter().map(|choice| names::token(&names::upper_camel(&choice.value)));
            (
                format!("The value of `{name}`, if it has one."),
                quote!(::core::option::Option<#ty>),
                quote!(own_choice(#name, #slot, profiles, &[#((#words, #ty::#variants)),*])),
            )
        }
    };
    let docs = docs(&format!("{summary}\n\n{}", own.docs));
    let method = names::token(&names::snake(name));
    quote! {
        #docs
        pub const fn #method(self, #parameter profiles: #module::Profiles) -> #result {
            self.__row().#call
        }
    }
}
