//! `include_defs!`.

use attrgen_core::{Options, rust};
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Result, Token};

use crate::report::Reported;
use crate::{compile, options, report};

pub(crate) fn expand(input: TokenStream) -> Result<TokenStream> {
    let (path, options) = arguments.parse2(input)?;
    let diagnosed = compile::file(path.value().as_ref(), options)
        .map_err(|error| report::failure(&error, path.span()))?;
    let Reported { mut tokens, first_error } =
        report::diagnostics(&diagnosed, &|_| None, path.span());
    tokens.extend(match &diagnosed.findings.checked {
        Ok(checked) => rust::tokens(checked),
        Err(model) => attrgen_functions::rust::stub::enums(&model.functions, &first_error),
    });
    Ok(tokens)
}

fn arguments(input: ParseStream<'_>) -> Result<(LitStr, Options)> {
    let path = input.parse()?;
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    Ok((path, options::parse(Options::default(), input)?))
}
