//! Reads the options that `include_defs!` and the derives share.

use std::path::PathBuf;

use attrgen_core::Options;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, LitStr, Result, Token};

/// The options in every `#[attrgen(…)]`.
pub(crate) fn from_attributes(attributes: &[Attribute]) -> Result<Options> {
    let mut own = attributes.iter().filter(|attribute| attribute.path().is_ident("attrgen"));
    own.try_fold(Options::default(), |options, attribute| {
        attribute.parse_args_with(|input: ParseStream<'_>| parse(options, input))
    })
}

/// Options with commas between them.
pub(crate) fn parse(mut options: Options, input: ParseStream<'_>) -> Result<Options> {
    while !input.is_empty() {
        add_option(&mut options, input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(options)
}

fn add_option(options: &mut Options, input: ParseStream<'_>) -> Result<()> {
    let name: Ident = input.parse()?;
    match name.to_string().as_str() {
        "include" => options.include_dirs.extend(values(input)?.into_iter().map(PathBuf::from)),
        "define" => options.defines.extend(values(input)?),
        "allow" => options.lints.allow.extend(values(input)?),
        "deny" => options.lints.deny.extend(values(input)?),
        _ => add_dialect_option(options, &name, input)?,
    }
    Ok(())
}

#[cfg(feature = "dialect")]
fn add_dialect_option(options: &mut Options, name: &Ident, input: ParseStream<'_>) -> Result<()> {
    let options = &mut options.dialects;
    match name.to_string().as_str() {
        "dialect" => options.chosen.extend(values(input)?),
        "no_hooks" => options.no_hooks = true,
        "hooks_for" => options.hooks_for.extend(values(input)?),
        "map_type" => add_pairs(&mut options.type_map, "CPP=RUST", input)?,
        "implements" => add_pairs(&mut options.implements, "NAME=TRAIT", input)?,
        "extern_dialect" => add_pairs(&mut options.extern_dialects, "NAME=MODULE", input)?,
        _ => {
            let known = "`include`, `define`, `allow`, `deny`, `dialect`, `no_hooks`, `hooks_for`, \
                `map_type`, `implements` or `extern_dialect`";
            return Err(unknown(name, known));
        }
    }
    Ok(())
}

#[cfg(not(feature = "dialect"))]
fn add_dialect_option(_: &mut Options, name: &Ident, _: ParseStream<'_>) -> Result<()> {
    Err(unknown(name, "`include`, `define`, `allow` or `deny`, since the feature `dialect` is off"))
}

fn unknown(name: &Ident, known: &str) -> Error {
    Error::new(name.span(), format!("there is no option `{name}`; expected {known}"))
}

fn values(input: ParseStream<'_>) -> Result<Vec<String>> {
    Ok(strings(input)?.iter().map(LitStr::value).collect())
}

#[cfg(feature = "dialect")]
fn add_pairs(pairs: &mut Vec<(String, String)>, form: &str, input: ParseStream<'_>) -> Result<()> {
    for pair in strings(input)? {
        match pair.value().split_once('=') {
            Some((name, rust)) => pairs.push((name.trim().to_owned(), rust.trim().to_owned())),
            None => return Err(Error::new(pair.span(), format!("expected \"{form}\""))),
        }
    }
    Ok(())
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
