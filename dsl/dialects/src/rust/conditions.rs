//! Spells a condition as a Rust expression over the runtime's tests.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::snippets::{none, number, path, rt, some};
use super::types::element;
use crate::model::{Condition, Dialects, Measure, Part, Property, ValueType};

/// The test as a closure.
pub(super) fn closure(model: &Dialects, condition: &Condition) -> TokenStream {
    if let Condition::Has(property) = condition {
        let (rt, test) = (rt(), property_test(*property));
        return quote!(#rt::private::#test);
    }
    let body = test(model, condition);
    if condition.is_constant() { quote!(|_| #body) } else { quote!(|value| #body) }
}

/// Whether the variable `value`, a reference to an `Attribute` or a `Type`, meets the condition.
fn test(model: &Dialects, condition: &Condition) -> TokenStream {
    let rt = rt();
    let operand = |each: &Condition| {
        let test = test(model, each);
        let is_compound = matches!(each, Condition::All(_) | Condition::Any(_));
        if is_compound { quote!((#test)) } else { test }
    };
    match condition {
        Condition::All(all) if all.is_empty() => quote!(true),
        Condition::Any(any) if any.is_empty() => quote!(false),
        Condition::All(all) => {
            let all = all.iter().map(operand);
            quote!(#(#all)&&*)
        }
        Condition::Any(any) => {
            let any = any.iter().map(operand);
            quote!(#(#any)||*)
        }
        Condition::Not(inner) => {
            let inner = operand(inner);
            quote!(!#inner)
        }
        Condition::Of(part, inner) => of_part(*part, closure(model, inner)),
        Condition::HasInterface(name) => quote!(value.info().has_interface(#name)),
        Condition::IsA(ty) => {
            let path = element(model, ty);
            match ty {
                ValueType::Builtin(builtin) if builtin.is_view() => {
                    quote!(#path::of(value).is_some())
                }
                _ => quote!(value.is::<#path>()),
            }
        }
        Condition::CaseOf(id) => {
            let (name, width) = (path(&model[*id].item), number(model[*id].width));
            quote!(#rt::private::is_case::<#name>(value, #width))
        }
        Condition::Spelt(text) => quote!(#rt::private::is_spelt(value, #text)),
        Condition::Integer { signedness, width } => {
            let prefix =
                signedness.map_or_else(none, |each| some(each.prefix().into_token_stream()));
            let width = width.map_or_else(none, |width| some(number(width).into_token_stream()));
            quote!(#rt::private::is_integer(value, #prefix, #width))
        }
        Condition::Within(measure, least, most) => {
            let (measure, least) = (measured(*measure), least.map(Literal::i128_unsuffixed));
            let to = most.map(Literal::i128_unsuffixed).map_or(quote!(..), |most| quote!(..=#most));
            quote!(#rt::private::is_within(#rt::private::#measure, #least #to))
        }
        Condition::Has(property) => {
            let test = property_test(*property);
            quote!(#rt::private::#test(value))
        }
    }
}

fn of_part(part: Part, test: TokenStream) -> TokenStream {
    let call = match part {
        Part::Type => quote!(has_type(value, #test)),
        Part::HeldType => quote!(holds_type(value, #test)),
        Part::ElementType => quote!(has_elements(value, #test)),
        Part::Items => quote!(has_items(value, #test)),
        Part::Item(index) => {
            let index = Literal::usize_unsuffixed(index);
            quote!(has_item(value, #index, #test))
        }
        Part::Members => quote!(has_members(value, #test)),
        Part::Leaves => quote!(has_leaves(value, #test)),
    };
    let rt = rt();
    quote!(#rt::private::#call)
}

fn measured(measure: Measure) -> TokenStream {
    match measure {
        Measure::Rank => quote!(rank(value)),
        Measure::ElementCount => quote!(element_count(value)),
        Measure::Dimension(index) => {
            let index = Literal::i64_unsuffixed(index);
            quote!(dimension(value, #index))
        }
        Measure::Signed => quote!(signed(value)),
        Measure::Unsigned => quote!(unsigned(value)),
        Measure::Length => quote!(length(value)),
    }
}

fn property_test(property: Property) -> TokenStream {
    match property {
        Property::Rank => quote!(has_rank),
        Property::StaticShape => quote!(has_static_shape),
        Property::Strides => quote!(has_strides),
        Property::AnyScalable => quote!(is_any_scalable),
        Property::AllScalable => quote!(is_all_scalable),
        Property::LastScalable => quote!(is_last_scalable),
        Property::LeadingScalable => quote!(is_leading_scalable),
        Property::OneBit => quote!(has_one_bit),
        Property::Order => quote!(is_sorted),
        Property::NoRepeats => quote!(has_no_repeats),
    }
}
