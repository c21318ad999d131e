//! Asks rustc, in `const`, what a type is to a table.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Generics, Type};

/// An expression that gives the type's `Description`.
pub(crate) fn description(ty: &Type, tokens: &TokenStream) -> TokenStream {
    let private = quote!(::attrgen_runtime::function::__private);
    let mut probes = vec![quote!(OWN), quote!(PINNED), quote!(OPTIONAL_PINNED)];
    if !has_rusts_convention(tokens.clone()) {
        probes.extend([quote!(CALLBACK), quote!(OPTIONAL_CALLBACK)]);
    }
    quote! {{
        #[allow(unused_imports)]
        use #private::Unknown as _;
        #private::Description::first(
            &[#(#private::Probe::<#tokens>::#probes),*],
            ::core::stringify!(#ty),
        )
    }}
}

/// A statement that fails to compile, at `span`, unless the `Verdict` is empty.
pub(crate) fn enforce(span: Span, verdict: &TokenStream) -> TokenStream {
    quote_spanned! {span=>
        if let ::core::option::Option::Some(message) = #verdict.message() {
            ::core::panic!("{}", message)
        }
    }
}

/// Whether the first `fn` in a type lacks an `extern`.
fn has_rusts_convention(tokens: TokenStream) -> bool {
    let mut words = tokens.into_iter().filter_map(|token| match token {
        TokenTree::Ident(word) if word == "extern" || word == "fn" => Some(word),
        _ => None,
    });
    words.next().is_some_and(|word| word == "fn")
}

/// A type from an item, as a constant beside the item can name it. The item's lifetimes become
/// `'static`, which is the same to the ABI, and `Self` becomes `own`.
pub(crate) fn outside(ty: &Type, generics: &Generics, own: Option<&Ident>) -> TokenStream {
    let lifetimes: Vec<&Ident> = generics.lifetimes().map(|each| &each.lifetime.ident).collect();
    replace(ty.to_token_stream(), &lifetimes, own)
}

fn replace(tokens: TokenStream, lifetimes: &[&Ident], own: Option<&Ident>) -> TokenStream {
    let mut is_lifetime = false;
    let replaced = |token: TokenTree| {
        let was_lifetime = std::mem::replace(
            &mut is_lifetime,
            matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '\''),
        );
        match (token, own) {
            (TokenTree::Ident(name), _) if was_lifetime && lifetimes.contains(&&name) => {
                Ident::new("static", name.span()).into()
            }
            (TokenTree::Ident(name), Some(own)) if name == "Self" => own.clone().into(),
            (TokenTree::Group(group), _) => {
                let mut inner =
                    Group::new(group.delimiter(), replace(group.stream(), lifetimes, own));
                inner.set_span(group.span());
                inner.into()
            }
            (token, _) => token,
        }
    };
    tokens.into_iter().map(replaced).collect()
}
