//! `#[derive(AbiType)]`. rustc lays the type out, and the expansion only describes the result.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Error, Field, Index, Result, Type};

use crate::describe::{Scope, prelude, private};

const INTEGERS: &[&str] =
    &["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

/// The words in each `#[repr(…)]`, each with what stands in its parentheses.
struct Repr(Vec<(Ident, Option<TokenStream>)>);

impl Repr {
    fn of(input: &DeriveInput) -> Self {
        let own = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
        let mut words: Vec<(Ident, Option<TokenStream>)> = Vec::new();
        for token in
            own.filter_map(|it| it.meta.require_list().ok()).flat_map(|list| list.tokens.clone())
        {
            match (token, words.last_mut()) {
                (TokenTree::Ident(word), _) => words.push((word, None)),
                (TokenTree::Group(group), Some(last)) => last.1 = Some(group.stream()),
                _ => {}
            }
        }
        Self(words)
    }

    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|each| each.0 == word)
    }

    /// The limit that `packed` puts on each field's alignment, and the alignment that `align` gives
    /// the whole.
    fn alignments(&self) -> TokenStream {
        let value = |word: &str| {
            self.0
                .iter()
                .find(|each| each.0 == word)
                .map(|each| each.1.clone().unwrap_or(quote!(1)))
        };
        let packing = value("packed").unwrap_or(quote!(::core::primitive::usize::MAX));
        let align =
            if self.has("align") { quote!(::core::mem::align_of::<Self>()) } else { quote!(1) };
        quote!((#packing, #align))
    }
}

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let (module, private, repr) = (quote!(::attrgen_runtime::function), private(), Repr::of(input));
    let (name, text) = (&input.ident, input.ident.to_string());
    let fields: Vec<&Field> = match &input.data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Union(data) => data.fields.named.iter().collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|variant| &variant.fields).collect(),
    };
    let placed = fields.iter().enumerate().map(|(index, it)| {
        let member = member(index, it);
        field(
            &member.to_string(),
            &quote!(::core::mem::offset_of!(Self, #member)),
            &Scope::default().describe(&it.ty),
        )
    });
    let value = match &input.data {
        Data::Enum(data) => enumeration(&text, data, &repr).ok_or_else(|| {
            Error::new(
                name.span(),
                "an enum needs a `repr` such as `#[repr(u32)]` or `#[repr(C, u8)]`, and no `align`",
            )
        })?,
        _ if repr.has("transparent") => quote!(#private::Description::transparent(&[#(#placed),*])),
        data if repr.has("C") => {
            let (is_union, alignments) = (matches!(data, Data::Union(_)), repr.alignments());
            quote!(#private::Description::aggregate(#text, #is_union, #alignments, const { &[#(#placed),*] }))
        }
        _ => {
            let message =
                "Rust may lay this out as it likes; give it `#[repr(C)]` or `#[repr(transparent)]`";
            return Err(Error::new(name.span(), message));
        }
    };
    let (checks, prelude) = (known_fields(input, &fields), prelude());
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let bounds = bounds.iter().flat_map(|clause| &clause.predicates);
    let held = input.generics.type_params().map(|each| &each.ident);
    let held = held.filter(|parameter| fields.iter().any(|field| holds(&field.ty, parameter)));
    Ok(quote! {
        impl #parameters #module::AbiType for #name #arguments
        where #(#bounds,)* #(#held: #module::AbiType,)*
        {
            const TYPE: &'static str = <Self as #module::AbiType>::__DESCRIPTION.name;
            const __DESCRIPTION: #private::Description = { #prelude #value };
        }
        #checks
    })
}

fn member(index: usize, field: &Field) -> TokenStream {
    field
        .ident
        .as_ref()
        .map_or_else(|| Index::from(index).into_token_stream(), ToTokens::to_token_stream)
}

fn field(name: &str, offset: &TokenStream, description: &TokenStream) -> TokenStream {
    let private = private();
    quote!(#private::Field { name: #name, offset: #offset, ty: #description })
}

/// An enum as the Rust reference lays it out: its tag, or structs and a union of the tag and the
/// fields. `None` without a `repr` that says how.
fn enumeration(name: &str, data: &DataEnum, repr: &Repr) -> Option<TokenStream> {
    let (private, has_fields) =
        (private(), data.variants.iter().any(|variant| !variant.fields.is_empty()));
    let int = quote!(#private::Description::of::<::core::ffi::c_int>("c_int"));
    let tag = match repr.0.iter().find(|word| INTEGERS.iter().any(|each| word.0 == each)) {
        _ if repr.has("align") => return None,
        Some((integer, _)) => {
            quote!(#private::Description::of::<::core::primitive::#integer>(::core::stringify!(#integer)))
        }
        None if repr.has("C") && has_fields => {
            quote!({ #[repr(C)] #[allow(dead_code)] enum Tag { One, Other } #private::Description::c_enum::<Tag>(#int) })
        }
        None => repr.has("C").then(|| quote!(#private::Description::c_enum::<Self>(#int)))?,
    };
    if !has_fields {
        return Some(tag);
    }
    let aggregate = |is_union: bool, fields: Vec<TokenStream>| {
        let fields = if is_union {
            quote!([#(#fields),*])
        } else {
            quote!(#private::Field::placed([#(#fields),*]))
        };
        quote!(#private::Description::aggregate(#name, #is_union, (::core::primitive::usize::MAX, 1), const { &#fields }))
    };
    let (zero, is_tag_apart) = (quote!(0), repr.has("C"));
    let tag = field("the tag", &zero, &tag);
    let variants = data
        .variants
        .iter()
        .filter(|variant| !is_tag_apart || !variant.fields.is_empty())
        .map(|variant| {
            let described = |(index, it): (usize, &Field)| {
                field(
                    &format!("{}.{}", variant.ident, member(index, it)),
                    &zero,
                    &Scope::default().describe(&it.ty),
                )
            };
            let own = variant.fields.iter().enumerate().map(described);
            match &Some(tag.clone())
                .filter(|_| !is_tag_apart)
                .into_iter()
                .chain(own)
                .collect::<Vec<_>>()[..]
            {
                [only] => only.clone(),
                several => {
                    field(&variant.ident.to_string(), &zero, &aggregate(false, several.to_vec()))
                }
            }
        });
    let union = aggregate(true, variants.collect());
    Some(if is_tag_apart {
        aggregate(false, vec![tag, field("the variants", &zero, &union)])
    } else {
        union
    })
}

/// Whether a field's type is this parameter, or an array of it.
fn holds(ty: &Type, parameter: &Ident) -> bool {
    match ty {
        Type::Array(array) => holds(&array.elem, parameter),
        Type::Group(group) => holds(&group.elem, parameter),
        Type::Path(path) => path.path.is_ident(parameter),
        _ => false,
    }
}

/// An error at each field that has a size and no known type. A generic type is judged where it is
/// used.
fn known_fields(input: &DeriveInput, fields: &[&Field]) -> TokenStream {
    if input.generics.params.len() != input.generics.lifetimes().count() {
        return TokenStream::new();
    }
    let (scope, prelude) = (Scope::outside(&input.generics, Some(&input.ident)), prelude());
    let check = |field: &&Field| {
        let found = scope.describe(&field.ty);
        let check = quote_spanned!(field.ty.span()=> found.require_known());
        let name = Ident::new("found", field.ty.span());
        quote!(const _: () = { #prelude let #name = #found; #check };)
    };
    fields.iter().map(check).collect()
}
