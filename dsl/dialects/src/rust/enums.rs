//! An integer enum as a Rust enum, and a bit enum as a set of flags.

use attrgen_rust::declaration::{doc, of_enum, of_struct};
use attrgen_rust::docs::docs;
use attrgen_rust::names::token;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::snippets::{none, number, path, result, rt, some, text_or, written};
use crate::model::{Case, Enum};

fn storage(each: &Enum) -> Ident {
    format_ident!("u{}", each.storage_width())
}

fn case_docs(case: &Case) -> String {
    text_or(&case.item.docs, &format!("Written `{}`.", case.keyword)).to_owned()
}

pub(super) fn declaration(each: &Enum) -> TokenStream {
    let docs = doc(text_or(&each.item.docs, &format!("The cases of `{}`.", each.item.name)));
    if each.flags.is_some() {
        return flags(each, &docs);
    }
    let mut declaration = codegen::Enum::new(&each.item.rust);
    declaration
        .vis("pub")
        .doc(docs)
        .derive("Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash")
        .allow("dead_code, non_camel_case_types")
        .allow("clippy::enum_variant_names, clippy::upper_case_acronyms");
    // rustc refuses a `repr` on an enum without variants.
    if !each.cases.is_empty() {
        declaration.repr(storage(each));
    }
    for case in &each.cases {
        let variant = declaration.new_variant(&case.item.rust);
        variant.doc(doc(&case_docs(case))).discriminant(each.bits(case));
    }
    of_enum(declaration)
}

fn flags(each: &Enum, about: &str) -> TokenStream {
    let (name, storage) = (token(&each.item.rust), storage(each));
    let mut declaration = codegen::Struct::new(&each.item.rust);
    declaration
        .vis("pub")
        .doc(about)
        .derive("Clone, Copy, Debug, Default, PartialEq, Eq, Hash")
        .allow("dead_code")
        .field("bits", &storage);
    let declaration = of_struct(declaration);
    let cases = each.cases.iter().map(|case| {
        let (docs, name) = (docs(&case_docs(case)), token(&case.item.rust));
        let bits = written(&format!("{:#x}", each.bits(case)));
        quote!(#docs pub const #name: Self = Self { bits: #bits };)
    });
    quote! {
        #declaration

        #[allow(dead_code, non_upper_case_globals)]
        impl #name {
            #(#cases)*

            /// The flags as an integer.
            pub const fn bits(self) -> #storage { self.bits }

            /// Whether every flag of `other` is set.
            pub const fn contains(self, other: Self) -> bool { self.bits & other.bits == other.bits }

            /// The flags of both, as `|` gives them.
            #[must_use]
            pub const fn union(self, other: Self) -> Self { Self { bits: self.bits | other.bits } }

            /// These flags without those of `other`.
            #[must_use]
            pub const fn without(self, other: Self) -> Self { Self { bits: self.bits & !other.bits } }
        }

        impl ::core::ops::BitOr for #name {
            type Output = Self;
            fn bitor(self, other: Self) -> Self { self.union(other) }
        }

        impl ::core::ops::BitOrAssign for #name {
            fn bitor_assign(&mut self, other: Self) { self.bits |= other.bits; }
        }

        impl ::core::ops::BitAnd for #name {
            type Output = Self;
            fn bitand(self, other: Self) -> Self { Self { bits: self.bits & other.bits } }
        }
    }
}

/// The case with this value, or the flags with these bits.
pub(super) fn value(each: &Enum, bits: u64) -> TokenStream {
    let name = path(&each.item);
    match each.cases.iter().find(|case| each.bits(case) == bits) {
        Some(case) => {
            let case = token(&case.item.rust);
            quote!(#name::#case)
        }
        // The field is private to the module of the flags.
        None if each.item.home.is_some() => {
            let (rt, bits) = (rt(), number(bits));
            quote!(<#name as #rt::Enum>::from_bits(#bits).expect("these are bits of its cases"))
        }
        None => {
            let bits = number(bits);
            quote!(#name { bits: #bits })
        }
    }
}

/// `Enum` and `Parameter`.
pub(super) fn impls(each: &Enum) -> TokenStream {
    let (rt, name, cases) = (rt(), token(&each.item.rust), cases_impl(each));
    let (parse, print) = if each.flags.as_ref().is_some_and(|flags| !flags.quoted) {
        (quote!(parse_enum_keywords), quote!(print_enum_list))
    } else {
        (quote!(parse_enum), quote!(print_enum))
    };
    let parsed = result(quote!(Self));
    quote! {
        #cases

        impl #rt::Parameter for #name {
            fn parse(parser: &mut #rt::Parser<'_>) -> #parsed { parser.#parse() }
            fn print(&self, printer: &mut #rt::Printer) { printer.#print(*self); }
            fn is_next(parser: &#rt::Parser<'_>) -> bool { parser.is_enum_next() }
        }

        impl #rt::Visit for #name {
            fn visit(&mut self, _: &mut #rt::Visitor) {}
        }
    }
}

/// `Enum` alone.
pub(super) fn cases_impl(each: &Enum) -> TokenStream {
    let (rt, name, label) = (rt(), token(&each.item.rust), &each.item.name);
    let cases = each.cases.iter().map(|case| {
        let (keyword, bits) = (&case.keyword, number(each.bits(case)));
        let constructor = if case.is_group { quote!(group) } else { quote!(new) };
        quote!(EnumCase::#constructor(#keyword, #bits))
    });
    let info = match &each.flags {
        None => quote!(integer(#label, &[#(#cases),*])),
        Some(flags) => {
            let (separator, groups) = (&flags.separator, flags.primary_groups);
            quote!(flags(#label, &[#(#cases),*], #separator, #groups))
        }
    };
    let (to_bits, from_bits) = conversions(each);
    quote! {
        impl #rt::Enum for #name {
            const INFO: &'static #rt::private::EnumInfo = {
                use #rt::private::*;
                &EnumInfo::#info
            };
            fn to_bits(self) -> u64 { #to_bits }
            fn from_bits(bits: u64) -> ::core::option::Option<Self> { #from_bits }
        }
    }
}

fn conversions(each: &Enum) -> (TokenStream, TokenStream) {
    let none = none();
    if each.flags.is_some() {
        let all = each.cases.iter().fold(0, |all, case| all | each.bits(case));
        let (mask, storage) = (written(&format!("{all:#x}")), storage(each));
        let (to, flags) = match each.storage_width() {
            64 => (quote!(self.bits), quote!(Self { bits })),
            _ => (quote!(self.bits.into()), quote!(Self { bits: bits as #storage })),
        };
        let from = match all {
            0 => quote!((bits == 0).then_some(#flags)),
            u64::MAX => some(flags),
            _ => quote!((bits & !#mask == 0).then_some(#flags)),
        };
        return (to, from);
    }
    if each.cases.is_empty() {
        return (quote!(match self {}), quote!(_ = bits; #none));
    }
    let arms = each.cases.iter().map(|case| {
        let (bits, name) = (number(each.bits(case)), token(&case.item.rust));
        quote!(#bits => Self::#name)
    });
    (quote!(self as u64), some(quote!(match bits { #(#arms,)* _ => return #none })))
}

pub(super) fn display(each: &Enum) -> TokenStream {
    let (rt, name) = (rt(), token(&each.item.rust));
    quote! {
        impl ::core::fmt::Display for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                <Self as #rt::Enum>::INFO.write(#rt::Enum::to_bits(*self), f)
            }
        }
    }
}
