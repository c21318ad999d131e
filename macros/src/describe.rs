//! Asks rustc, in `const`, what a type is to a table.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericArgument, Generics, PathArguments, ReturnType, Type, TypeFnPtr};

/// The module of the runtime that expansions call.
pub(crate) fn private() -> TokenStream {
    quote!(::attrgen_runtime::function::__private)
}

/// The item that a type stands in. The constant that describes the type cannot use all of that
/// item's names.
#[derive(Clone, Default)]
pub(crate) struct Scope<'a> {
    /// The lifetimes that a constant cannot name. They become `'static`, which is the same to the
    /// ABI.
    lifetimes: Vec<&'a Ident>,
    /// What stands for `Self`, if a constant cannot name that either.
    own: Option<&'a Ident>,
}

impl<'a> Scope<'a> {
    /// The scope of a constant that stands in an item or beside it.
    pub(crate) fn outside(generics: &'a Generics, own: Option<&'a Ident>) -> Self {
        Self { lifetimes: generics.lifetimes().map(|each| &each.lifetime.ident).collect(), own }
    }

    /// An expression that gives the type's `Description`.
    pub(crate) fn describe(&self, ty: &'a Type) -> TokenStream {
        let private = private();
        match ty {
            Type::Group(inner) => self.describe(&inner.elem),
            Type::Paren(inner) => self.describe(&inner.elem),
            Type::FnPtr(function) => self.callback(function),
            Type::Never(_) => quote!(#private::Description::of::<()>("!")),
            _ => match last_segment(ty) {
                Some((name, Some(inner))) if name == "Option" && is_told_by_spelling(inner) => {
                    let inner = self.describe(inner);
                    quote!(#inner.optional())
                }
                _ => self.probed(ty),
            },
        }
    }

    /// Each way for a function pointer to borrow makes another type, so no `impl` covers them all.
    fn callback(&self, function: &'a TypeFnPtr) -> TokenStream {
        let (made, name) = (private(), spelling(function));
        let Some(abi) = &function.abi else {
            return quote!(#made::Description::unknown::<fn()>(#name));
        };
        let is_c = abi.name.as_ref().is_none_or(|name| matches!(&*name.value(), "C" | "C-unwind"));
        if !is_c || function.variadic.is_some() {
            return quote!(#made::Description::callback(#name, ::core::option::Option::None));
        }
        let mut inner = self.clone();
        inner.lifetimes.extend(
            function.lifetimes.iter().flat_map(|all| &all.lifetimes).filter_map(
                |each| match each {
                    syn::GenericParam::Lifetime(each) => Some(&each.lifetime.ident),
                    _ => None,
                },
            ),
        );
        let result = match &function.output {
            ReturnType::Default => quote!(#made::Description::of::<()>("void")),
            ReturnType::Type(_, ty) => inner.describe(ty),
        };
        let parameters = function.inputs.iter().map(|each| inner.describe(&each.ty));
        quote!(#made::Description::callback(#name, ::core::option::Option::Some(const { &[#result, #(#parameters),*] })))
    }

    fn probed(&self, ty: &Type) -> TokenStream {
        let (private, name, spelt) = (private(), spelling(ty), self.spell(ty));
        let probe = quote!(#private::Probe::<#spelt>);
        // References, pointers and primitives are the commonest types, and cannot be an alias of a
        // function pointer.
        let is_plain = !matches!(ty, Type::Path(_)) || is_primitive(&name);
        let others = match is_file_descriptor(ty) {
            true => {
                quote!(.or(::core::option::Option::Some(#private::Description::file_descriptor())))
            }
            false if is_plain => quote!(),
            false => quote!(.or(#probe::CALLBACK).or(#probe::OPTIONAL_CALLBACK)),
        };
        quote! {
            (match #probe::OWN {
                ::core::option::Option::Some(own) => own,
                ::core::option::Option::None => #private::Description::unknown::<#spelt>(#name) #others,
            })
        }
    }

    /// A type, as a constant can name it.
    pub(crate) fn spell(&self, ty: &Type) -> TokenStream {
        replace(ty.to_token_stream(), &self.lifetimes, self.own)
    }
}

/// A statement that the expressions of [`Scope::describe`] need before them.
pub(crate) fn prelude() -> TokenStream {
    let private = private();
    quote!(#[allow(unused_imports)] use #private::Unknown as _;)
}

/// A type for a message, without the spaces that its tokens get between them.
fn spelling(ty: &dyn ToTokens) -> String {
    let tight = [
        (" :: ", "::"),
        (":: ", "::"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        ("& ", "&"),
        ("* ", "*"),
        (" ,", ","),
        (" ;", ";"),
        ("fn (", "fn("),
    ];
    tight
        .iter()
        .fold(ty.to_token_stream().to_string(), |text, (loose, tight)| text.replace(loose, tight))
}

fn is_primitive(name: &str) -> bool {
    name == "bool"
        || name
            .strip_prefix(['i', 'u', 'f'])
            .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
}

/// The last name in a path, and the first type in its angle brackets.
fn last_segment(ty: &Type) -> Option<(&Ident, Option<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    let PathArguments::AngleBracketed(list) = &last.arguments else {
        return Some((&last.ident, None));
    };
    Some((
        &last.ident,
        list.args
            .iter()
            .find_map(|each| if let GenericArgument::Type(ty) = each { Some(ty) } else { None }),
    ))
}

/// The runtime is `no_std`, so it cannot name these.
fn is_file_descriptor(ty: &Type) -> bool {
    last_segment(ty).is_some_and(|(name, _)| name == "OwnedFd" || name == "BorrowedFd")
}

fn is_told_by_spelling(ty: &Type) -> bool {
    matches!(ty, Type::FnPtr(_)) || is_file_descriptor(ty)
}

fn replace(tokens: TokenStream, lifetimes: &[&Ident], own: Option<&Ident>) -> TokenStream {
    let mut is_lifetime = false;
    let replaced = |token: TokenTree| {
        let was_lifetime = std::mem::replace(
            &mut is_lifetime,
            matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '\''),
        );
        match (token, own) {
            (TokenTree::Ident(name), _) if was_lifetime && lifetimes.contains(&&name) => {
                Ident::new("static", name.span()).into()
            }
            (TokenTree::Ident(name), Some(own)) if name == "Self" => own.clone().into(),
            (TokenTree::Group(group), _) => {
                let mut inner =
                    Group::new(group.delimiter(), replace(group.stream(), lifetimes, own));
                inner.set_span(group.span());
                inner.into()
            }
            (token, _) => token,
        }
    };
    tokens.into_iter().map(replaced).collect()
}
