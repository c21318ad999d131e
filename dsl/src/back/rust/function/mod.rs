//! An enum for each runtime, over a packed table.

mod literals;
mod own;
mod pack;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::docs::{doc_lines, docs};
use crate::check::function::{Checked, Resolved};
use crate::model::function::{Function, Runtime, Tables};
use crate::names;

pub(crate) fn generate(checked: &Checked) -> TokenStream {
    let mut tokens = TokenStream::new();
    for (runtime, resolved) in checked.runtimes() {
        let name = names::type_name(&runtime.name.value);
        let variant = |function: &Function| (function.variant.clone(), function_docs(function));
        let summary = format!("The functions of the runtime `{name}`.");
        let docs = if runtime.docs.is_empty() { &summary } else { &runtime.docs };
        tokens.extend(enumeration(
            &name,
            &quote!(pub),
            docs,
            "",
            runtime.functions.iter().map(variant),
        ));
        let name = names::token(&name);
        tokens.extend(debug(&name, runtime));
        tokens.extend(implementation(&name, &quote!(pub), &checked.tables, runtime, resolved));
    }
    tokens
}

/// The prototype, and the author's text under it.
fn function_docs(function: &Function) -> String {
    let prototype =
        crate::back::prototype(function, &function.symbol.value).replace(['`', '\n'], " ");
    format!("`{prototype}`\n\n{}", function.docs)
}

/// A fieldless enum from its variants' names and docs.
fn enumeration(
    name: &str,
    visibility: &TokenStream,
    docs: &str,
    more_derives: &str,
    variants: impl Iterator<Item = (String, String)>,
) -> TokenStream {
    let mut scope = codegen::Scope::new();
    let declaration =
        scope.new_enum(name).vis(&visibility.to_string()).doc(&doc_lines(docs).join("\n"));
    for each in "Clone Copy PartialEq Eq PartialOrd Ord Hash"
        .split(' ')
        .chain(more_derives.split_terminator(' '))
    {
        declaration.derive(each);
    }
    // Names and docs are their author's.
    declaration.allow(
        "non_camel_case_types, clippy::enum_variant_names, clippy::upper_case_acronyms, \
         clippy::doc_lazy_continuation, clippy::doc_overindented_list_items",
    );
    for (name, docs) in variants {
        let variant = declaration.new_variant(name);
        doc_lines(&docs)
            .iter()
            .for_each(|line| _ = variant.annotation(format!("/// {line}").trim_end()));
    }
    scope
        .to_string()
        .parse()
        .unwrap_or_else(|error| unreachable!("names and docs are escaped: {error}"))
}

/// As derived, but without a `match`, which takes rustc quadratic time.
fn debug(name: &Ident, runtime: &Runtime) -> TokenStream {
    let variants: Vec<&str> = runtime.functions.iter().map(|function| &*function.variant).collect();
    let variants = literals::spaced(&variants.join(" "));
    quote! {
        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                const NAMES: &str = #variants;
                let index = ::attrgen_runtime::function::Runtime::index(*self);
                f.write_str(NAMES.split(' ').nth(index).unwrap_or_default())
            }
        }
    }
}

/// All but the enum itself, which a derive has already.
pub(crate) fn implementation(
    name: &Ident,
    visibility: &TokenStream,
    tables: &Tables,
    runtime: &Runtime,
    resolved: &[Resolved],
) -> TokenStream {
    let module = quote!(::attrgen_runtime::function);
    let profiles = tables.profiles.iter().enumerate().map(|(bit, profile)| {
        let constant = names::token(&names::screaming_snake(&profile.name.value));
        let summary = format!("The profile `{}`.", profile.name.value);
        let docs = docs(if profile.docs.is_empty() { &summary } else { &profile.docs });
        let bits = Literal::u64_unsuffixed(1 << bit);
        quote! { #docs pub const #constant: #module::Profiles = #module::Profiles::from_bits(#bits); }
    });
    let accessors = tables.own.iter().map(|own| own::accessor(own, runtime));
    let choices = tables.own.iter().map(|own| own::choices(own, runtime, visibility));
    let variants = runtime.functions.iter().map(|function| names::token(&function.variant));
    let (index, row) = match runtime.functions.is_empty() {
        true => (quote!(match self {}), quote!(match self {})),
        false => {
            (quote!(self as usize), quote!(<Self as #module::Runtime>::TABLE.row(self as usize)))
        }
    };
    let table = table(tables, runtime, resolved);
    quote! {
        #(#choices)*

        #[allow(dead_code, clippy::wrong_self_convention, clippy::should_implement_trait)]
        impl #name {
            #(#profiles)*
            #(#accessors)*

            #[doc(hidden)]
            pub const fn __row(self) -> #module::__private::Row {
                #row
            }
        }

        impl #module::Runtime for #name {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const TABLE: &'static #module::__private::Table = {
                static TABLE: #module::__private::Table = #table;
                &TABLE
            };

            #[inline]
            fn index(self) -> usize {
                #index
            }
        }
    }
}

fn table(tables: &Tables, runtime: &Runtime, resolved: &[Resolved]) -> TokenStream {
    let packed = pack::pack(&runtime.functions, resolved);
    let profiles = tables.profiles.iter().map(|profile| &profile.name.value);
    let conflicts = tables.conflicts.iter().map(|conflict| {
        let sides = conflict.sides.iter().map(ToString::to_string);
        quote!([#(#sides),*])
    });
    let (words, symbols) = (&packed.words, literals::spaced(&packed.symbols));
    let [rows, buckets, lists] =
        [&packed.rows, &packed.buckets, &packed.lists].map(|each| literals::bytes(each));
    quote! {
        ::attrgen_runtime::function::__private::Table::format_1(
            ::attrgen_runtime::function::__private::Format1 {
                profiles: &[#(#profiles),*],
                conflicts: &[#(#conflicts),*],
                words: &[#(#words),*],
                symbols: #symbols,
                rows: #rows,
                buckets: #buckets,
                lists: #lists,
            }
        )
    }
}
