//! An enum for each runtime, over a packed table.

mod aggregates;
mod enumeration;
mod literals;
mod own;
mod pack;
pub mod stub;
mod variables;

use attrgen_rust::docs::docs;
use attrgen_rust::names;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

pub use self::aggregates::types;
use self::enumeration::{Enumeration, documented};
use crate::check::{CheckedTables, Resolved};
use crate::model::function::{Function, Runtime, Tables, variants};

/// Above this, an enum that attrgen declares is listed by number, which keeps rustc's time linear.
const MOST_NAMED_VARIANTS: usize = 1024;

pub fn generate(checked: &CheckedTables) -> TokenStream {
    let mut tokens = types(checked.tables(), "pub");
    for (declaration, items) in parts(checked) {
        tokens.extend([enumeration::lexed(&declaration), items]);
    }
    tokens
}

/// For each runtime, the text of its enum and the tokens of the rest.
pub fn parts(checked: &CheckedTables) -> Vec<(String, TokenStream)> {
    let mut parts = Vec::new();
    for (runtime, resolved) in checked.runtimes() {
        let name = names::type_name(&runtime.name.value);
        let summary = format!("The functions of the runtime `{name}`.");
        let is_numbered = firsts(runtime).count() > MOST_NAMED_VARIANTS;
        let declaration = Enumeration {
            name: &name,
            visibility: "pub",
            docs: if runtime.docs.is_empty() { &summary } else { &runtime.docs },
            derives_debug: false,
            repr: is_numbered.then_some("u32"),
            variants: documented(checked.tables(), &runtime.functions),
        };
        let declaration = declaration.text();
        let name = names::token(&name);
        let mut tokens = debug(&name, runtime);
        let count = Literal::usize_unsuffixed(firsts(runtime).count());
        let variants = match is_numbered {
            true => quote!(::attrgen_runtime::function::__numbered_variants!(#count);),
            false => named_variants(&name, &identifiers(runtime)),
        };
        let table = |is_variables| table(checked.tables(), runtime, resolved, is_variables);
        tokens.extend(items(&name, &quote!(pub), checked.tables(), runtime, variants, &table));
        parts.push((declaration, tokens));
    }
    parts
}

/// The first row of each variant.
fn firsts(runtime: &Runtime) -> impl Iterator<Item = &Function> {
    runtime.functions.iter().filter(|function| function.shares.is_none())
}

/// As derived, but without a `match`, which takes rustc quadratic time.
fn debug(name: &Ident, runtime: &Runtime) -> TokenStream {
    let variants: Vec<&str> = firsts(runtime).map(|function| &*function.variant).collect();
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

/// The enum that `#[derive(Runtime)]` stands on.
pub struct DerivedEnum {
    pub visibility: TokenStream,
    pub name: Ident,
    pub variants: Vec<Ident>,
    /// For each variant, the positions of the rows that were written on it.
    pub rows: Vec<Vec<usize>>,
}

/// All but the enum itself, for the last runtime. `None` unless its variants are the enum's.
pub fn implementation(checked: &CheckedTables, derived: &DerivedEnum) -> Option<TokenStream> {
    let DerivedEnum { visibility, name, variants: all, rows } = derived;
    let (runtime, resolved) = checked.runtimes().last()?;
    (variants(&runtime.functions) == *rows).then(|| {
        let table = |is_variables| table(checked.tables(), runtime, resolved, is_variables);
        let all = named_variants(name, all);
        let items = items(name, visibility, checked.tables(), runtime, all, &table);
        TokenStream::from_iter([types(checked.tables(), &visibility.to_string()), items])
    })
}

fn identifiers(runtime: &Runtime) -> Vec<Ident> {
    firsts(runtime).map(|function| names::token(&function.variant)).collect()
}

/// Under the enum's name, since rustc searches all variants for each `Self::`.
fn named_variants(name: &Ident, variants: &[Ident]) -> TokenStream {
    quote! { const ALL: &'static [Self] = &[#(#name::#variants),*]; }
}

/// `table` gives the table of the functions, or with `true` that of the variables.
fn items(
    name: &Ident,
    visibility: &TokenStream,
    tables: &Tables,
    runtime: &Runtime,
    variants: TokenStream,
    table: &dyn Fn(bool) -> TokenStream,
) -> TokenStream {
    let variables = variables::enumeration(tables, runtime, visibility, &|| table(true));
    let table = table(false);
    let module = quote!(::attrgen_runtime::function);
    let profiles = tables.profiles.iter().map(|profile| {
        let constant = names::token(&names::screaming_snake(&profile.name.value));
        let summary = format!("The profile `{}`.", profile.name.value);
        let docs = docs(if profile.docs.is_empty() { &summary } else { &profile.docs });
        let name = &profile.name.value;
        quote! { #docs pub const #constant: #module::Profiles = #module::Profiles::named(&#name); }
    });
    let by_name = (!tables.profiles.is_empty()).then(|| {
        quote! {
            fn profile(name: &str) -> ::core::option::Option<#module::Profiles> {
                <Self as #module::Runtime>::TABLE.profile(name)
            }
        }
    });
    let accessors = tables.own.iter().map(|own| own::accessor(own, runtime));
    let choices = tables.own.iter().map(|own| own::choices(own, runtime, visibility));
    let (index, row) = match runtime.functions.is_empty() {
        true => (quote!(match self {}), quote!(match self {})),
        false => {
            (quote!(self as usize), quote!(<Self as #module::Runtime>::TABLE.row(self as usize)))
        }
    };
    quote! {
        #(#choices)*
        #variables

        #[allow(dead_code, clippy::wrong_self_convention, clippy::should_implement_trait)]
        impl #name {
            #(#profiles)*
            #(#accessors)*

            #[doc(hidden)]
            #[inline]
            pub const fn __row(self) -> #module::__private::Row {
                #row
            }
        }

        impl #module::Runtime for #name {
            #variants
            const TABLE: &'static #module::__private::Table = {
                static TABLE: #module::__private::Table = #table;
                &TABLE
            };

            #[inline]
            fn index(self) -> usize {
                #index
            }

            #by_name
        }
    }
}

fn table(
    tables: &Tables,
    runtime: &Runtime,
    resolved: &[Resolved],
    is_variables: bool,
) -> TokenStream {
    let packed = match is_variables {
        true => pack::pack(tables, &runtime.variables, &resolved[runtime.functions.len()..]),
        false => pack::pack(tables, &runtime.functions, resolved),
    };
    let tests = if packed.has_conditions { &tables.tests.list[..] } else { &[] };
    let profiles = tables.profiles.iter().map(|profile| profile.name.value.clone());
    let profiles = profiles.chain(tests.iter().map(|test| test.word()));
    let conditions = packed.has_conditions.then(|| {
        let here = tests.iter().map(|test| {
            let (key, value) = (names::token(&test.key), &test.value);
            quote!(::core::cfg!(#key = #value))
        });
        let here = tables.profiles.iter().map(|_| quote!(false)).chain(here);
        let count = Literal::usize_unsuffixed(packed.count);
        // rustc may not know each value.
        quote!(.with_conditions(#count, { #[allow(unexpected_cfgs)] const HERE: &[bool] = &[#(#here),*]; HERE }))
    });
    let conflicts = tables.conflicts.iter().map(|conflict| {
        let sides = conflict.sides.iter().map(ToString::to_string);
        quote!([#(#sides),*])
    });
    let (words, symbols) = (&packed.words, literals::spaced(&packed.symbols));
    let [rows, buckets, lists] =
        [&packed.rows, &packed.buckets, &packed.lists].map(|each| literals::bytes(each));
    let is_format_2 = packed.needs_format_2 || packed.has_conditions || is_variables;
    let format = if is_format_2 { quote!(format_2) } else { quote!(format_1) };
    quote! {
        ::attrgen_runtime::function::__private::Table::#format(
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
        #conditions
    }
}
