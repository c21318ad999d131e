//! The `impl`s of a derive, whose struct or enum the user has declared.

use proc_macro2::TokenStream;
use quote::quote;

use super::{definition, enums, interface, result, rt, types};
use crate::model::dialect::{Definition, Dialects, Enum, ValueType};
use crate::model::names::token;

pub(crate) fn impls(mut model: Dialects) -> TokenStream {
    match (model.enums.first(), model.definitions.pop()) {
        (Some(each), Some(holder)) => enum_definition(&model, each, holder),
        (Some(each), None) => enums::impls(each),
        (None, Some(each)) => definition::impls(&model, &each),
        (None, None) => TokenStream::new(),
    }
}

/// The enum is the attribute, but a format reads and writes fields. So a struct holds it meanwhile.
fn enum_definition(model: &Dialects, each: &Enum, mut holder: Definition) -> TokenStream {
    let (rt, name, held) = (rt(), token(&each.item.rust), token(&holder.item.rust));
    // As a parameter, the enum itself stands for its whole body.
    holder.parameters[0].ty = ValueType::Rust("__AttrgenCase".into());
    let interfaces = std::mem::take(&mut holder.interfaces);
    let interfaces = interfaces.iter().map(|each| interface::entry(model, each));
    let (cases, holder_impls) = (enums::cases_impl(each), definition::impls(model, &holder));
    let (kind, parsed) = (types::handle(holder.kind), result(quote!(Self)));
    quote! {
        #cases

        const _: () = {
            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            struct __AttrgenCase(#name);

            impl #rt::Parameter for __AttrgenCase {
                fn parse(parser: &mut #rt::Parser<'_>) -> #parsed { parser.parse_enum().map(Self) }
                fn print(&self, printer: &mut #rt::Printer) { printer.print_enum(self.0); }
            }

            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            struct #held { value: __AttrgenCase }

            #holder_impls

            impl #rt::Definition for #name {
                type Kind = #kind;
                const INFO: &'static #rt::Info =
                    &<#held as #rt::Definition>::INFO.with_interfaces(&[#(#interfaces),*]);
                fn parse_body(parser: &mut #rt::Parser<'_>) -> #parsed {
                    <#held as #rt::Definition>::parse_body(parser).map(|holder| holder.value.0)
                }
                fn print_body(&self, printer: &mut #rt::Printer) {
                    #rt::Definition::print_body(&#held { value: __AttrgenCase(*self) }, printer);
                }
            }
        };
    }
}
