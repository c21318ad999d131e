//! `#[derive(Runtime)]`: writes the enum out as a `runtime` block, for the same grammar as a file.

use attrgen_functions::rust::{DerivedEnum, implementation, stub};
use attrgen_tablegen::source;
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::{Attribute, Data, DeriveInput, Error, Fields, MetaList, Result, Variant};

use crate::report::{Place, Reported};
use crate::tokens::Text;
use crate::{compile, options, report};

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let Data::Enum(data) = &input.data else {
        return Err(Error::new(
            name.span(),
            "`Runtime` is derived for an enum, with a variant for each function",
        ));
    };
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "a runtime cannot be generic"));
    }
    let options = options::from_attributes(&input.attrs)?;
    let mut text = Text::default();
    for attribute in named(&input.attrs, "defs") {
        text.push_tokens(attribute.meta.require_list()?.tokens.clone());
    }
    text.push("\nruntime ", name.span());
    text.push_tokens(name.to_token_stream());
    text.push("{", data.brace_token.span.open());
    let errors = data.variants.iter().filter_map(|variant| function(variant, &mut text).err());
    if let Some(errors) = errors.reduce(|mut all, error| {
        all.combine(error);
        all
    }) {
        return Err(errors);
    }
    for attribute in named(&input.attrs, "variables") {
        statements(attribute.meta.require_list()?, &mut text);
    }
    text.push("\n}", data.brace_token.span.close());
    let mut positions = 0..;
    let rows = |variant: &Variant| {
        named(&variant.attrs, "function").zip(&mut positions).map(|(_, at)| at).collect()
    };
    let derived = DerivedEnum {
        rows: data.variants.iter().map(rows).collect(),
        visibility: input.vis.to_token_stream(),
        name: name.clone(),
        variants: data.variants.iter().map(|variant| variant.ident.clone()).collect(),
    };
    let diagnosed = compile::text(text.as_str(), options)
        .map_err(|error| report::failure(&error, name.span()))?;
    let locate = |span: source::Span| {
        let tokens = text.spans(span.range()).filter(|_| span.file == diagnosed.root)?;
        Some(Place { tokens, is_exact: true })
    };
    let Reported { mut tokens, first_error } =
        report::diagnostics(&diagnosed, &locate, name.span());
    tokens.extend(match &diagnosed.findings.checked {
        Ok(checked) => implementation(checked.functions(), &derived).ok_or_else(|| {
            let message = "each `#[function(…)]` must hold exactly one `fn`, and the rows of one \
                           name or symbol must stand on one variant and no other";
            Error::new(name.span(), message)
        })?,
        Err(model) => stub::implementation(&model.functions, &derived, &first_error),
    });
    Ok(tokens)
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

fn function(variant: &Variant, text: &mut Text) -> Result<()> {
    if !matches!(variant.fields, Fields::Unit) {
        return Err(Error::new_spanned(&variant.fields, "a function's variant has no fields"));
    }
    if let Some((equals, _)) = &variant.discriminant {
        return Err(Error::new_spanned(
            equals,
            "a function's number is its position, and cannot be set",
        ));
    }
    if named(&variant.attrs, "function").next().is_none() {
        let message = "this variant lacks `#[function(fn NAME(…) …)]`";
        return Err(Error::new(variant.ident.span(), message));
    }
    for row in named(&variant.attrs, "function") {
        for attribute in named(&variant.attrs, "attrgen") {
            for lint in attribute.parse_args_with(allowed)? {
                text.push(
                    &format!("\n// attrgen: allow({})", lint.value().escape_default()),
                    lint.span(),
                );
            }
        }
        statements(row.meta.require_list()?, text);
    }
    Ok(())
}

/// The last of them may lack its semicolon.
fn statements(list: &MetaList, text: &mut Text) {
    text.push("\n", list.delimiter.span().open());
    text.push_tokens(list.tokens.clone());
    if !text.as_str().trim_end().ends_with(';') {
        text.push(";", list.delimiter.span().close());
    }
}

fn allowed(input: ParseStream<'_>) -> Result<Vec<syn::LitStr>> {
    let option: Ident = input.parse()?;
    if option != "allow" {
        return Err(Error::new(option.span(), "a variant takes only the option `allow`"));
    }
    options::strings(input)
}
