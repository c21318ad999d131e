//! `#[derive(DialectAttr)]`: hands the item to the compiler, and puts its answer on the tokens.

use attrgen_core::derive_dialect::{self, Expansion, Input, Remark};
use attrgen_core::diagnostic::Severity;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::DeriveInput;

use crate::dialect_input::Reader;
use crate::{options, report};

pub(crate) fn expand(item: &DeriveInput) -> TokenStream {
    let mut reader = Reader::default();
    let input = reader.read(item);
    let is_type = input.name.as_ref().is_some_and(|name| name.text.starts_with('!'));
    let is_definition = input.name.is_some() || !matches!(item.data, syn::Data::Enum(_));
    let mut tokens = TokenStream::new();
    let mut impls = None;
    if reader.errors.is_empty() {
        match compile(item, &input) {
            Ok(expansion) => {
                let remarks = expansion.remarks.iter();
                tokens.extend(remarks.map(|each| remark(each, reader.spans(each.origin))));
                impls = expansion.impls;
            }
            Err(error) => reader.errors.push(error),
        }
    }
    tokens.extend(reader.errors.iter().map(syn::Error::to_compile_error));
    tokens.extend(match impls {
        Some(impls) => reader.restore(impls),
        None if is_definition => stub(item, is_type),
        None => TokenStream::new(),
    });
    tokens
}

fn compile(item: &DeriveInput, input: &Input) -> syn::Result<Expansion> {
    derive_dialect::expand(&options::from_attributes(&item.attrs)?, input).map_err(|error| {
        let options = item.attrs.iter().find(|each| each.path().is_ident("attrgen"));
        syn::Error::new_spanned(options, error.to_string().trim_end())
    })
}

fn remark(remark: &Remark, spans: (Span, Span)) -> TokenStream {
    match remark.severity {
        Severity::Error => report::error(&remark.message, spans),
        _ => report::warning(&remark.code, &remark.message, spans.0),
    }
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
            const INFO: &'static #rt::Info = &#rt::Info::new(1, "", "");
            fn parse_body(_: &mut #rt::Parser<'_>) -> ::core::result::Result<Self, #rt::Error> {
                ::core::unreachable!()
            }
            fn print_body(&self, _: &mut #rt::Printer) {}
        }
    }
}
