//! `#[derive(DialectAttr)]`: hands the item to the compiler, and puts its answer on the tokens.

use attrgen_core::driver::{self, Diagnosed, Input};
use attrgen_dialects::derived;
use attrgen_dialects::rust::{FORMAT, derived_impls};
use attrgen_tablegen::source::{self, Sources};
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::dialect_input::Reader;
use crate::report::Place;
use crate::{options, report};

pub(crate) fn expand(item: &DeriveInput) -> TokenStream {
    let mut reader = Reader::default();
    let input = reader.read(item);
    let mut tokens = TokenStream::new();
    if reader.errors.is_empty() {
        match compile(item, &input, std::mem::take(&mut reader.sources)) {
            Ok(diagnosed) => {
                let locate = |span: source::Span| {
                    // rustc can underline a whole string, but no part of one.
                    let is_exact = span.range() == (0..diagnosed.sources.text(span.file).len());
                    Some(Place { tokens: reader.spans(span.file)?, is_exact })
                };
                tokens = report::diagnostics(&diagnosed, &locate, item.ident.span()).tokens;
                if let Ok(checked) = &diagnosed.findings.checked {
                    tokens.extend(reader.restore(derived_impls(checked.dialects())));
                    return tokens;
                }
            }
            Err(error) => reader.errors.push(error),
        }
    }
    tokens.extend(reader.errors.iter().map(syn::Error::to_compile_error));
    // An enum without a name is only a parameter, and has no `Definition`.
    if input.name.is_some() || !matches!(item.data, syn::Data::Enum(_)) {
        tokens.extend(stub(item, input.name.is_some_and(|name| name.value.starts_with('!'))));
    }
    tokens
}

/// No TableGen is evaluated, so this needs no large stack.
fn compile(item: &DeriveInput, input: &derived::Input, sources: Sources) -> syn::Result<Diagnosed> {
    let options = options::from_attributes(&item.attrs)?;
    driver::diagnose(Input::Derived(input, sources), &options, None).map_err(|error| {
        let options = item.attrs.iter().find(|each| each.path().is_ident("attrgen"));
        syn::Error::new_spanned(options, error.to_string().trim_end())
    })
}

/// Stands in after an error, so that the uses of the item add no errors of their own.
fn stub(item: &DeriveInput, is_type: bool) -> TokenStream {
    if !item.generics.params.is_empty() {
        return TokenStream::new();
    }
    let (rt, name) = (quote!(::attrgen_runtime::dialect), &item.ident);
    let kind = if is_type { quote!(Type) } else { quote!(Attribute) };
    quote! {
        impl #rt::Definition for #name {
            type Kind = #rt::#kind;
            const INFO: &'static #rt::Info = &#rt::Info::new(#FORMAT, "", "");
            fn parse_body(_: &mut #rt::Parser<'_>) -> ::core::result::Result<Self, #rt::Error> {
                ::core::unreachable!()
            }
            fn print_body(&self, _: &mut #rt::Printer) {}
            fn visit_parts(&mut self, _: &mut #rt::Visitor) {}
        }
    }
}
