//! Reads the options that `include_defs!` and the derives share.

use std::path::PathBuf;

use attrgen::Builder;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, LitStr, Result, Token};

/// The folder of the Cargo.toml of the crate that is being compiled.
pub(crate) fn manifest_dir() -> Result<PathBuf> {
    let missing = || {
        Error::new(Span::call_site(), "CARGO_MANIFEST_DIR is not set, and paths count from there")
    };
    std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).ok_or_else(missing)
}

/// The options in every `#[attrgen(…)]`.
pub(crate) fn from_attributes(attributes: &[Attribute]) -> Result<Builder> {
    let mut own = attributes.iter().filter(|attribute| attribute.path().is_ident("attrgen"));
    own.try_fold(Builder::new(), |builder, attribute| {
        attribute.parse_args_with(|input: ParseStream<'_>| parse(builder, input))
    })
}

/// Options with commas between them.
pub(crate) fn parse(mut builder: Builder, input: ParseStream<'_>) -> Result<Builder> {
    while !input.is_empty() {
        builder = option(builder, input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(builder)
}

fn option(builder: Builder, input: ParseStream<'_>) -> Result<Builder> {
    let name: Ident = input.parse()?;
    let add: fn(Builder, String) -> Builder = match name.to_string().as_str() {
        "include" => Builder::include,
        "define" => Builder::define,
        "allow" => Builder::allow,
        "deny" => Builder::deny,
        "dialect" => Builder::dialect,
        "no_hooks" => return Ok(builder.no_hooks()),
        "map_type" => return strings(input)?.iter().try_fold(builder, map_type),
        _ => {
            let known = "`include`, `define`, `allow`, `deny`, `dialect`, `no_hooks` or `map_type`";
            return Err(Error::new(
                name.span(),
                format!("there is no option `{name}`; expected {known}"),
            ));
        }
    };
    Ok(strings(input)?.iter().map(LitStr::value).fold(builder, add))
}

fn map_type(builder: Builder, mapping: &LitStr) -> Result<Builder> {
    match mapping.value().split_once('=') {
        Some((cpp, rust)) => Ok(builder.map_type(cpp.trim(), rust.trim())),
        None => Err(Error::new(mapping.span(), "expected \"CPP=RUST\"")),
    }
}

/// `= "a"` or `= ["a", "b"]`.
pub(crate) fn strings(input: ParseStream<'_>) -> Result<Vec<LitStr>> {
    input.parse::<Token![=]>()?;
    if input.peek(LitStr) {
        return Ok(vec![input.parse()?]);
    }
    let list;
    syn::bracketed!(list in input);
    Ok(Punctuated::<LitStr, Token![,]>::parse_terminated(&list)?.into_iter().collect())
}
