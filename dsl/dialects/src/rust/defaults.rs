//! The default of an optional parameter, and the test for it.

use proc_macro2::TokenStream;
use quote::quote;

use super::{hooks, types};
use crate::model::{Definition, Dialects, Parameter, Value, ValueType};

/// A parameter's default. It must have one.
pub(super) fn default(
    model: &Dialects,
    definition: &Definition,
    parameter: &Parameter,
) -> TokenStream {
    match parameter.default.as_ref().unwrap_or(&Value::Absent) {
        Value::Hook => {
            let hook = hooks::path(definition, &parameter.hook("default"));
            quote!(#hook())
        }
        value => types::value(model, &parameter.ty, value),
    }
}

/// A test that the parameter at `place` differs from its default. If `present` is false, the test
/// is that it equals the default.
pub(super) fn presence(
    model: &Dialects,
    definition: &Definition,
    parameter: &Parameter,
    place: TokenStream,
    present: bool,
) -> TokenStream {
    let negated = |test: TokenStream, negate: bool| if negate { quote!(!#test) } else { test };
    match (&parameter.ty, &parameter.default) {
        (ValueType::List(_), Some(Value::Absent)) => negated(quote!(#place.is_empty()), present),
        (_, Some(Value::Absent)) if present => quote!(#place.is_some()),
        (_, Some(Value::Absent)) => quote!(#place.is_none()),
        (ValueType::Bool, Some(Value::Bool(default))) => negated(place, *default == present),
        (ty, default) => {
            let operator = if present { quote!(!=) } else { quote!(==) };
            match default {
                Some(Value::String(text)) if *ty == ValueType::String => {
                    quote!(#place.as_str() #operator ::core::option::Option::Some(#text))
                }
                Some(Value::Enum(..) | Value::Rust(_)) => {
                    // A struct literal cannot stand bare in the condition of an `if`.
                    let default = self::default(model, definition, parameter);
                    let is_plain =
                        !default.to_string().contains(['{', '|', '&', '^', '<', '>', '=']);
                    if is_plain {
                        quote!(#place #operator #default)
                    } else {
                        quote!(#place #operator (#default))
                    }
                }
                _ => {
                    let default = self::default(model, definition, parameter);
                    quote!(#place #operator #default)
                }
            }
        }
    }
}
