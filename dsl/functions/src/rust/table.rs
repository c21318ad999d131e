//! Packs the functions or the variables of a runtime, and writes the table as an expression.

use attrgen_runtime_function::__compiler::{Case, Cases, Item, Packed, Packer, Policy};
use attrgen_runtime_function::Attributes;
use attrgen_rust::names;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::descriptions::description;
use super::literals;
use crate::check::Resolved;
use crate::model::conditions::combinations;
use crate::model::{Member, OwnAttribute, Tables, variants};

/// What stands behind a generated enum.
pub(super) struct Table {
    /// An expression of the runtime's type `Table`.
    value: TokenStream,
    /// The `Description` of each type that `#[implements]` may be asked about.
    types: Vec<TokenStream>,
}

impl Table {
    pub(super) fn new(tables: &Tables, members: &[Member<'_>], resolved: &[Resolved]) -> Self {
        let keys: Vec<String> = tables.own.iter().flat_map(OwnAttribute::keys).collect();
        let variants = variants(members);
        let mut packer = Packer::new(variants.len(), &keys);
        for positions in &variants {
            let rows: Vec<_> = positions.iter().map(|&at| (members[at], &resolved[at])).collect();
            packer.add(&cases(tables, &rows));
        }
        let conflicts: Vec<_> =
            tables.conflicts.all().iter().map(|conflict| conflict.sides.clone()).collect();
        let packed = packer.finish(&conflicts);
        Self {
            value: expression(tables, &packed),
            types: packed.types.iter().map(description).collect(),
        }
    }

    /// A table that is only a `compile_error!`.
    pub(super) fn failed(failure: &TokenStream) -> Self {
        Self { value: failure.clone(), types: Vec::new() }
    }

    /// The constant `TABLE` of the trait `Runtime` or `Variable`.
    pub(super) fn constant(&self) -> TokenStream {
        let (private, value) = (quote!(::attrgen_runtime::function::__private), &self.value);
        quote! {
            const TABLE: &'static #private::Table = {
                static TABLE: #private::Table = #value;
                &TABLE
            };
        }
    }

    /// The hidden methods of an enum that implements the trait `Runtime` or `Variable`.
    pub(super) fn methods(&self, of_trait: &TokenStream, index: &TokenStream) -> TokenStream {
        let (private, types) = (quote!(::attrgen_runtime::function::__private), &self.types);
        quote! {
            #[doc(hidden)]
            #[inline]
            #[allow(unreachable_code)]
            const fn __variant(self) -> #private::Variant {
                <Self as #of_trait>::TABLE.variant(#index)
            }

            #[doc(hidden)]
            #[track_caller]
            pub const fn __check(self, allowed: #private::Allowed) -> #private::Check {
                #[allow(long_running_const_eval)]
                static TYPES: &[#private::Description] = &[#(#types),*];
                #private::Check::new(self.__variant(), TYPES, allowed)
            }
        }
    }
}

/// The rows of one variant, in each case that they tell apart.
fn cases<'a>(tables: &Tables, rows: &[(Member<'a>, &'a Resolved)]) -> Cases<'a> {
    let mentioned = rows.iter().fold(0, |all, row| all | row.1.mentioned);
    let (tests, profiles) = (mentioned & tables.tests.mask(), mentioned & !tables.tests.mask());
    let own_tests =
        || tables.tests.list.iter().enumerate().filter(|(_, test)| test.bit & tests != 0);
    let outcome = |holding: u64| {
        let own_bits =
            own_tests().enumerate().map(|(at, (_, test))| u64::from(test.bit & holding != 0) << at);
        let present =
            |on: u64| rows.iter().find_map(|row| Some(case(row.0, row.1.under(holding | on)?)));
        (own_bits.sum(), combinations(profiles).map(present).collect())
    };
    Cases {
        symbol: &rows[0].0.row().symbol.value,
        tests: own_tests().map(|(position, test)| (position, test.fact)).collect(),
        profiles: (0..tables.profiles.len())
            .filter(|position| profiles >> position & 1 != 0)
            .collect(),
        outcomes: tables.tests.outcomes_of(tests).into_iter().map(outcome).collect(),
    }
}

fn case<'a>(member: Member<'a>, slots: &'a [Attributes]) -> Case<'a> {
    let symbol = &member.row().symbol.value;
    match member {
        Member::Function(it) => {
            let (item, names) = (Item::Function(&it.signature), &it.parameter_names);
            Case { symbol, item, names, slots, policy: it.policy, is_extern: it.is_extern }
        }
        Member::Variable(it) => {
            let item = Item::Variable(&it.ty.value);
            Case { symbol, item, names: &[], slots, policy: Policy::default(), is_extern: false }
        }
    }
}

fn expression(tables: &Tables, packed: &Packed) -> TokenStream {
    let private = quote!(::attrgen_runtime::function::__private);
    let profiles = tables.profiles.iter().map(|profile| &profile.name.value);
    let here = tables.tests.list.iter().map(|test| {
        let (key, value) = (names::token(test.key), &test.value);
        quote!(::core::cfg!(#key = #value))
    });
    // rustc may not know each value.
    let here = match tables.tests.list.is_empty() {
        true => quote!(&[]),
        false => quote!({ #[allow(unexpected_cfgs)] const HERE: &[bool] = &[#(#here),*]; HERE }),
    };
    let (count, conflicts) =
        (Literal::usize_unsuffixed(packed.count), Literal::u32_unsuffixed(packed.conflicts));
    let (strings, symbols) = (&packed.strings, literals::spaced(&packed.symbols));
    let [entries, buckets, words] =
        [&packed.entries, &packed.buckets, &packed.words].map(|each| literals::bytes(each));
    quote! {
        #private::Table::new(#private::Parts {
            count: #count,
            profiles: &[#(#profiles),*],
            here: #here,
            conflicts: #conflicts,
            strings: &[#(#strings),*],
            symbols: #symbols,
            entries: #entries,
            buckets: #buckets,
            words: #words,
        })
    }
}
