//! `#[derive(AbiType)]`. rustc lays the type out, and the expansion only describes the result.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, Index, Result, Type};

use crate::describe::{description, enforce, outside};

const INTEGERS: &[&str] =
    &["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let module = quote!(::attrgen_runtime::function);
    let (name, words) = (&input.ident, repr(input));
    let has = |word: &str| words.iter().any(|each| each == word);
    let refuse = |message: &str| Err(Error::new(name.span(), message));
    let (fields, is_union): (Vec<&Field>, _) = match &input.data {
        Data::Struct(data) => (data.fields.iter().collect(), false),
        Data::Union(data) => (data.fields.named.iter().collect(), true),
        Data::Enum(data) if data.variants.iter().any(|variant| !variant.fields.is_empty()) => {
            return refuse("an enum with fields has no type in a table; use a `repr(C)` struct");
        }
        Data::Enum(_) => (Vec::new(), false),
    };
    let described = fields.iter().enumerate().map(|(index, field)| {
        let (ty, member) = (&field.ty, field.ident.as_ref().map_or_else(|| Index::from(index).into_token_stream(), ToTokens::to_token_stream));
        let description = description(ty, &ty.to_token_stream());
        quote!((::core::mem::offset_of!(Self, #member), ::core::mem::size_of::<#ty>(), #description))
    });
    let value = match &input.data {
        Data::Enum(_) => match words.iter().find(|word| INTEGERS.iter().any(|each| word == each)) {
            Some(integer) if !has("align") => {
                quote!(<::core::primitive::#integer as #module::AbiType>::__DESCRIPTION)
            }
            None if has("C") => quote!(#module::__private::Description::c_enum::<Self>()),
            _ => return refuse("an enum needs a `repr` such as `#[repr(u32)]`, and no `align`"),
        },
        _ if has("transparent") => {
            quote!(#module::__private::Description::transparent(&[#(#described),*]))
        }
        _ if has("C") => {
            let text = name.to_string();
            quote!(#module::__private::Description::aggregate::<Self>(#text, #is_union, const { &[#(#described),*] }))
        }
        _ => {
            return refuse(
                "Rust may lay this out as it likes; give it `#[repr(C)]` or `#[repr(transparent)]`",
            );
        }
    };
    let checks = known_fields(input, &fields);
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let bounds = bounds.iter().flat_map(|clause| &clause.predicates);
    let held = input.generics.type_params().map(|each| &each.ident);
    let held = held.filter(|parameter| fields.iter().any(|field| holds(&field.ty, parameter)));
    Ok(quote! {
        impl #parameters #module::AbiType for #name #arguments
        where #(#bounds,)* #(#held: #module::AbiType,)*
        {
            const TYPE: &'static str = <Self as #module::AbiType>::__DESCRIPTION.word;
            const __DESCRIPTION: #module::__private::Description = #value;
        }

        #checks
    })
}

/// The words in each `#[repr(…)]`, without their arguments.
fn repr(input: &DeriveInput) -> Vec<Ident> {
    let own = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    let lists = own.filter_map(|attribute| attribute.meta.require_list().ok());
    let word =
        |token: TokenTree| if let TokenTree::Ident(word) = token { Some(word) } else { None };
    lists.flat_map(|list| list.tokens.clone()).filter_map(word).collect()
}

/// Whether a field's type is this parameter, or an array of it.
fn holds(ty: &Type, parameter: &Ident) -> bool {
    match ty {
        Type::Array(array) => holds(&array.elem, parameter),
        Type::Group(group) => holds(&group.elem, parameter),
        Type::Path(path) => path.path.is_ident(parameter),
        _ => false,
    }
}

/// An error at each field that has a size and no known type. A generic type is judged where it is
/// used.
fn known_fields(input: &DeriveInput, fields: &[&Field]) -> TokenStream {
    if input.generics.params.len() != input.generics.lifetimes().count() {
        return TokenStream::new();
    }
    let check = |field: &&Field| {
        let ty = outside(&field.ty, &input.generics, Some(&input.ident));
        let (found, span) = (description(&field.ty, &ty), field.ty.span());
        let check = enforce(span, &quote!((#found).check_known()));
        quote_spanned!(span=> const _: () = if ::core::mem::size_of::<#ty>() > 0 { #check };)
    };
    fields.iter().map(check).collect()
}
