//! Reads the attribute's arguments, and as much of its item as the checks need. syn's own items
//! need the feature `full`, which every user would build.

use attrgen_tablegen::diagnostic::Levels;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{
    Abi, Attribute, Error, Generics, Ident, Lifetime, LitStr, Path, Result, ReturnType, Token,
    Type, Visibility,
};

use crate::options::strings;
use crate::report::failure;

/// What stands in the attribute's parentheses.
pub(super) struct Arguments {
    pub(super) variant: Path,
    pub(super) export: Option<LitStr>,
    pub(super) lints: Levels,
}

/// A function up to its body, or a `static` up to its value.
pub(super) struct Item {
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) name: Ident,
    pub(super) kind: ItemKind,
}

pub(super) enum ItemKind {
    Function(Head),
    Static { is_mutable: bool, ty: Type },
}

pub(super) struct Head {
    pub(super) abi: Abi,
    pub(super) generics: Generics,
    pub(super) parameters: Vec<Parameter>,
    pub(super) parentheses: Span,
    pub(super) result: ReturnType,
}

pub(super) struct Parameter {
    /// Its `cfg` attributes, which rustc has not looked at yet.
    pub(super) conditions: Vec<Attribute>,
    pub(super) span: Span,
    pub(super) kind: ParameterKind,
}

pub(super) enum ParameterKind {
    /// `&self` or `&mut self`.
    Receiver {
        is_mutable: bool,
    },
    Typed(Box<Type>),
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> Result<Arguments> {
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
}

impl Parse for Item {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let (name, kind) = match input.parse::<Option<Token![static]>>()? {
            Some(_) => {
                let (is_mutable, name) =
                    (input.parse::<Option<Token![mut]>>()?.is_some(), input.parse()?);
                input.parse::<Token![:]>()?;
                (name, ItemKind::Static { is_mutable, ty: input.parse()? })
            }
            None => parse_function(input)?,
        };
        input.parse::<TokenStream>()?;
        Ok(Self { attributes, visibility, name, kind })
    }
}

impl Item {
    /// Whether it has an attribute of this name, inside `unsafe(…)` or not.
    pub(super) fn has_attribute(&self, name: &str) -> bool {
        self.attributes
            .iter()
            .any(|each| matches!(&words(each)[..], [TokenTree::Ident(word)] if word == name))
    }

    /// The symbols that `no_mangle` and `export_name` give it.
    pub(super) fn symbols(&self) -> impl Iterator<Item = LitStr> {
        self.attributes.iter().filter_map(|attribute| match &words(attribute)[..] {
            [TokenTree::Ident(word)] if word == "no_mangle" => {
                Some(LitStr::new(self.name.to_string().trim_start_matches("r#"), self.name.span()))
            }
            [TokenTree::Ident(word), _, symbol] if word == "export_name" => {
                syn::parse2(symbol.clone().into()).ok()
            }
            _ => None,
        })
    }
}

/// The tokens of an attribute, without any `unsafe(…)` around them.
fn words(attribute: &Attribute) -> Vec<TokenTree> {
    match attribute.meta.require_list() {
        Ok(list) if list.path.is_ident("unsafe") => list.tokens.clone().into_iter().collect(),
        _ => attribute.meta.to_token_stream().into_iter().collect(),
    }
}

fn parse_function(input: ParseStream<'_>) -> Result<(Ident, ItemKind)> {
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

    let parameters = list.parse_terminated(Parameter::parse, Token![,])?.into_iter().collect();
    Ok((
        name,
        ItemKind::Function(Head { abi, generics, parameters, parentheses, result: input.parse()? }),
    ))
}

impl Parse for Parameter {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut conditions = input.call(Attribute::parse_outer)?;
        conditions.retain(is_condition);
        let ahead = input.fork();
        let is_reference = ahead.parse::<Option<Token![&]>>()?.is_some();
        ahead.parse::<Option<Lifetime>>()?;
        let is_mutable = ahead.parse::<Option<Token![mut]>>()?.is_some();
        if let Some(own) = ahead.parse::<Option<Token![self]>>()?.filter(|_| !ahead.peek(Token![:]))
        {
            input.advance_to(&ahead);
            let by_value = || ParameterKind::Typed(syn::parse_quote_spanned!(own.span=> Self));
            let kind =
                if is_reference { ParameterKind::Receiver { is_mutable } } else { by_value() };
            return Ok(Self { conditions, span: own.span, kind });
        }
        skip_pattern(input)?;
        let ty: Type = input.parse()?;
        Ok(Self { conditions, span: ty.span(), kind: ParameterKind::Typed(Box::new(ty)) })
    }
}

/// Whether it is a `cfg`, or a `cfg_attr` that may become one.
fn is_condition(attribute: &Attribute) -> bool {
    let has_cfg = |list: &syn::MetaList| list.tokens.to_string().contains("cfg");
    attribute.path().is_ident("cfg")
        || (attribute.path().is_ident("cfg_attr")
            && attribute.meta.require_list().is_ok_and(has_cfg))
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
