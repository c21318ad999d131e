//! Reads a struct or an enum and its `#[attr(...)]` into the compiler's plain input.
//!
//! Types, paths and expressions travel as placeholders and are put back afterwards. So they keep
//! their spans, and rustc's own errors about them underline the user's tokens.

use attrgen_dialects::derived::{Case, Container, Field, FieldDefault, Input, Shape, Text};
use attrgen_tablegen::source::{self, FileId, Sources};
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Lit, LitStr, Meta, Result, Token};

const PLACEHOLDER: &str = "__attrgen_tokens_";

#[derive(Default)]
pub(crate) struct Reader {
    pub(crate) errors: Vec<Error>,
    /// A source for each piece of text.
    pub(crate) sources: Sources,
    /// The tokens behind each of those sources. A placeholder ends in an index into this list.
    tokens: Vec<(FileId, TokenStream)>,
}

impl Reader {
    /// The first and the last of the tokens behind a text.
    pub(crate) fn spans(&self, file: FileId) -> Option<(Span, Span)> {
        let (_, tokens) = self.tokens.iter().find(|(each, _)| *each == file)?;
        let mut spans = tokens.clone().into_iter().map(|token| token.span());
        let first = spans.next()?;
        Some((first, spans.last().unwrap_or(first)))
    }

