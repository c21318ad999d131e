//! Typed `const` accessors for a project's own attributes.

use attrgen_runtime_function::__compiler::PRIVATE;
use attrgen_rust::docs::docs;
use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

use super::enumeration::Enumeration;
use crate::model::function::{OwnAttribute, OwnValue, Place, Runtime};

/// The enum of an attribute's choices, if it has some.
pub(super) fn choices(
    own: &OwnAttribute,
    runtime: &Runtime,
    visibility: &TokenStream,
) -> TokenStream {
    let choices = own.choices();
    if choices.is_empty() {
        return TokenStream::new();
    }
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
    let mut tokens = declaration.tokens();
    if let OwnValue::Choices(_) = own.value {
        let variants = declaration.variants.iter().map(|(variant, _)| names::token(variant));
        let name = names::token(&name);
        tokens.extend(quote! {
            #[allow(dead_code)]
            impl #name {
                /// Each choice, in the order of declaration.
                pub const ALL: &'static [Self] = &[#(#name::#variants),*];
            }
        });
    }
    tokens
}

pub(super) fn accessor(own: &OwnAttribute, runtime: &Runtime) -> TokenStream {
    let module = quote!(::attrgen_runtime::function);
    let name = &own.name.value;
    let (mut parameter, slot) = match own.places[..] {
        [Place::Function] => (quote!(), quote!(#module::Slot::Function)),
        _ => (quote!(slot: #module::Slot,), quote!(slot)),
    };
    let word = |key: String| match key.strip_prefix(PRIVATE) {
        None if !matches!(own.value, OwnValue::String) => key,
        name => format!("{PRIVATE}{}=", name.unwrap_or(&key)),
    };
    let key = word(own.key(None));
    let (summary, result, call) = match &own.value {
        OwnValue::Flag => (
            format!("Whether it has `{name}`."),
            quote!(bool),
            quote!(value(#key, #slot, &profiles).is_some()),
        ),
        OwnValue::Int => (
            format!("The value of `{name}`, if it has one."),
            quote!(::core::option::Option<i64>),
            quote!(integer(#key, #slot, &profiles)),
        ),
        OwnValue::String => (
            format!("The value of `{name}`, if it has one."),
            quote!(::core::option::Option<&'static str>),
            quote!(value(#key, #slot, &profiles)),
        ),
        OwnValue::Choices(_) => {
            let ty = names::token(&names::choice_type(&runtime.name.value, name));
            let keys = own.keys().into_iter().map(word);
            parameter = quote!(choice: #ty, #parameter);
            (
                format!("Whether its `{name}` include a choice."),
                quote!(bool),
                quote!(value([#(#keys),*][choice as usize], #slot, &profiles).is_some()),
            )
        }
        OwnValue::Choice(choices) => {
            let ty = names::token(&names::choice_type(&runtime.name.value, name));
            let words = choices.iter().map(|choice| &choice.value);
            let variants =
                choices.iter().map(|choice| names::token(&names::upper_camel(&choice.value)));
            (
                format!("The value of `{name}`, if it has one."),
                quote!(::core::option::Option<#ty>),
                quote!(choice(#key, #slot, &profiles, &[#((#words, #ty::#variants)),*])),
            )
        }
    };
    let docs = docs(&format!("{summary}\n\n{}", own.docs));
    let method = names::token(&names::snake(name));
    quote! {
        #docs
        #[inline]
        pub const fn #method(self, #parameter profiles: #module::Profiles) -> #result {
            self.__row().#call
        }
    }
}
