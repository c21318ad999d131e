//! `#[implements]`. It sees only a path, so it asks the table in `const`, a question for each part
//! of the signature, each at that part's tokens.

use attrgen_core::diagnostic::Levels;
use attrgen_core::diagnostic::catalog::function::{BROKEN_PROMISE, UNEXTENDED_INTEGER};
use attrgen_core::diagnostic::catalog::{Level, Lint};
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

/// What stands in the attribute's parentheses.
struct Arguments {
    variant: Path,
    export: Option<LitStr>,
    lints: Levels,
}

/// Writes the constants that ask one row of a table.
struct Questions<'a> {
    arguments: &'a Arguments,
    head: &'a Head,
}

impl Questions<'_> {
    /// A compile error unless the row's method gives an empty verdict.
    fn error(&self, span: Span, question: &TokenStream) -> TokenStream {
        let variant = &self.arguments.variant;
        let check = enforce(span, &quote_spanned!(span=> #variant.__row().#question));
        quote_spanned!(span=> #[allow(long_running_const_eval)] const _: () = #check;)
    }

    /// The warning that the row's method chooses, at the lint's level.
    fn warning(&self, lint: &Lint, span: Span, question: &TokenStream) -> TokenStream {
        let level = match self.arguments.lints.of(lint) {
            Level::Allow => return TokenStream::new(),
            Level::Warn => quote!(),
            Level::Deny => quote!(#[deny(deprecated)]),
        };
        let allowed = self.head.attributes.iter().filter(|each| each.path().is_ident("allow"));
        let variant = &self.arguments.variant;
        quote_spanned! {span=>
            #level
            #(#allowed)*
            const _: () =
                ::attrgen_runtime::function::__private::Warning::<{ #variant.__row().#question }>::LINT;
        }
    }

    /// All the questions on a parameter or a result.
    fn value(&self, index: Option<usize>, ty: &Type, span: Span) -> TokenStream {
        let slot = match index {
            Some(index) => quote!(::attrgen_runtime::function::Slot::Parameter(#index)),
            None => quote!(::attrgen_runtime::function::Slot::Result),
        };
        let description = description(ty, &outside(ty, &self.head.generics, None));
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

    fn result(&self) -> TokenStream {
        match &self.head.result {
            ReturnType::Default => self.value(None, &syn::parse_quote!(()), self.head.name.span()),
            ReturnType::Type(_, ty) if matches!(**ty, Type::Never(_)) => {
                let mut checks = self.error(ty.span(), &quote!(check_never()));
                checks.extend(self.warning(BROKEN_PROMISE, ty.span(), &quote!(warn_of_never())));
                checks
            }
            ReturnType::Type(_, ty) => self.value(None, ty, ty.span()),
        }
    }

    fn convention(&self) -> Result<TokenStream> {
        let abi = &self.head.abi;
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
}

/// The checks, and after them an attribute for the function that follows.
pub(crate) fn expand(arguments: TokenStream, function: TokenStream) -> Result<TokenStream> {
    let arguments = parse_arguments.parse2(arguments)?;
    let head = parse_head.parse2(function)?;
    let questions = Questions { arguments: &arguments, head: &head };
    let count = head.parameters.len();
    let mut tokens = questions.error(head.parentheses, &quote!(check_count(#count)));
    for (index, ty) in head.parameters.iter().enumerate() {
        tokens.extend(questions.value(Some(index), ty, ty.span()));
    }
    tokens.extend([questions.result(), questions.convention()?]);
    let exported = head.attributes.iter().filter_map(|each| exported(each, &head.name));
    for symbol in arguments.export.iter().chain(&exported.collect::<Vec<_>>()) {
        tokens.extend(questions.error(symbol.span(), &quote!(check_symbol(#symbol))));
    }
    tokens.extend(marker(&head, &arguments.variant));
    tokens.extend(arguments.export.map(|symbol| quote!(#[unsafe(export_name = #symbol)])));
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
