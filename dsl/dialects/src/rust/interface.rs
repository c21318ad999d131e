//! Interfaces as traits, and the `impl`s that need no user.

use attrgen_rust::names::token;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::hooks;
use super::snippets::{docs_and, docs_or, rt};
use super::types::{self, signature, trait_path};
use crate::model::{
    Definition, Dialects, Implementation, Interface, Method, Parameter, Provider, ValueType,
};

pub(super) fn declaration(model: &Dialects, interface: &Interface) -> TokenStream {
    let name = token(&interface.item.rust);
    let mut about = format!("An interface of {}s.", interface.kind.noun());
    if !interface.left_out.is_empty() {
        about +=
            &format!(" These methods exist only in C++: `{}`.", interface.left_out.join("`, `"));
    }
    let docs = docs_and(&interface.item.docs, &about);
    let bases: Vec<_> = interface.bases.iter().map(|&base| trait_path(&model[base])).collect();
    let colon = (!bases.is_empty()).then(|| quote!(:));
    let methods = interface.methods.iter().map(|method| {
        let docs = docs_or(&method.item.docs, &format!("`{}` in ODS.", method.item.name));
        let (name, signature) = (token(&method.item.rust), signature(model, method));
        match (&method.result, &method.default) {
            (Some(ty), Some(default)) => {
                let (default, unused) = (types::value(model, ty, default), arguments(method));
                quote!(#docs fn #name #signature { #(_ = #unused;)* #default })
            }
            _ => quote!(#docs fn #name #signature;),
        }
    });
    let message = format!("`{{Self}}` must implement the interface `{name}`");
    quote! {
        #docs
        #[diagnostic::on_unimplemented(message = #message)]
        #[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention)]
        pub trait #name #colon #(#bases)+* { #(#methods)* }

        ::attrgen_runtime::interface!(#name #colon #(#bases),*);
    }
}

fn arguments(method: &Method) -> impl Iterator<Item = proc_macro2::Ident> {
    method.arguments.iter().map(|(name, _)| token(name))
}

/// An element of a definition's list of interfaces.
pub(super) fn entry(model: &Dialects, implementation: &Implementation) -> TokenStream {
    let (rt, interface) = (rt(), &model[implementation.interface]);
    let (name, path) = (&interface.item.name, trait_path(interface));
    match implementation.provider {
        Provider::Named | Provider::Missing => quote!(#rt::private::Implementation::named(#name)),
        Provider::User | Provider::Generated(_) => {
            quote!(#rt::private::Implementation::of::<Self, dyn #path>())
        }
    }
}

pub(super) fn impls(model: &Dialects, definition: &Definition) -> TokenStream {
    let owner = token(&definition.item.rust);
    let mut tokens = TokenStream::new();
    for each in &definition.interfaces {
        let (Provider::Generated(answers), interface) = (&each.provider, &model[each.interface])
        else {
            continue;
        };
        let methods = interface.methods.iter().zip(answers).filter_map(|(method, answer)| {
            let body = match answer {
                Some(index) => getter(method, &definition.parameters[*index]),
                None if method.default.is_some() => return None,
                None => {
                    let hook = hooks::path(definition, &interface.hook(method));
                    let receiver = (!method.is_static).then(|| quote!(self)).into_iter();
                    let all = receiver.chain(arguments(method).map(ToTokens::into_token_stream));
                    quote!(#hook(#(#all),*))
                }
            };
            let (name, signature) = (token(&method.item.rust), signature(model, method));
            Some(quote!(fn #name #signature { #body }))
        });
        let path = trait_path(interface);
        tokens.extend(quote!(impl #path for #owner { #(#methods)* }));
    }
    tokens
}

fn getter(method: &Method, parameter: &Parameter) -> TokenStream {
    let field = types::field(parameter);
    match &method.result {
        Some(ValueType::Any(kind)) => types::to_handle(&parameter.ty, *kind, quote!(self.#field)),
        _ if method.lends => quote!(&self.#field),
        _ if types::is_copy(&parameter.ty) => quote!(self.#field),
        _ => quote!(::core::clone::Clone::clone(&self.#field)),
    }
}
