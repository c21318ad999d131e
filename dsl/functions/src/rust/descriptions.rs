//! What Rust has for each type of a table, and how `#[implements]` is told of it.

use attrgen_runtime_function::{LlvmType, Signature, Type};
use attrgen_rust::declaration::lexed;
use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

/// The Rust type of a field, if Rust has one. It has no `long double` and no stable `f16`, and lets
/// no `align` stand on or inside what is packed.
pub(super) fn field_type(ty: &Type) -> Option<String> {
    let is_aligned = |ty: &Type| matches!(ty, Type::Aggregate(inner) if inner.align().is_some());
    Some(match ty {
        Type::CLongDouble | Type::F16 | Type::Llvm(_) | Type::Deferred(_) => return None,
        Type::Void => "()".to_owned(),
        Type::Ptr => "*mut ::core::ffi::c_void".to_owned(),
        Type::CChar | Type::CInt | Type::CUint | Type::CLong | Type::CUlong => {
            format!("::core::ffi::{ty}")
        }
        Type::Array(element, length) => format!("[{}; {length}]", field_type(element)?),
        Type::Complex(part) => format!("[{}; 2]", field_type(part)?),
        Type::Callback(signature) => {
            format!("::core::option::Option<{}>", function_pointer(signature)?)
        }
        Type::Aggregate(inner) if inner.is_packed() && ty.holds(&is_aligned) => return None,
        Type::Aggregate(inner) => {
            inner.fields().iter().try_for_each(|(_, ty)| field_type(ty).map(drop))?;
            names::type_name(inner.name())
        }
        _ => ty.to_string(),
    })
}

/// As `field_type`, for a parameter or a result. A complex number does not travel as an array
/// would.
fn value_type(ty: &Type) -> Option<String> {
    field_type(ty).filter(|_| !matches!(ty, Type::Complex(_)))
}

fn function_pointer(signature: &Signature) -> Option<String> {
    let mut parameters: Vec<String> =
        signature.parameters.iter().map(value_type).collect::<Option<_>>()?;
    parameters.extend(signature.is_variadic.then(|| "...".to_owned()));
    let result = if signature.result == Type::Void {
        String::new()
    } else {
        format!(" -> {}", value_type(&signature.result)?)
    };
    Some(format!("unsafe extern \"C\" fn({}){result}", parameters.join(", ")))
}

/// An expression for the `Description` of a parameter, a result or a variable.
pub(super) fn description(ty: &Type) -> TokenStream {
    let (made, name) =
        (quote!(::attrgen_runtime::function::__private::Description), ty.to_string());
    match (ty, value_type(ty)) {
        (Type::Callback(signature), _) if signature.is_variadic => {
            quote!(#made::callback(#name, ::core::option::Option::None))
        }
        (Type::Callback(signature), _) => {
            let types = signature.types().map(|(_, ty)| description(ty));
            quote!(#made::callback(#name, ::core::option::Option::Some(const { &[#(#types),*] })))
        }
        (Type::Llvm(LlvmType::Integer(bits @ (1 | 8 | 16 | 32 | 64 | 128))), _) => {
            let as_wide = names::token(&format!("u{}", bits.max(&8)));
            quote!(#made::signless::<#as_wide>(#name))
        }
        (_, Some(rust)) => {
            let rust = lexed(&rust);
            quote!(#made::of::<#rust>(#name))
        }
        (_, None) => quote!(#made::foreign(#name)),
    }
}

/// As `description`, for a field that has a Rust type.
pub(super) fn field_description(ty: &Type) -> TokenStream {
    let made = quote!(::attrgen_runtime::function::__private::Description);
    let array = |element: &Type, length: u64| {
        let (element, length, name) = (
            field_description(element),
            proc_macro2::Literal::u64_unsuffixed(length),
            ty.to_string(),
        );
        quote!(#made::array(const { &#element }, #length).named(#name))
    };
    match ty {
        Type::Array(element, length) => array(element, *length),
        Type::Complex(part) => array(part, 2),
        _ => description(ty),
    }
}
