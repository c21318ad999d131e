//! A `repr(C)` type for each struct and union that Rust can say.

use attrgen_runtime_function::Type;
use attrgen_rust::declaration::{doc, of_struct, of_union};
use attrgen_rust::names;
use proc_macro2::TokenStream;
use quote::quote;

use super::descriptions::{field_description, field_type};
use crate::model::Tables;
use crate::model::types::{Aggregate, keyword};

/// The author of the table chose the names and wrote the docs, and may use only some of the types.
const ALLOWED: [&str; 2] = [
    "dead_code, missing_docs, non_camel_case_types, non_snake_case, clippy::upper_case_acronyms",
    "clippy::doc_lazy_continuation, clippy::doc_overindented_list_items",
];

/// The items of each type in turn.
pub fn types(tables: &Tables, visibility: &str) -> impl Iterator<Item = TokenStream> {
    let sayable = tables.aggregates.iter().filter(|each| field_type(&each.ty()).is_some());
    sayable.map(move |each| declaration(each, visibility))
}

fn declaration(aggregate: &Aggregate, visibility: &str) -> TokenStream {
    let (definition, name) = (&aggregate.definition, names::type_name(&aggregate.name.value));
    let summary = format!("The {} `{}`.", keyword(definition), aggregate.name.value);
    let mut declaration = codegen::Struct::new(&name);
    declaration.vis(visibility).allow(ALLOWED[0]).allow(ALLOWED[1]).derive("Clone, Copy");
    declaration.doc(doc(if aggregate.docs.is_empty() { &summary } else { &aggregate.docs }));
    // Neither trait can be derived for a union. A callback gets no `PartialEq`, since one function
    // may have two addresses.
    if !aggregate.ty().holds(&|ty| matches!(ty, Type::Aggregate(inner) if inner.is_union())) {
        let has_callback = aggregate.ty().holds(&|ty| matches!(ty, Type::Callback(_)));
        declaration.derive(if has_callback { "Debug" } else { "Debug, PartialEq" });
    }

    declaration.repr(match definition.align() {
        Some(bytes) => format!("C, align({bytes})"),
        None if definition.is_packed() => "C, packed".to_owned(),
        None => "C".to_owned(),
    });
    for (field, ty) in aggregate.fields() {
        let declared = declaration.new_field(
            names::field_name(&field.name.value),
            field_type(ty).expect("Rust has each of its fields"),
        );
        declared.vis("pub");
        if !field.docs.is_empty() {
            declared.doc(doc(&field.docs));
        }
    }
    let declaration =
        if definition.is_union() { of_union(declaration) } else { of_struct(declaration) };
    let (name, word, is_union) =
        (names::token(&name), &aggregate.name.value, definition.is_union());
    let private = quote!(::attrgen_runtime::function::__private);
    let fields = aggregate.fields().map(|(field, ty)| {
 let (word, ty) = (&field.name.value, field_description(ty));
 let member = names::token(&names::field_name(word));
 quote!(#private::Field { name: #word, offset: ::core::mem::offset_of!(Self, #member), ty: #ty })
});
    let packing = if definition.is_packed() { quote!(1) } else { quote!(usize::MAX) };
    let align = proc_macro2::Literal::u64_unsuffixed(definition.align().unwrap_or(1));
    quote! {
        #declaration
        impl ::attrgen_runtime::function::AbiType for #name {
            const TYPE: &'static str = #word;
            const __DESCRIPTION: #private::Description =
                #private::Description::aggregate(#word, #is_union, (#packing, #align), const { &[#(#fields),*] });
        }
    }
}
