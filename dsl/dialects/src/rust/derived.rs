//! The `impl`s of a derive, whose struct or enum the user has declared.

use attrgen_rust::declaration::of_struct;
use attrgen_rust::names::token;
use proc_macro2::TokenStream;
use quote::quote;

use super::snippets::{result, rt};
use super::{definition, enums, interface, types};
use crate::model::{Definition, Dialects, Enum};

/// What both of the private structs of a derived enum derive.
const HOLDER_DERIVES: &str = "Clone, Debug, PartialEq, Eq, Hash";

pub fn impls(model: &Dialects) -> TokenStream {
    match (model.enums.first(), model.definitions.first()) {
        (Some(each), Some(holder)) => enum_definition(model, each, holder),
        (Some(each), None) => enums::impls(each),
        (None, Some(each)) => definition::impls(model, each),
        (None, None) => TokenStream::new(),
    }
}

/// A format reads and writes fields, and an enum has none. So the format belongs to a private
/// struct, the holder, and the enum's parser and printer go through that.
///
/// The holder's field wraps the enum once more. As a `Parameter`, the enum itself stands for its
/// whole body, and the wrapper stands for the keyword alone.
fn enum_definition(model: &Dialects, each: &Enum, holder: &Definition) -> TokenStream {
    let (rt, name, held) = (rt(), token(&each.item.rust), token(&holder.item.rust));
    let case = types::owned(model, &holder.parameters[0].ty);
    let (mut wrapper, mut structure) = (codegen::Struct::new(&case), codegen::Struct::new(&held));
    wrapper.derive(HOLDER_DERIVES).tuple_field(&name);
    structure.derive(HOLDER_DERIVES).field("value", &case);
    let (wrapper, structure) = (of_struct(wrapper), of_struct(structure));
    // The user implements the interfaces for the enum, so the holder must not list them.
    let holder_impls = definition::impls_listing(model, holder, &[]);
    let interfaces = holder.interfaces.iter().map(|each| interface::entry(model, each));
    let cases = enums::cases_impl(each);
    let (kind, parsed) = (types::handle(holder.kind), result(quote!(Self)));
    quote! {
        #cases

        const _: () = {
            #wrapper

            impl #rt::Parameter for #case {
                fn parse(parser: &mut #rt::Parser<'_>) -> #parsed { parser.parse_enum().map(Self) }
                fn print(&self, printer: &mut #rt::Printer) { printer.print_enum(self.0); }
            }

            #structure

            #holder_impls

            impl #rt::Definition for #name {
                type Kind = #kind;
                const INFO: &'static #rt::Info =
                    &<#held as #rt::Definition>::INFO.with_interfaces(&[#(#interfaces),*]);
                fn parse_body(parser: &mut #rt::Parser<'_>) -> #parsed {
                    <#held as #rt::Definition>::parse_body(parser).map(|holder| holder.value.0)
                }
                fn print_body(&self, printer: &mut #rt::Printer) {
                    #rt::Definition::print_body(&#held { value: #case(*self) }, printer);
                }
                fn visit_parts(&mut self, _: &mut #rt::Visitor) {}
            }
        };
    }
}
