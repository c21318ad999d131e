//! `#[implements]`. It sees only a path, so it asks the table in `const`, a question for each part
//! of the signature, each at that part's tokens.

use attrgen_tablegen::diagnostic::Levels;
use attrgen_tablegen::diagnostic::catalog::function::{BROKEN_PROMISE, UNEXTENDED_INTEGER};
use attrgen_tablegen::diagnostic::catalog::{Level, Lint};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{
    Abi, Attribute, Error, Generics, Ident, LitStr, Path, Result, ReturnType, Token, Type,
    Visibility,
};

use crate::describe::{description, enforce, outside};
use crate::options::strings;
use crate::report::failure;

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
    generics: Generics,
    parameters: Vec<Type>,
    parentheses: Span,
    result: ReturnType,
}

/// A `static`, up to its value.
struct Static {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    is_mutable: bool,
    name: Ident,
    ty: Type,
}

/// What stands in the attribute's parentheses.
struct Arguments {
    variant: Path,
    export: Option<LitStr>,
    lints: Levels,
}

/// Writes the constants that ask one row of a table.
struct Questions<'a> {
    arguments: &'a Arguments,
    /// Those of the function or the `static`.
    attributes: &'a [Attribute],
}

impl Questions<'_> {
    /// A compile error unless the row's method gives an empty verdict.
    fn error(&self, span: Span, question: &TokenStream) -> TokenStream {
        let variant = &self.arguments.variant;
        let check = enforce(span, &quote_spanned!(span=> #variant.__row().here().#question));
        quote_spanned!(span=> #[allow(long_running_const_eval)] const _: () = #check;)
    }

    /// The warning that the row's method chooses, at the lint's level.
    fn warning(&self, lint: &Lint, span: Span, question: &TokenStream) -> TokenStream {
        let level = match self.arguments.lints.of(lint) {
            Level::Allow => return TokenStream::new(),
            Level::Warn => quote!(),
            Level::Deny => quote!(#[deny(deprecated)]),
        };
        let allowed = self.attributes.iter().filter(|each| each.path().is_ident("allow"));
        let variant = &self.arguments.variant;
        quote_spanned! {span=>
            #level
            #(#allowed)*
            const _: () =
                ::attrgen_runtime::function::__private::Warning::<{ #variant.__row().here().#question }>::LINT;
        }
    }

    /// All the questions on a parameter or a result.
    fn value(&self, head: &Head, index: Option<usize>, ty: &Type, span: Span) -> TokenStream {
        let slot = match index {
            Some(index) => quote!(::attrgen_runtime::function::Slot::Parameter(#index)),
            None => quote!(::attrgen_runtime::function::Slot::Result),
        };
        let description = description(ty, &outside(ty, &head.generics, None));
        let found = quote!(#slot, &__ATTRGEN_TYPE);
        let mut checks = self.error(span, &quote!(check_value(#found)));
        checks.extend(self.warning(BROKEN_PROMISE, span, &quote!(warn_of_null(#found))));
        if index.is_some() {
            checks.extend(self.warning(BROKEN_PROMISE, span, &quote!(warn_of_access(#found))));
            checks.extend(self.warning(
                UNEXTENDED_INTEGER,
                span,
                &quote!(warn_of_extension(#slot)),
            ));
        }
        quote! {
            const _: () = {
                const __ATTRGEN_TYPE: ::attrgen_runtime::function::__private::Description = #description;
                #checks
            };
        }
    }

    fn result(&self, head: &Head) -> TokenStream {
        match &head.result {
            ReturnType::Default => self.value(head, None, &syn::parse_quote!(()), head.name.span()),
            ReturnType::Type(_, ty) if matches!(**ty, Type::Never(_)) => {
                let mut checks = self.error(ty.span(), &quote!(check_never()));
                checks.extend(self.warning(BROKEN_PROMISE, ty.span(), &quote!(warn_of_never())));
                checks
            }
            ReturnType::Type(_, ty) => self.value(head, None, ty, ty.span()),
        }
    }

    fn convention(&self, abi: &Abi) -> Result<TokenStream> {
        let spelt = abi.name.as_ref().map_or_else(|| "C".to_owned(), LitStr::value);
        let name = spelt.trim_end_matches("-unwind");
        let number = match CONVENTIONS.iter().find(|row| row.0 == name) {
            Some((_, number)) => quote!(#number),
            None if name == "system" => {
                quote!(::attrgen_runtime::function::__private::SYSTEM_CONVENTION)
            }
            None => {
                let message =
                    "no table has this calling convention on every target; use `extern \"C\"`";
                return Err(Error::new_spanned(abi, message));
            }
        };
        let mut checks = self.error(abi.span(), &quote!(check_convention(#number, #spelt)));
        if name != spelt {
            checks.extend(self.warning(
                BROKEN_PROMISE,
                abi.name.span(),
                &quote!(warn_of_unwinding()),
            ));
        }
        Ok(checks)
    }

    fn variable(&self, Static { ty, is_mutable, .. }: &Static) -> TokenStream {
        let private = quote!(::attrgen_runtime::function::__private);
        let plain = description(ty, &ty.to_token_stream());
        let may_change = quote!(#is_mutable || __ATTRGEN_ATOMIC.is_some());
        let align = quote!(::core::mem::align_of::<#ty>());
        let error =
            self.error(ty.span(), &quote!(check_static(&__ATTRGEN_TYPE, #align, #may_change)));
        let warning = self.warning(BROKEN_PROMISE, ty.span(), &quote!(warn_of_change(#may_change)));
        quote! {
            const _: () = {
                #[allow(unused_imports)]
                use #private::Unknown as _;
                const __ATTRGEN_ATOMIC: ::core::option::Option<#private::Description> =
                    #private::Probe::<#ty>::ATOMIC;
                const __ATTRGEN_TYPE: #private::Description = match __ATTRGEN_ATOMIC {
                    ::core::option::Option::Some(description) => description,
                    _ => #plain,
                };
                #error
                #warning
            };
        }
    }

    /// The checks of an item's symbol, its marker, and last an attribute for the item itself.
    fn item(&self, visibility: &Visibility, name: &Ident, address: &TokenStream) -> TokenStream {
        let (mut tokens, export) = (TokenStream::new(), &self.arguments.export);
        let exported = self.attributes.iter().filter_map(|each| exported(each, name));
        for symbol in export.iter().chain(&exported.collect::<Vec<_>>()) {
            tokens.extend(self.error(symbol.span(), &quote!(check_symbol(#symbol))));
        }
        tokens.extend(marker(visibility, name, address, &self.arguments.variant));
        tokens.extend(export.as_ref().map(|symbol| quote!(#[unsafe(export_name = #symbol)])));
        tokens
    }
}

/// The checks, and after them an attribute for the function that follows.
pub(crate) fn expand(arguments: TokenStream, function: TokenStream) -> Result<TokenStream> {
    let arguments = parse_arguments.parse2(arguments)?;
    if let Ok(item) = parse_static.parse2(function.clone()) {
        let (questions, name) =
            (Questions { arguments: &arguments, attributes: &item.attributes }, &item.name);
        let last = questions.item(&item.visibility, name, &quote!((&raw const #name).cast()));
        return Ok(TokenStream::from_iter([questions.variable(&item), last]));
    }
    let head = parse_head.parse2(function)?;
    let (questions, name) =
        (Questions { arguments: &arguments, attributes: &head.attributes }, &head.name);
    let count = head.parameters.len();
    let mut tokens = questions.error(head.parentheses, &quote!(check_count(#count)));
    for (index, ty) in head.parameters.iter().enumerate() {
        tokens.extend(questions.value(&head, Some(index), ty, ty.span()));
    }
    tokens.extend([questions.result(&head), questions.convention(&head.abi)?]);
    tokens.extend(questions.item(&head.visibility, name, &quote!(#name as *const u8)));
    Ok(tokens)
}

/// A type of the item's name, through which `implementations!` learns what it implements.
fn marker(
    visibility: &Visibility,
    name: &Ident,
    address: &TokenStream,
    variant: &Path,
) -> TokenStream {
    let segments = variant.segments.iter().take(variant.segments.len() - 1);
    let colons = &variant.leading_colon;
    let mut marker = name.clone();
    marker.set_span(Span::call_site());
    quote! {
        #[doc(hidden)]
        #[allow(non_camel_case_types, dead_code, clippy::upper_case_acronyms)]
        #visibility enum #marker {}

        impl ::attrgen_runtime::function::__private::Implementation<#colons #(#segments)::*> for #marker {
            const INDEX: usize = #variant as usize;
            const ADDRESS: fn() -> *const u8 = || #address;
        }
    }
}

fn parse_arguments(input: ParseStream<'_>) -> Result<Arguments> {
    let usage = |span: Span| {
        Error::new(
            span,
            "expected `#[implements(Runtime::Function)]`, optionally with `export = \"SYMBOL\"`, `allow` or `deny`",
        )
    };
    let variant = input.call(Path::parse_mod_style).map_err(|error| usage(error.span()))?;
    if variant.segments.len() < 2 {
        return Err(usage(variant.span()));
    }
    let (mut export, mut lints) = (None, Levels::default());
    while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let option: Ident = input.parse()?;
        let names =
            || Ok::<Vec<String>, Error>(strings(input)?.iter().map(LitStr::value).collect());
        match option.to_string().as_str() {
            "allow" => lints.allow.extend(names()?),
            "deny" => lints.deny.extend(names()?),
            "export" if export.is_none() => {
                input.parse::<Token![=]>()?;
                export = Some(input.parse()?);
            }
            _ => return Err(usage(option.span())),
        }
        lints.validate().map_err(|error| failure(&error, option.span()))?;
    }
    Ok(Arguments { variant, export, lints })
}

fn parse_static(input: ParseStream<'_>) -> Result<Static> {
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    input.parse::<Token![static]>()?;
    let (is_mutable, name) = (input.parse::<Option<Token![mut]>>()?.is_some(), input.parse()?);
    input.parse::<Token![:]>()?;
    let ty = input.parse()?;
    input.parse::<TokenStream>()?;
    Ok(Static { attributes, visibility, is_mutable, name, ty })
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
    let generics: Generics = input.parse()?;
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
    Ok(Head { attributes, visibility, abi, name, generics, parameters, parentheses, result })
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
