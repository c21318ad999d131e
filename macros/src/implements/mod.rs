//! `#[implements]`. It sees only a path, so it asks the table in `const`: a question for each part
//! of the signature, each at that part's tokens.

mod syntax;

use attrgen_runtime_function::__compiler::convention;
use attrgen_tablegen::diagnostic::catalog::Level;
use attrgen_tablegen::diagnostic::catalog::function::{BROKEN_PROMISE, UNEXTENDED_INTEGER};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Abi, Error, LitStr, Path, Result, ReturnType, Type};

use self::syntax::{Arguments, Head, Item, ItemKind, ParameterKind};
use crate::describe::{Scope, prelude, private};

/// Rust's names for calling conventions, and LLVM's numbers.
const CONVENTIONS: &[(&str, u32)] = &[
    ("C", convention::C),
    ("cdecl", convention::C),
    ("stdcall", convention::STDCALL),
    ("fastcall", convention::FASTCALL),
    ("aapcs", convention::AAPCS),
    ("thiscall", convention::THISCALL),
    ("sysv64", convention::SYSTEM_V),
    ("win64", convention::WIN64),
];

/// The item with its checks, and a marker for `implementations!`.
pub(crate) fn expand(arguments: TokenStream, tokens: &TokenStream) -> Result<TokenStream> {
    let (arguments, item): (Arguments, Item) =
        (syn::parse2(arguments)?, syn::parse2(tokens.clone())?);
    let checks = checks(&arguments, &item)?;
    let marker = marker(&arguments.variant, &item);
    let export = arguments.export.as_ref().map(|symbol| quote!(#[unsafe(export_name = #symbol)]));
    // A method can have no constant beside it, so the checks stand in the body if they can. An
    // array's length is evaluated by `cargo check` too, as a `const` block is not.
    let statement = quote!(let _: [(); { #checks 0 }];);
    let has_body = matches!(item.kind, ItemKind::Function(_)) && !item.has_attribute("naked");
    Ok(match with_first_statement(tokens, statement).filter(|_| has_body) {
        Some(function) => quote!(#marker #export #function),
        None => quote!(const _: () = { #checks }; #marker #export #tokens),
    })
}

/// The statements that stop the build unless the item fits its row.
fn checks(Arguments { variant, export, lints }: &Arguments, item: &Item) -> Result<TokenStream> {
    let (private, check) = (private(), Ident::new("check", Span::mixed_site()));
    let [broken_promise, unextended_integer] =
        [BROKEN_PROMISE, UNEXTENDED_INTEGER].map(|lint| lints.of(lint) == Level::Allow);
    let allowed = quote!(#private::Allowed { broken_promise: #broken_promise, unextended_integer: #unextended_integer });
    let start = quote_spanned!(variant.span()=> #variant.__check(#allowed));
    let mut tokens = prelude();
    tokens.extend(quote!(#[allow(unused_mut)] let mut #check = #start;));
    match &item.kind {
        ItemKind::Function(head) => tokens.extend(function(head, &item.name)?),
        ItemKind::Static { is_mutable, ty } => {
            let found = Scope::default().describe(ty);
            tokens.extend(ask(
                ty.span(),
                "variable",
                &quote!(&#found, ::core::mem::align_of::<#ty>(), #is_mutable),
            ));
        }
    }
    let own: Vec<LitStr> = item.symbols().collect();
    tokens.extend(export.iter().chain(&own).map(|it| ask(it.span(), "symbol", &quote!(#it))));

    Ok(tokens)
}

/// A call of one of `Check`'s methods, whose error rustc shows at `span`.
fn ask(span: Span, method: &str, arguments: &TokenStream) -> TokenStream {
    let (check, method) =
        (Ident::new("check", Span::mixed_site().located_at(span)), Ident::new(method, span));
    quote_spanned!(span=> #check.#method(#arguments);)
}

fn function(head: &Head, name: &Ident) -> Result<TokenStream> {
    let (private, scope) = (private(), Scope::outside(&head.generics, None));
    let (mut counts, mut parameters) = (TokenStream::new(), TokenStream::new());
    for parameter in &head.parameters {
        let found = match &parameter.kind {
            ParameterKind::Receiver { is_mutable } => {
                quote!(#private::Description::receiver(#is_mutable))
            }
            ParameterKind::Typed(ty) => scope.describe(ty),
        };
        let (conditions, span) = (&parameter.conditions, parameter.span);
        let [count, check] =
            [ask(span, "count", &quote!()), ask(span, "parameter", &quote!(&#found))];
        counts.extend(quote!(#(#conditions)* #count));
        parameters.extend(quote!(#(#conditions)* #check));
    }
    let result = match &head.result {
        ReturnType::Default => {
            ask(name.span(), "result", &quote!(&#private::Description::of::<()>("()")))
        }
        ReturnType::Type(_, ty) if matches!(**ty, Type::Never(_)) => {
            ask(ty.span(), "never", &quote!())
        }
        ReturnType::Type(_, ty) => {
            let found = scope.describe(ty);
            ask(ty.span(), "result", &quote!(&#found))
        }
    };
    let count = ask(head.parentheses, "function", &quote!());
    Ok(TokenStream::from_iter([counts, count, parameters, result, convention(&head.abi)?]))
}

fn convention(abi: &Abi) -> Result<TokenStream> {
    let spelt = abi.name.as_ref().map_or_else(|| "C".to_owned(), LitStr::value);
    let (name, private) = (spelt.trim_end_matches("-unwind"), private());
    let number = match CONVENTIONS.iter().find(|row| row.0 == name) {
        Some((_, number)) => quote!(#number),
        None if name == "system" => quote!(#private::SYSTEM_CONVENTION),
        None => {
            let message =
                "no table has this calling convention on every target; use `extern \"C\"`";
            return Err(Error::new_spanned(abi, message));
        }
    };
    let unwinds = name != spelt;
    Ok(ask(abi.span(), "convention", &quote!(#number, #spelt, #unwinds)))
}

/// A function whose body starts with one more statement. `None` if the tokens end with no body.
fn with_first_statement(function: &TokenStream, statement: TokenStream) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = function.clone().into_iter().collect();
    let Some(TokenTree::Group(last)) = tokens.pop() else { return None };
    let mut inner: Vec<TokenTree> = last.stream().into_iter().collect();
    match last.delimiter() {
        // A body that a `macro_rules!` took as a block stands in invisible brackets.
        Delimiter::None => {
            inner = with_first_statement(&last.stream(), statement)?.into_iter().collect()
        }
        Delimiter::Brace => {
            let is_inner_attribute =
                |three: &&[TokenTree]| three[0].to_string() == "#" && three[1].to_string() == "!";
            let start = 3 * inner.chunks_exact(3).take_while(is_inner_attribute).count();
            inner.splice(start..start, statement);
        }
        _ => return None,
    }
    let mut body = Group::new(last.delimiter(), inner.into_iter().collect());
    body.set_span(last.span());
    Some(tokens.into_iter().chain([body.into()]).collect())
}

/// A constant beside the item, through which `implementations!` learns what it implements.
fn marker(variant: &Path, Item { visibility, name, .. }: &Item) -> TokenStream {
    let (colons, segments) =
        (&variant.leading_colon, variant.segments.iter().take(variant.segments.len() - 1));
    let (private, name) = (private(), marker_name(name));
    quote! {
        #[doc(hidden)]
        #[allow(non_upper_case_globals, dead_code)]
        #visibility const #name: #private::Marker<#colons #(#segments)::*> =
            #private::Marker(#variant as usize, ::core::marker::PhantomData);
    }
}

fn marker_name(item: &Ident) -> Ident {
    format_ident!("__implements_{}", item)
}

/// The path of the marker of the item at a path.
pub(crate) fn marker_path(mut path: Path) -> TokenStream {
    if let Some(last) = path.segments.last_mut() {
        last.ident = marker_name(&last.ident);
    }
    quote!(#path)
}