    /// Replaces the placeholders in generated code.
    pub(crate) fn restore(&self, generated: TokenStream) -> TokenStream {
        let restore = |token| match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), self.restore(group.stream())).into_token_stream()
            }
            TokenTree::Ident(ident) => {
                let index = ident
                    .to_string()
                    .strip_prefix(PLACEHOLDER)
                    .and_then(|it| it.parse::<usize>().ok());
                index
                    .and_then(|index| Some(self.tokens.get(index)?.1.clone()))
                    .unwrap_or_else(|| ident.into_token_stream())
            }
            other => other.into_token_stream(),
        };
        generated.into_iter().map(restore).collect()
    }

    fn text(&mut self, text: String, tokens: &dyn ToTokens) -> Text {
        let file = self.sources.add("<string>", text.as_str());
        self.tokens.push((file, tokens.to_token_stream()));
        Text { span: source::Span::new(file, 0..text.len()), value: text }
    }

    fn placeholder(&mut self, tokens: &dyn ToTokens) -> Text {
        self.text(format!("{PLACEHOLDER}{}", self.tokens.len()), tokens)
    }

    fn error(&mut self, tokens: &dyn ToTokens, message: &str) {
        self.errors.push(Error::new_spanned(tokens, message));
    }

    /// Reads `= "text"` into a slot that must be empty.
    fn string(&mut self, meta: &ParseNestedMeta, slot: &mut Option<Text>) -> Result<()> {
        let literal: LitStr = meta.value()?.parse()?;
        match slot.replace(self.text(literal.value(), &literal)) {
            Some(_) => Err(Error::new_spanned(&meta.path, "this is given twice")),
            None => Ok(()),
        }
    }

    /// Calls `read` for each of the `known` keys in each `#[attr(...)]`.
    fn each_key(
        &mut self,
        attributes: &[Attribute],
        known: &[&str],
        read: &mut dyn FnMut(&mut Self, &str, &ParseNestedMeta) -> Result<()>,
    ) {
        for attribute in attributes.iter().filter(|each| each.path().is_ident("attr")) {
            let outcome = attribute.parse_nested_meta(|meta| {
                match known.iter().find(|key| meta.path.is_ident(key)) {
                    Some(key) => read(self, key, &meta),
                    None => Err(meta.error(format!("expected `{}`", known.join("` or `")))),
                }
            });
            self.errors.extend(outcome.err());
        }
    }

    pub(crate) fn read(&mut self, item: &DeriveInput) -> Input {
        let ident = self.text(item.ident.to_string(), &item.ident);
        let (mut name, mut format, mut interfaces) = (None, None, Vec::new());
        let (mut custom_format, mut verify) = (None, None);
        let keys = ["name", "format", "custom_format", "verify", "implements"];
        self.each_key(&item.attrs, &keys, &mut |reader, key, meta| {
            match key {
                "name" => reader.string(meta, &mut name)?,
                "format" => reader.string(meta, &mut format)?,
                "custom_format" => custom_format = Some(meta.path.to_token_stream()),
                "verify" => verify = Some(meta.path.to_token_stream()),
                _ => meta.parse_nested_meta(|inner| {
                    interfaces.push(reader.placeholder(&inner.path));
                    Ok(())
                })?,
            }
            Ok(())
        });
        let is_well_formed = self.errors.is_empty();
        if !item.generics.params.is_empty() {
            self.error(&item.generics, "an attribute or a type cannot be generic");
        }
        if let (Some(_), Some(custom)) = (&format, &custom_format) {
            self.error(custom, "`custom_format` takes the place of `format`, so give only one");
        }
        let mut needs_name = format.is_some() || !interfaces.is_empty();
        let shape = match &item.data {
            Data::Struct(data) => {
                needs_name = true;
                Shape::Fields(
                    data.fields
                        .iter()
                        .enumerate()
                        .map(|(at, field)| self.field(at, field))
                        .collect(),
                )
            }
            Data::Enum(data) => {
                for key in custom_format.iter().chain(&verify) {
                    self.error(key, "an enum has no hooks: make it a field of a struct");
                }
                let mut next = 0;
                Shape::Cases(
                    data.variants.iter().map(|variant| self.case(variant, &mut next)).collect(),
                )
            }
            Data::Union(data) => {
                self.error(&data.union_token, "expected a struct or an enum");
                Shape::Fields(Vec::new())
            }
        };
        if needs_name && name.is_none() && is_well_formed {
            self.error(&item.ident, "expected `#[attr(name = \"dialect.mnemonic\")]` on this");
        }
        let (has_custom_format, has_verifier) = (custom_format.is_some(), verify.is_some());
        Input {
            ident,
            docs: docs(&item.attrs),
            name,
            format,
            has_custom_format,
            has_verifier,
            interfaces,
            shape,
        }
    }

    fn field(&mut self, index: usize, field: &syn::Field) -> Field {
        let (container, element) = container(&field.ty);
        let (mut name, mut is_self_type, ty) = (None, false, &field.ty);
        let mut default = if container == Container::Option {
            FieldDefault::Empty
        } else {
            FieldDefault::Required
        };
        self.each_key(&field.attrs, &["name", "default", "self_type"], &mut |reader, key, meta| {
            let mut expression =
                |tokens: TokenStream| FieldDefault::Expression(reader.placeholder(&tokens).value);
            match key {
                "name" => reader.string(meta, &mut name)?,
                "self_type" => is_self_type = true,
                _ if meta.input.peek(Token![=]) => default = expression(default_value(meta, ty)?),
                _ if container == Container::Plain => {
                    default = expression(quote!(<#ty as ::core::default::Default>::default()));
                }
                _ => default = FieldDefault::Empty,
            }
            Ok(())
        });
        if is_self_type && container == Container::Vec {
            self.error(ty, "a self type is one type, not a list");
        }
        let name = name.unwrap_or_else(|| match &field.ident {
            Some(ident) => self.text(ident.unraw().to_string(), ident),
            None => self.text(format!("_{index}"), ty),
        });
        Field {
            member: field.ident.as_ref().map_or(index.to_string(), ToString::to_string),
            name,
            container,
            element: self.placeholder(element).value,
            element_name: last_segment(element).map(|it| it.ident.to_string()).unwrap_or_default(),
            default,
            is_self_type,
        }
    }

    fn case(&mut self, variant: &syn::Variant, next: &mut i64) -> Case {
        let mut keyword = None;
        self.each_key(&variant.attrs, &["keyword"], &mut |reader, _, meta| {
            reader.string(meta, &mut keyword)
        });
        if !matches!(variant.fields, syn::Fields::Unit) {
            self.error(
                &variant.fields,
                "a case cannot have fields: derive on a struct that holds them",
            );
        }
        let mut value = *next;
        if let Some((_, written)) = &variant.discriminant {
            match integer(written) {
                Some(written) => value = written,
                None => self.error(written, "expected an integer literal of at most 64 bits"),
            }
        }
        *next = value.wrapping_add(1);
        Case { ident: self.text(variant.ident.to_string(), &variant.ident), keyword, value }
    }
}

/// Reads `= expression`, up to a comma. A string converts to the field's type.
fn default_value(meta: &ParseNestedMeta, ty: &syn::Type) -> Result<TokenStream> {
    let input = meta.value()?;
    let mut tokens = Vec::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        tokens.push(input.parse::<TokenTree>()?);
    }
    Ok(match &tokens[..] {
        [] => return Err(input.error("expected an expression")),
        [only] if syn::parse2::<LitStr>(only.to_token_stream()).is_ok() => {
            // Without the block, Clippy objects to comparing with it.
            quote!(({ let value: #ty = ::core::convert::From::from(#only); value }))
        }
        [only] => only.to_token_stream(),
        _ => quote!((#(#tokens)*)),
    })
}

fn integer(expression: &Expr) -> Option<i64> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(literal), .. }) => {
            literal.base10_parse::<u64>().ok().map(u64::cast_signed)
        }
        Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => {
            integer(expr).map(i64::wrapping_neg)
        }
        Expr::Group(group) => integer(&group.expr),
        _ => None,
    }
}

fn last_segment(ty: &syn::Type) -> Option<&syn::PathSegment> {
    match ty {
        syn::Type::Path(path) => path.path.segments.last(),
        syn::Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

/// Whether the type is an `Option` or a `Vec`, and what it holds.
fn container(ty: &syn::Type) -> (Container, &syn::Type) {
    if let Some(segment) = last_segment(ty)
        && let syn::PathArguments::AngleBracketed(generics) = &segment.arguments
        && let Some(syn::GenericArgument::Type(element)) = generics.args.first()
    {
        match segment.ident.to_string().as_str() {
            "Option" => return (Container::Option, element),
            "Vec" => return (Container::Vec, element),
            _ => {}
        }
    }
    (Container::Plain, ty)
}

fn docs(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => {
            syn::parse2::<LitStr>(pair.value.to_token_stream()).ok().map(|text| text.value())
        }
        _ => None,
    };
    attributes.iter().filter_map(line).collect::<Vec<_>>().join("\n").trim().to_owned()
}
