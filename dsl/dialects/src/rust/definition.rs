//! The struct of an attribute or a type, and its `Definition`.

use attrgen_rust::declaration::{doc, of_struct};
use attrgen_rust::docs::docs;
use attrgen_rust::names::token;
use proc_macro2::TokenStream;
use quote::quote;

use super::snippets::{FORMAT, number, result, rt, some, summary, text_and, text_or};
use super::types::{self, field, variable};
use super::{conditions, hooks, interface, parser, printer};
use crate::model::{
    Definition, Dialects, Implementation, Kind, Parameter, Syntax, Value, ValueType,
};
use crate::read_back::{Verdict, verdict};

/// Clippy warns of a function that has more arguments than this.
const CLIPPY_MOST_ARGUMENTS: usize = 7;

/// The struct, its constructor and its `Display`.
pub(super) fn declaration(model: &Dialects, definition: &Definition) -> TokenStream {
    let (rt, name) = (rt(), token(&definition.item.rust));
    let (structure, constructor) = (structure(model, definition), constructor(model, definition));
    quote! {
        #structure

        impl #name { #constructor }

        impl ::core::fmt::Display for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                #rt::private::display(self, f)
            }
        }
    }
}

fn structure(model: &Dialects, definition: &Definition) -> TokenStream {
    let (kind, item) = (definition.kind, &definition.item);
    let about = format!("The {} `{}{}`.", kind.noun(), kind.sigil(), model.full_name(definition));
    let mut declaration = codegen::Struct::new(&item.rust);
    declaration.vis("pub").doc(text_and(&item.docs, &about).join("\n")).derive("Clone");
    if definition.parameters.is_empty() {
        declaration.derive("Default");
    }
    declaration.derive("Debug, PartialEq, Eq, Hash");
    for Parameter { item, ty, .. } in &definition.parameters {
        let about = format!("The parameter `{}`.", item.name);
        let field = declaration.new_field(&item.rust, types::owned(model, ty));
        field.vis("pub").doc(doc(text_or(&item.docs, &about)));
    }
    of_struct(declaration)
}

