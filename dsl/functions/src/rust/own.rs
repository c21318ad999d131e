//! Typed `const` accessors for a project's own attributes.

use attrgen_rust::docs::docs;
use attrgen_rust::names;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

use super::enumeration::Enumeration;
use crate::model::{OwnAttribute, OwnValue, Place, Runtime};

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

pub(super) fn accessors(all: &[OwnAttribute], runtime: &Runtime) -> TokenStream {
    // The keys are the first strings of each table, in this order.
    let mut numbers: FxHashMap<String, usize> = FxHashMap::default();
    let mut number = |key: String| {
        let next = numbers.len();
        Literal::usize_unsuffixed(*numbers.entry(key).or_insert(next))
    };
    all.iter()
        .map(|own| {
            accessor(own, &own.keys().into_iter().map(&mut number).collect::<Vec<_>>(), runtime)
        })
        .collect()
}

/// `keys` are the numbers of the attribute's keys among the table's strings.
fn accessor(own: &OwnAttribute, keys: &[Literal], runtime: &Runtime) -> TokenStream {
    let module = quote!(::attrgen_runtime::function);
    let name = &own.name.value;
    let (mut parameter, slot) = match own.places[..] {
        [Place::Function] => (quote!(), quote!(#module::Slot::Function)),
        _ => (quote!(slot: #module::Slot,), quote!(slot)),
    };
    let key = match own.value {
        OwnValue::Choices(_) => quote!([#(#keys),*][choice as usize]),
        _ => quote!(#(#keys)*),
    };
    let kind = if own.is_private { quote!(Private) } else { quote!(String) };
    let unbound =
        format!("`{name}` of this function depends on the target: pass it `profiles.on(&target)`");
    let value =
        quote!(self.__variant().own((#module::Kind::#kind, #key), #slot, &profiles, #unbound));

    let (summary, result, call) = match &own.value {
        OwnValue::Flag => {
            (format!("Whether it has `{name}`."), quote!(bool), quote!(#value.is_some()))
        }
        OwnValue::Int => (
            format!("The value of `{name}`, if it has one."),
            quote!(::core::option::Option<i64>),
            quote!(#module::__private::Variant::integer(#value)),
        ),
        OwnValue::String => (
            format!("The value of `{name}`, if it has one."),
            quote!(::core::option::Option<&'static str>),
            value,
        ),
        OwnValue::Choices(_) => {
            let ty = names::token(&names::choice_type(&runtime.name.value, name));

            parameter = quote!(choice: #ty, #parameter);
            (
                format!("Whether its `{name}` include a choice."),
                quote!(bool),
                quote!(#value.is_some()),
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
                quote!(#module::__private::Variant::choice(#value, &[#((#words, #ty::#variants)),*])),
            )
        }
    };
    let docs = docs(&format!("{summary}\n\n{}", own.docs));
    let method = names::token(&names::snake(name));
    quote! {
        #docs
        #[inline]
        #[track_caller]
        pub const fn #method(self, #parameter profiles: #module::Profiles) -> #result {
            #call
        }
    }
}
