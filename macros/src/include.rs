//! `include_defs!`.

use attrgen_core::options::Options;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Result, Token};

use crate::tokens::Text;
use crate::{options, report};

pub(crate) fn expand(input: TokenStream) -> Result<TokenStream> {
    let (path, options) = arguments.parse2(input)?;
    let expansion = attrgen_core::expansion::expand_file(
        &options,
        &options::manifest_dir()?,
        path.value().as_ref(),
    );
    report::finish(expansion, &Text::default(), path.span())
}

fn arguments(input: ParseStream<'_>) -> Result<(LitStr, Options)> {
    let path = input.parse()?;
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    Ok((path, options::parse(Options::default(), input)?))
}
