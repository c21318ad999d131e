//! A `repr(C)` type for each struct and union that Rust can say.

use attrgen_runtime_function::Type;
use attrgen_rust::declaration::{doc, of_struct, of_union};
use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

use crate::model::function::Tables;
use crate::model::types::{Aggregate, holds};

/// The author of the table chose the names and wrote the docs, and may use only some of the types.
const ALLOWED: [&str; 2] = [
    "dead_code, missing_docs, non_camel_case_types, non_snake_case, clippy::upper_case_acronyms",
    "clippy::doc_lazy_continuation, clippy::doc_overindented_list_items",
];

pub fn types(tables: &Tables, visibility: &str) -> TokenStream {
    let sayable = tables.aggregates.iter().filter(|each| !holds(&whole(each), &is_beyond_rust));
    sayable.map(|each| declaration(each, visibility)).collect()
}

fn whole(aggregate: &Aggregate) -> Type {
    Type::Aggregate(aggregate.definition.clone())
}

/// Rust has no `long double`, and lets no `align` stand on or inside what is packed.
fn is_beyond_rust(ty: &Type) -> bool {
    let is_aligned = |ty: &Type| matches!(ty, Type::Aggregate(inner) if inner.align().is_some());
    match ty {
        Type::Aggregate(inner) => inner.is_packed() && holds(ty, &is_aligned),
        _ => *ty == Type::CLongDouble,
    }
}

fn declaration(aggregate: &Aggregate, visibility: &str) -> TokenStream {
    let (definition, name) = (&aggregate.definition, names::type_name(&aggregate.name.value));
    let summary = format!("The {} `{}`.", definition.keyword(), aggregate.name.value);
    let mut declaration = codegen::Struct::new(&name);
    declaration.vis(visibility).allow(ALLOWED[0]).allow(ALLOWED[1]).derive("Clone, Copy");
    declaration.doc(doc(if aggregate.docs.is_empty() { &summary } else { &aggregate.docs }));
    // Nothing says which field of a union holds its value.
    if !holds(&whole(aggregate), &|ty| matches!(ty, Type::Aggregate(inner) if inner.is_union())) {
        declaration.derive("Debug, PartialEq");
    }
    declaration.repr(match definition.align() {
        Some(bytes) => format!("C, align({bytes})"),
        None if definition.is_packed() => "C, packed".to_owned(),
        None => "C".to_owned(),
    });
    for (field, ty) in aggregate.fields() {
        let declared = declaration.new_field(names::field_name(&field.name.value), rust_type(ty));
        declared.vis("pub");
        if !field.docs.is_empty() {
            declared.doc(doc(&field.docs));
        }
    }
    let declaration =
        if definition.is_union() { of_union(declaration) } else { of_struct(declaration) };
    let (name, word) = (names::token(&name), format!("{definition:#}"));
    quote! {
        #declaration

        impl ::attrgen_runtime::function::AbiType for #name {
            const TYPE: &'static str = #word;
        }
    }
}

fn rust_type(ty: &Type) -> String {
    match ty {
        Type::Ptr => "*mut ::core::ffi::c_void".to_owned(),
        Type::CChar | Type::CInt | Type::CUint | Type::CLong | Type::CUlong => {
            format!("::core::ffi::{ty}")
        }
        Type::Array(element, length) => format!("[{}; {length}]", rust_type(element)),
        Type::Aggregate(inner) => names::type_name(inner.name()),
        _ => ty.to_string(),
    }
}
