//! `include_defs!`.

use attrgen_core::front::Options;
use attrgen_core::rust;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Result, Token};

use crate::report::Reported;
use crate::{compile, options, report};

pub(crate) fn expand(input: TokenStream) -> Result<TokenStream> {
    let (path, options) = arguments.parse2(input)?;
    let attempt = compile::file(path.value().as_ref(), options)
        .map_err(|error| report::failure(&error, path.span()))?;
    let Reported { mut tokens, first_error } = report::attempt(&attempt, &|_| None, path.span());
    tokens.extend(match &attempt.verdict.checked {
        Ok(checked) => rust::tokens(checked),
        Err(model) => rust::function::stub::enums(&model.functions, &first_error),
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