fn constructor(model: &Dialects, definition: &Definition) -> TokenStream {
    let converts = |parameter: &Parameter| {
        matches!(parameter.ty, ValueType::String | ValueType::Any(_) | ValueType::Definition(_))
    };
    let arguments = definition.parameters.iter().map(|parameter| {
        let (name, ty) = (variable(parameter), types::owned(model, &parameter.ty));
        if converts(parameter) {
            quote!(#name: impl ::core::convert::Into<#ty>)
        } else {
            quote!(#name: #ty)
        }
    });
    let fields = definition.parameters.iter().map(|parameter| {
        let (field, name) = (field(parameter), variable(parameter));
        if converts(parameter) {
            quote!(#field: #name.into())
        } else {
            types::field_from_variable(parameter)
        }
    });
    let mut value = quote!(Self);
    if !definition.parameters.is_empty() {
        value.extend(quote!({ #(#fields),* }));
    }
    let many = (definition.parameters.len() > CLIPPY_MOST_ARGUMENTS)
        .then(|| quote!(, clippy::too_many_arguments));
    let (rt, noun) = (rt(), definition.kind.noun());
    let refusal = match (is_verified(definition), verdict(model, definition)) {
        (true, Verdict::Ambiguous) => Some("it fails verification, or no text reads back as it"),
        (false, Verdict::Ambiguous) => Some("no text reads back as it"),
        (true, _) => Some("it fails verification"),
        (false, _) => None,
    };
    let (text, returned, body) = match refusal {
        Some(refusal) => {
            let body = quote!(#rt::Definition::checked(#value));
            (format!("Makes the {noun}, unless {refusal}."), result(quote!(Self)), body)
        }
        None => (format!("Makes the {noun}."), quote!(Self), value),
    };
    let docs = docs(&text);
    quote! {
        #docs
        #[allow(dead_code #many)]
        pub fn new(#(#arguments),*) -> #returned { #body }
    }
}

/// `Definition`, the interfaces that attrgen can implement, and the trait of the hooks.
pub(super) fn impls(model: &Dialects, definition: &Definition) -> TokenStream {
    impls_listing(model, definition, &definition.interfaces)
}

/// As [`impls`], but the definition's `Info` lists only these interfaces.
pub(super) fn impls_listing(
    model: &Dialects,
    definition: &Definition,
    listed: &[Implementation],
) -> TokenStream {
    let (rt, name) = (rt(), token(&definition.item.rust));
    let is_tried = verdict(model, definition) != Verdict::Sure;
    let (kind, info) = (types::handle(definition.kind), info(model, definition, listed, is_tried));
    let (parse, print) =
        (parser::function(model, definition), printer::function(model, definition, is_tried));
    let (self_type, verify) = (self_type(definition), verify(model, definition));
    let visit = visit_parts(definition);
    let (hooks, interfaces) =
        (hooks::declaration(model, definition), interface::impls(model, definition));
    // Clippy takes a default such as 3.14 for a bad π, but the dialect's author chose it.
    let has_float = definition
        .parameters
        .iter()
        .any(|each| matches!(each.default, Some(Value::Float(value)) if value.fract() != 0.0));
    let allow = has_float.then(|| quote!(#[allow(clippy::approx_constant)]));
    quote! {
        #hooks

        #allow
        impl #rt::Definition for #name {
            type Kind = #kind;
            const INFO: &'static #rt::Info = &#info;
            #parse
            #print
            #self_type
            #verify
            #visit
        }

        #interfaces
    }
}

fn info(
    model: &Dialects,
    definition: &Definition,
    listed: &[Implementation],
    is_tried: bool,
) -> TokenStream {
    let (rt, format, dialect) = (rt(), number(FORMAT), &model[definition.dialect].name.value);
    let mnemonic = definition.mnemonic.as_ref().map_or("", |mnemonic| &mnemonic.value);
    let mut info = quote!(#rt::Info::new(#format, #dialect, #mnemonic));
    let summary = summary(&definition.item.docs);
    if !summary.is_empty() {
        info.extend(quote!(.with_summary(#summary)));
    }
    let form = match definition.syntax {
        Syntax::Bare => Some(quote!(WithoutBody)),
        Syntax::Opaque => Some(quote!(Opaque)),
        _ => definition.is_bracketed().then(|| quote!(Bracketed)),
    };
    info.extend(form.map(|form| quote!(.with_form(#rt::private::Form::#form))));
    if is_tried {
        info.extend(quote!(.ambiguous()));
    }
    if !listed.is_empty() {
        let entries = listed.iter().map(|each| interface::entry(model, each));
        info.extend(quote!(.with_interfaces(&[#(#entries),*])));
    }
    info
}

fn self_type(definition: &Definition) -> Option<TokenStream> {
    let body = if matches!(definition.syntax, Syntax::Opaque) && definition.kind == Kind::Attribute
    {
        let field = field(definition.parameters.first()?);
        quote!(self.#field.self_type())
    } else {
        let parameter = &definition.parameters[definition.self_type()?];
        let field = field(parameter);
        if parameter.ty.present() == &parameter.ty {
            some(types::to_handle(&parameter.ty, Kind::Type, quote!(self.#field)))
        } else {
            let ty = some(types::to_handle(parameter.ty.present(), Kind::Type, quote!(ty)));
            quote!(let ty = self.#field.clone()?; #ty)
        }
    };
    let rt = rt();
    Some(quote!(fn self_type(&self) -> ::core::option::Option<#rt::Type> { #body }))
}

fn visit_parts(definition: &Definition) -> TokenStream {
    let (rt, mut body) = (rt(), TokenStream::new());
    for parameter in &definition.parameters {
        let field = field(parameter);
        body.extend(match parameter.ty.leaf() {
            ValueType::Bool
            | ValueType::Integer(_)
            | ValueType::WideInteger
            | ValueType::Float
            | ValueType::Enum(_)
            | ValueType::AffineMap => continue,
            // A type of the user's need not implement `Visit`.
            ValueType::Rust(_) | ValueType::Chosen(..) | ValueType::Pair(_) => {
                quote!(#rt::private::Field(&mut self.#field).visit(visitor);)
            }
            _ => quote!(#rt::Visit::visit(&mut self.#field, visitor);),
        });
    }
    let visitor = if body.is_empty() { quote!(_) } else { quote!(visitor) };
    quote!(fn visit_parts(&mut self, #visitor: &mut #rt::Visitor) { #body })
}

fn is_verified(definition: &Definition) -> bool {
    definition.has_verifier || definition.parameters.iter().any(|each| each.constraint.is_some())
}

fn verify(model: &Dialects, definition: &Definition) -> Option<TokenStream> {
    let rt = rt();
    let checks = definition.parameters.iter().filter_map(|parameter| {
        let (constraint, field) = (parameter.constraint.as_ref()?, field(parameter));
        let test = conditions::closure(model, &constraint.condition);
        let (name, summary, leaf) =
            (&parameter.item.name, &constraint.summary, parameter.ty.leaf());
        let is_single = *leaf == parameter.ty;
        let value = match (leaf, is_single) {
            (ValueType::Any(_), true) => quote!(&self.#field),
            (ValueType::Any(_), false) => quote!(each),
            _ => {
                let place = if is_single { quote!(self.#field) } else { quote!((*each)) };
                let value = types::to_handle(leaf, model.kind_of(leaf)?, place);
                quote!(&#value)
            }
        };
        let check = quote!(#rt::private::constrain(#value, #name, #summary, #test));
        Some(if is_single {
            quote!(#check?;)
        } else {
            quote!(self.#field.iter().try_for_each(|each| #check)?;)
        })
    });
    let last = if definition.has_verifier {
        let hook = hooks::path(definition, "verify");
        quote!(#hook(self))
    } else {
        quote!(::core::result::Result::Ok(()))
    };
    let outcome = result(quote!(()));
    is_verified(definition).then(|| quote!(fn verify(&self) -> #outcome { #(#checks)* #last }))
}
