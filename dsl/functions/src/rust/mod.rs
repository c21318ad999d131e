//! An enum for each runtime, over a packed table.

mod aggregates;
mod descriptions;
mod enumeration;
mod literals;
mod own;
pub mod stub;
mod table;
mod variables;

use attrgen_runtime_function::__compiler::FORMAT;
use attrgen_rust::docs::docs;
use attrgen_rust::names;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

pub use self::aggregates::types;
use self::enumeration::{Enumeration, documented};
use self::table::Table;
use crate::check::{CheckedTables, Resolved};
use crate::model::{Function, Member, Runtime, Tables, variants};

/// Above this, an enum that attrgen declares is listed by number, which keeps rustc's time linear.
const MOST_NAMED_VARIANTS: usize = 1024;

pub fn generate(checked: &CheckedTables) -> TokenStream {
    let mut tokens: TokenStream = types(checked.tables(), "pub").collect();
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
            variants: documented(checked.tables(), runtime.functions.iter().map(Member::Function)),
        };
        let declaration = declaration.text();
        let name = names::token(&name);
        let mut tokens = debug(&name, runtime);
        let count = Literal::usize_unsuffixed(firsts(runtime).count());
        let variants = match is_numbered {
            true => quote!(::attrgen_runtime::function::__numbered_variants!(#count);),
            false => named_variants(&name, &identifiers(runtime)),
        };
        let table = packed(checked.tables(), runtime, resolved);
        tokens.extend(items(&name, &quote!(pub), checked.tables(), runtime, variants, &table));
        parts.push((declaration, tokens));
    }
    parts
}

/// The first row of each variant.
fn firsts(runtime: &Runtime) -> impl Iterator<Item = &Function> {
    runtime.functions.iter().filter(|function| function.shares.is_none())
}

/// Prints what the derive would, but has no `match`, which would take rustc quadratic time.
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
        let table = packed(checked.tables(), runtime, resolved);
        let all = named_variants(name, all);
        let items = items(name, visibility, checked.tables(), runtime, all, &table);
        types(checked.tables(), &visibility.to_string()).chain([items]).collect()
    })
}

fn identifiers(runtime: &Runtime) -> Vec<Ident> {
    firsts(runtime).map(|function| names::token(&function.variant)).collect()
}

/// The variants are named through the enum, since rustc searches all of them for each `Self::`.
fn named_variants(name: &Ident, variants: &[Ident]) -> TokenStream {
    quote! { const ALL: &'static [Self] = &[#(#name::#variants),*]; }
}

/// The two tables are those of the functions and of the variables.
fn items(
    name: &Ident,
    visibility: &TokenStream,
    tables: &Tables,
    runtime: &Runtime,
    variants: TokenStream,
    [table, of_variables]: &[Table; 2],
) -> TokenStream {
    let variables = variables::enumeration(tables, runtime, visibility, of_variables);
    let module = quote!(::attrgen_runtime::function);
    let profiles = tables.profiles.iter().enumerate().map(|(position, profile)| {
 let constant = names::token(&names::screaming_snake(&profile.name.value));
 let summary = format!("The profile `{}`.", profile.name.value);
 let docs = docs(if profile.docs.is_empty() { &summary } else { &profile.docs });
 let position = Literal::usize_unsuffixed(position);
        quote! {
            #docs
            pub const #constant: #module::Profiles = <Self as #module::Runtime>::TABLE.profile_at(#position);
        }
});
    let accessors = own::accessors(&tables.own, runtime);
    let choices = tables.own.iter().map(|own| own::choices(own, runtime, visibility));
    let index =
        if runtime.functions.is_empty() { quote!(match self {}) } else { quote!(self as usize) };
    let (methods, table) = (table.methods(&quote!(#module::Runtime), &index), table.constant());
    let format = Literal::u32_unsuffixed(FORMAT);
    quote! {
        const _: () = #module::__private::require_format(#format);

        #(#choices)*
        #variables

        #[allow(dead_code, clippy::wrong_self_convention, clippy::should_implement_trait)]
        impl #name {
            #(#profiles)*
            #accessors
            #methods
        }

        impl #module::Runtime for #name {
            #variants
            #table

            #[inline]
            fn index(self) -> usize {
                #index
            }
        }
    }
}

/// The tables of the functions and of the variables.
fn packed(tables: &Tables, runtime: &Runtime, resolved: &[Resolved]) -> [Table; 2] {
    let (members, count) =
        (runtime.members().collect::<Vec<Member<'_>>>(), runtime.functions.len());
    [
        Table::new(tables, &members[..count], &resolved[..count]),
        Table::new(tables, &members[count..], &resolved[count..]),
    ]
}
