//! Spells the model's types, values and conditions in Rust.

use attrgen_rust::names::token;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::enums;
use super::snippets::{hooks_trait, none, number, path, result, rt, some, written};
use crate::model::{
    Definition, Dialects, Interface, Kind, Method, Origin, Parameter, Value, ValueType,
};

pub(super) fn handle(kind: Kind) -> TokenStream {
    let rt = rt();
    match kind {
        Kind::Attribute => quote!(#rt::Attribute),
        Kind::Type => quote!(#rt::Type),
    }
}

pub(super) fn trait_path(interface: &Interface) -> TokenStream {
    let (rt, name) = (rt(), token(&interface.item.rust));
    match &interface.origin {
        Origin::Generated => name.into_token_stream(),
        Origin::Runtime => quote!(#rt::builtin::#name),
        Origin::Mapped(path) => written(path),
    }
}

/// The type of a field.
pub(super) fn owned(model: &Dialects, ty: &ValueType) -> TokenStream {
    let rt = rt();
    match ty {
        ValueType::Bool => quote!(bool),
        ValueType::Integer(integer) => token(integer.name()).into_token_stream(),
        ValueType::WideInteger => quote!(#rt::Integer),
        ValueType::Float => quote!(#rt::Float),
        ValueType::String => quote!(#rt::Text),
        ValueType::Any(kind) => handle(*kind),
        ValueType::Builtin(builtin) => {
            let name = token(builtin.name());
            quote!(#rt::builtin::#name)
        }
        ValueType::AffineMap => quote!(#rt::builtin::AffineMap),
        ValueType::Implementing(id) => {
            let path = trait_path(&model[*id]);
            match model[*id].kind {
                Kind::Attribute => quote!(#rt::AttrOf<dyn #path>),
                Kind::Type => quote!(#rt::TypeOf<dyn #path>),
            }
        }
        ValueType::Definition(id) => {
            let (pointer, name) = (pointer(&model[*id]), path(&model[*id].item));
            quote!(#pointer<#name>)
        }
        ValueType::Enum(id) => path(&model[*id].item),
        ValueType::List(inner) => {
            let inner = list_item(model, inner);
            quote!(#rt::private::Vec<#inner>)
        }
        ValueType::Optional(inner) | ValueType::Nullable(inner) => {
            let inner = owned(model, inner);
            quote!(::core::option::Option<#inner>)
        }
        ValueType::Pair(pair) => {
            let (first, second) = (owned(model, &pair[0]), owned(model, &pair[1]));
            quote!((#first, #second))
        }
        ValueType::Chosen(id, name) => {
            let owner = &model[*id].item.rust;
            let (owner, hooks, name) = (token(owner), hooks_trait(owner), token(name));
            quote!(<#owner as #hooks>::#name)
        }
        ValueType::Fallible(inner) => result(owned(model, inner)),
        ValueType::Rust(text) => written(text),
        ValueType::Opaque => quote!(#rt::OpaqueValue),
        ValueType::OpaqueBody => quote!(#rt::OpaqueBody),
        ValueType::Outcome => result(quote!(())),
    }
}

/// The smart pointer, `Arc` or `Shared`, in which a field holds a definition.
pub(super) fn pointer(definition: &Definition) -> TokenStream {
    let rt = rt();
    if definition.is_unbounded { quote!(#rt::Shared) } else { quote!(#rt::private::Arc) }
}

fn list_item(model: &Dialects, ty: &ValueType) -> TokenStream {
    match ty {
        ValueType::Definition(id) if model[*id].is_unbounded => owned(model, ty),
        _ => element(model, ty),
    }
}

/// The type behind a reference, where a definition needs no pointer.
pub(super) fn element(model: &Dialects, ty: &ValueType) -> TokenStream {
    match ty {
        ValueType::Definition(id) => path(&model[*id].item),
        _ => owned(model, ty),
    }
}

pub(super) fn is_copy(ty: &ValueType) -> bool {
    matches!(ty.present(), ValueType::Bool | ValueType::Integer(_) | ValueType::Enum(_))
}

/// The type of an argument that is only read.
pub(super) fn borrowed(model: &Dialects, ty: &ValueType) -> TokenStream {
    match ty {
        _ if is_copy(ty) => owned(model, ty),
        ValueType::List(inner) => {
            let inner = list_item(model, inner);
            quote!(&[#inner])
        }
        _ => {
            let ty = element(model, ty);
            quote!(&#ty)
        }
    }
}

/// A method's parameters, result and bounds.
pub(super) fn signature(model: &Dialects, method: &Method) -> TokenStream {
    let receiver = (!method.is_static).then(|| quote!(&self)).into_iter();
    let declared = method.arguments.iter().map(|(name, ty)| {
        let (name, ty) = (token(name), borrowed(model, ty));
        quote!(#name: #ty)
    });
    let all = receiver.chain(declared);
    let result = method.result.as_ref().map(|ty| {
        let ty = if method.lends { borrowed(model, ty) } else { owned(model, ty) };
        quote!(-> #ty)
    });
    let bound = method.is_static.then(|| quote!(where Self: ::core::marker::Sized));
    quote!((#(#all),*) #result #bound)
}

/// Passes a place as an argument of the type that `borrowed` gives.
pub(super) fn borrow(ty: &ValueType, place: TokenStream) -> TokenStream {
    if is_copy(ty) { place } else { quote!(&#place) }
}

/// A place that holds some attribute or type, as an `Attribute` or a `Type`.
pub(super) fn to_handle(ty: &ValueType, kind: Kind, place: TokenStream) -> TokenStream {
    let handle = handle(kind);
    match ty {
        ValueType::Any(_) => quote!(#place.clone()),
        // An interface may have a method `clone` too.
        ValueType::Definition(_) => quote!(#handle::from(::core::clone::Clone::clone(&*#place))),
        // Some builtins are `Copy`, and clippy objects to `.clone()` on those.
        _ => quote!(#handle::from(::core::clone::Clone::clone(&#place))),
    }
}

/// A parameter's field, after the dot.
pub(super) fn field(parameter: &Parameter) -> TokenStream {
    match parameter.item.rust.parse::<u32>() {
        Ok(index) => number(index).into_token_stream(),
        Err(_) => token(&parameter.item.rust).into_token_stream(),
    }
}

/// A parameter's name as a variable. It is changed if generated code has a variable of that name.
pub(super) fn variable(parameter: &Parameter) -> TokenStream {
    let name = &parameter.item.rust;
    let is_taken = ["parser", "printer", "struct_keys", "struct_key", "value_start"]
        .contains(&name.as_str())
        || name.strip_prefix("text_").is_some_and(|rest| rest.parse::<u32>().is_ok());
    if is_taken {
        token(&format!("{name}_")).into_token_stream()
    } else if name.parse::<u32>().is_ok() {
        token(&format!("field_{name}")).into_token_stream()
    } else {
        field(parameter)
    }
}

/// `field: variable`, or just `field` if both have the same name.
pub(super) fn field_from_variable(parameter: &Parameter) -> TokenStream {
    let (field, variable) = (field(parameter), variable(parameter));
    if field.to_string() == variable.to_string() { field } else { quote!(#field: #variable) }
}

/// An expression of the type `ty`. The caller deals with `Value::Hook`.
pub(super) fn value(model: &Dialects, ty: &ValueType, value: &Value) -> TokenStream {
    let rt = rt();
    match (ty, value) {
        (_, Value::Rust(text)) => written(text),
        (ValueType::List(_), _) => quote!(#rt::private::Vec::new()),
        (ValueType::Fallible(_), _) => {
            quote!(::core::result::Result::Err(#rt::Error::new("this method is not implemented")))
        }
        (_, Value::Absent | Value::Hook) => none(),
        (ValueType::Optional(inner) | ValueType::Nullable(inner), _) => {
            some(self::value(model, inner, value))
        }
        (ValueType::Builtin(..), Value::Bool(value)) => quote!(#rt::builtin::BoolAttr::new(#value)),
        (_, Value::Bool(value)) => quote!(#value),
        (_, Value::Integer(value)) => Literal::i128_unsuffixed(*value).into_token_stream(),
        (_, Value::Float(value)) => quote!(#rt::Float::from(#value)),
        (ValueType::Builtin(..), Value::String(text)) => {
            quote!(#rt::builtin::StringAttr::new(#text))
        }
        (_, Value::String(text)) => quote!(#rt::Text::from(#text)),
        (_, Value::Enum(id, bits)) => enums::value(&model[*id], *bits),
        (_, Value::NoneType) => quote!(#rt::Type::NONE),
        // The parser replaces it once it has read the other parameter.
        (_, Value::TypeOf(_)) => quote!(#rt::Type::NONE),
        (_, Value::Builtin(text)) => {
            let ty = owned(model, ty);
            quote!(#rt::Context::new().parse::<#ty>(#text).expect("attrgen wrote this text"))
        }
        (_, Value::Definition(id, values)) => {
            let definition = &model[*id];
            let name = path(&definition.item);
            let fields = definition.parameters.iter().zip(values).map(|(parameter, each)| {
                let (field, each) = (field(parameter), self::value(model, &parameter.ty, each));
                quote!(#field: #each)
            });
            let fields = (!values.is_empty()).then(|| quote!({ #(#fields),* }));
            let pointer = pointer(definition);
            quote!(#pointer::new(#name #fields))
        }
    }
}
