//! `#[implements]`. It sees only a path, so it asks the table in `const`, a question for each part
//! of the signature, each at that part's tokens.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{
    Abi, Attribute, Error, Ident, LitStr, Path, Result, ReturnType, Token, Type, Visibility,
};

/// Rust's names for calling conventions, and LLVM's numbers.
const CONVENTIONS: &[(&str, u64)] = &[
    ("C", 0),
    ("cdecl", 0),
    ("stdcall", 64),
    ("fastcall", 65),
    ("aapcs", 67),
    ("thiscall", 70),
    ("sysv64", 78),
    ("win64", 79),
];

/// The head of a function. syn's own needs the feature `full`, which every user would build.
struct Head {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    abi: Abi,
    name: Ident,
    parameters: Vec<Type>,
    parentheses: Span,
    result: ReturnType,
}

/// The checks, and after them an attribute for the function that follows.
pub(crate) fn expand(arguments: TokenStream, function: TokenStream) -> Result<TokenStream> {
    let (variant, export) = parse_arguments.parse2(arguments)?;
    let head = parse_head.parse2(function)?;
    let module = quote!(::attrgen_runtime::function);
    let check = |span: Span, question: TokenStream| {
        quote_spanned! {span=>
            const _: () = if let ::core::option::Option::Some(message) = #variant.__row().#question.message() {
                ::core::panic!("{}", message)
            };
        }
    };
    let check_type = |slot: TokenStream, ty: &dyn ToTokens, span: Span| {
        let ty = without_lifetimes(ty.to_token_stream());
        check(span, quote!(check_type(#module::Slot::#slot, <#ty as #module::AbiType>::TYPE)))
    };
    let count = head.parameters.len();
    let mut tokens = check(head.parentheses, quote!(check_count(#count)));
    for (index, ty) in head.parameters.iter().enumerate() {
        tokens.extend(check_type(quote!(Parameter(#index)), ty, ty.span()));
    }
    tokens.extend(match &head.result {
        ReturnType::Type(_, ty) if !matches!(**ty, Type::Never(_)) => {
            check_type(quote!(Result), ty, ty.span())
        }
        _ => check_type(quote!(Result), &quote!(()), head.name.span()),
    });
    let (number, spelt) = convention(&head.abi)?;
    tokens.extend(check(head.abi.span(), quote!(check_convention(#number, #spelt))));
    for symbol in export
        .iter()
        .map(|symbol| LitStr::new(&symbol.value(), symbol.span()))
        .chain(head.attributes.iter().filter_map(|each| exported(each, &head.name)))
    {
        tokens.extend(check(symbol.span(), quote!(check_symbol(#symbol))));
    }
    tokens.extend(marker(&head, &variant));
    tokens.extend(export.map(|symbol| quote!(#[unsafe(export_name = #symbol)])));
    Ok(tokens)
}

/// A type of the function's name, through which `implementations!` learns what it implements.
fn marker(head: &Head, variant: &Path) -> TokenStream {
    let Head { visibility, name, .. } = head;
    let segments = variant.segments.iter().take(variant.segments.len() - 1);
    let colons = &variant.leading_colon;
    let mut marker = name.clone();
    marker.set_span(Span::call_site());
    quote! {
        #[doc(hidden)]
        #[allow(non_camel_case_types, dead_code)]
        #visibility enum #marker {}

        impl ::attrgen_runtime::function::__private::Implementation<#colons #(#segments)::*> for #marker {
            const INDEX: usize = #variant as usize;
            const ADDRESS: fn() -> *const u8 = || #name as *const u8;
        }
    }
}

fn parse_arguments(input: ParseStream<'_>) -> Result<(Path, Option<LitStr>)> {
    let usage = |span: Span| {
        Error::new(
            span,
            "expected `#[implements(Runtime::Function)]`, optionally with `export = \"SYMBOL\"`",
        )
    };
    let variant = input.call(Path::parse_mod_style).map_err(|error| usage(error.span()))?;
    if variant.segments.len() < 2 {
        return Err(usage(variant.span()));
    }
    let mut export = None;
    if input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let option: Ident = input.parse()?;
        if option != "export" {
            return Err(usage(option.span()));
        }
        input.parse::<Token![=]>()?;
        export = Some(input.parse()?);
        input.parse::<Option<Token![,]>>()?;
    }
    Ok((variant, export))
}

fn parse_head(input: ParseStream<'_>) -> Result<Head> {
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    input.parse::<Option<Token![const]>>()?;
    input.parse::<Option<Token![unsafe]>>()?;
    if !input.peek(Token![extern]) {
        return Err(input.error(
            "expected an `extern \"C\" fn`: generated code cannot call Rust's own convention",
        ));
    }
    let abi = input.parse()?;
    input.parse::<Token![fn]>()?;
    let name = input.parse()?;
    let generics: syn::Generics = input.parse()?;
    if generics.params.len() != generics.lifetimes().count() {
        return Err(Error::new_spanned(
            generics,
            "a runtime function cannot be generic over types or constants",
        ));
    }
    let list;
    let parentheses = syn::parenthesized!(list in input).span.join();
    let mut parameters = Vec::new();
    while !list.is_empty() {
        skip_pattern(&list)?;
        parameters.push(list.parse()?);
        list.parse::<Option<Token![,]>>()?;
    }
    let result = input.parse()?;
    input.parse::<TokenStream>()?;
    Ok(Head { attributes, visibility, abi, name, parameters, parentheses, result })
}

/// Reads up to and including the colon before a parameter's type.
fn skip_pattern(input: ParseStream<'_>) -> Result<()> {
    loop {
        if input.peek(Token![::]) {
            input.parse::<Token![::]>()?;
        } else if input.peek(Token![:]) {
            return input.parse::<Token![:]>().map(drop);
        } else {
            input.parse::<TokenTree>()?;
        }
    }
}

/// The function's lifetimes are not in scope in a constant, and don't matter to the ABI.
fn without_lifetimes(tokens: TokenStream) -> TokenStream {
    let mut is_lifetime = false;
    let replace = |token: TokenTree| {
        let was_lifetime = std::mem::replace(
            &mut is_lifetime,
            matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '\''),
        );
        match token {
            TokenTree::Ident(name) if was_lifetime => Ident::new("static", name.span()).into(),
            TokenTree::Group(group) => {
                let mut inner =
                    proc_macro2::Group::new(group.delimiter(), without_lifetimes(group.stream()));
                inner.set_span(group.span());
                inner.into()
            }
            token => token,
        }
    };
    tokens.into_iter().map(replace).collect()
}

fn convention(abi: &Abi) -> Result<(u64, String)> {
    let spelt = abi.name.as_ref().map_or_else(|| "C".to_owned(), LitStr::value);
    match CONVENTIONS.iter().find(|row| row.0 == spelt.trim_end_matches("-unwind")) {
        Some(&(_, number)) => Ok((number, spelt)),
        None => Err(Error::new_spanned(
            abi,
            "no table has this calling convention on every target; use `extern \"C\"`",
        )),
    }
}

/// The symbol that `no_mangle` or `export_name` gives, inside `unsafe(…)` or not.
fn exported(attribute: &Attribute, name: &Ident) -> Option<LitStr> {
    let tokens = match attribute.meta.require_list() {
        Ok(list) if list.path.is_ident("unsafe") => list.tokens.clone(),
        _ => attribute.meta.to_token_stream(),
    };
    match &tokens.into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Ident(word)] if word == "no_mangle" => {
            Some(LitStr::new(name.to_string().trim_start_matches("r#"), name.span()))
        }
        [TokenTree::Ident(word), _, symbol] if word == "export_name" => {
            syn::parse2(symbol.clone().into()).ok()
        }
        _ => None,
    }
}
