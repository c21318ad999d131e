//! The trait that asks the user for what ODS leaves to C++.

use attrgen_rust::docs::docs;
use attrgen_rust::names::token;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::snippets::{hooks_trait, result, rt};
use super::types::{self, variable};
use crate::model::{Argument, Custom, Definition, Dialects, Notation, Provider, Syntax, Value};

/// One method of a trait of hooks.
pub(super) struct Hook {
    pub(super) name: String,
    pub(super) docs: String,
    /// The parameters and the result.
    pub(super) signature: TokenStream,
}

/// The path of a hook in the trait of `owner`, on the type `on`.
pub(super) fn qualified(on: TokenStream, owner: &str, hook: &str) -> TokenStream {
    let (owner, hook) = (hooks_trait(owner), token(hook));
    quote!(<#on as #owner>::#hook)
}

pub(super) fn path(definition: &Definition, hook: &str) -> TokenStream {
    qualified(quote!(Self), &definition.item.rust, hook)
}

/// The trait, if there is any hook or any C++ type to choose a Rust type for.
pub(super) fn trait_of(
    owner: &str,
    chosen: &[(String, String)],
    hooks: &[Hook],
) -> Option<TokenStream> {
    let name = hooks_trait(owner);
    let methods = hooks.iter().map(|hook| {
        let (docs, name, signature) = (docs(&hook.docs), token(&hook.name), &hook.signature);
        quote!(#docs fn #name #signature;)
    });
    let (mut types, mut listed) = (TokenStream::new(), Vec::new());
    for (cpp, name) in chosen {
        listed.push(format!("`type {name}`"));
        let (docs, name) = (docs(&format!("What stands for the C++ type `{cpp}`.")), token(name));
        types.extend(quote!(#docs type #name;));
    }
    listed.extend(hooks.iter().map(|hook| format!("`{}`", hook.name)));
    let message = format!("`{owner}` lacks its hooks: {}", listed.join(", "));
    let note = format!("write `impl {name} for {owner}`, or generate the code without hooks");
    let docs = docs(&format!(
        "What the definition of `{owner}` leaves to you. Implement it for `{owner}`."
    ));
    (!listed.is_empty()).then(|| {
        quote! {
            #docs
            #[diagnostic::on_unimplemented(message = #message, note = #note)]
            #[allow(clippy::too_many_arguments, clippy::type_complexity)]
            pub trait #name: ::core::marker::Sized { #types #(#methods)* }
        }
    })
}

pub(super) fn declaration(model: &Dialects, definition: &Definition) -> Option<TokenStream> {
    if definition.chosen_types.is_empty() && model.hooks(definition).is_empty() {
        return None;
    }
    let rt = rt();
    let (parser, printer) =
        (quote!(parser: &mut #rt::Parser<'_>), quote!(printer: &mut #rt::Printer));
    let mut hooks = Vec::new();
    let mut add =
        |name: String, docs: String, signature| hooks.push(Hook { name, docs, signature });
    match &definition.syntax {
        Syntax::Hook => {
            let parsed = result(quote!(Self));
            add(
                "parse_custom".into(),
                "Reads all that follows the mnemonic.".into(),
                quote!((#parser) -> #parsed),
            );
            add(
                "print_custom".into(),
                "Writes all that follows the mnemonic.".into(),
                quote!((&self, #printer)),
            );
        }
        Syntax::Format(format) => {
            for custom in format.customs().into_iter().filter(|each| !each.is_repeat) {
                let (name, [given, parsed, all]) =
                    (&custom.name, custom_signature(model, definition, custom));
                let docs = format!(
                    "Reads `custom<{name}>`. An optional parameter that is absent has its default."
                );
                add(custom.hook("parse"), docs, quote!((#parser #given) -> #parsed));
                add(
                    custom.hook("print"),
                    format!("Writes `custom<{name}>`."),
                    quote!((#printer #all)),
                );
            }
        }
        _ => {}
    }
    for parameter in &definition.parameters {
        let (name, ty) = (&parameter.item.name, types::owned(model, &parameter.ty));
        if parameter.notation == Notation::Hook {
            let (parsed, value) = (result(ty.clone()), types::borrowed(model, &parameter.ty));
            add(parameter.hook("parse"), format!("Reads `{name}`."), quote!((#parser) -> #parsed));
            add(
                parameter.hook("print"),
                format!("Writes `{name}`."),
                quote!((#printer, value: #value)),
            );
        }
        if parameter.default == Some(Value::Hook) {
            let docs = format!("The value of `{name}` when it is not written.");
            add(parameter.hook("default"), docs, quote!(() -> #ty));
        }
    }
    if definition.has_verifier {
        let (docs, outcome) = ("Refuses values that are not valid.", result(quote!(())));
        add("verify".into(), docs.into(), quote!((&self) -> #outcome));
    }
    for each in &definition.interfaces {
        let (Provider::Generated(answers), owner) = (&each.provider, &model[each.interface]) else {
            continue;
        };
        for (method, answer) in owner.methods.iter().zip(answers) {
            if answer.is_none() && method.default.is_none() {
                let docs = format!("`{}` of `{}`.", method.item.rust, owner.item.rust);
                add(owner.hook(method), docs, types::signature(model, method));
            }
        }
    }
    trait_of(&definition.item.rust, &definition.chosen_types, &hooks)
}

/// The parser's further arguments, its result, and the printer's further arguments.
fn custom_signature(
    model: &Dialects,
    definition: &Definition,
    custom: &Custom,
) -> [TokenStream; 3] {
    let (mut given, mut parsed, mut all) = (TokenStream::new(), Vec::new(), TokenStream::new());
    let mut named = Vec::new();
    for (at, argument) in custom.arguments.iter().enumerate() {
        let declared = match argument.value {
            Argument::Bound(index) | Argument::Ref(index) => {
                let parameter = &definition.parameters[index];
                let name = if named.contains(&index) { quote!(_) } else { variable(parameter) };
                let ty = types::borrowed(model, &parameter.ty);
                named.push(index);
                quote!(, #name: #ty)
            }
            Argument::Text(_) => {
                let name = format_ident!("text_{at}");
                quote!(, #name: &str)
            }
        };
        match argument.value {
            Argument::Bound(index) => {
                parsed.push(types::owned(model, &definition.parameters[index].ty))
            }
            _ => given.extend(declared.clone()),
        }
        all.extend(declared);
    }
    [given, result(tuple(&parsed)), all]
}

/// A tuple of the items, or the item itself if there is only one.
pub(super) fn tuple(items: &[TokenStream]) -> TokenStream {
    match items {
        [only] => only.clone(),
        _ => quote!((#(#items),*)),
    }
}
