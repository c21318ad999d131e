//! The parts of an operation's row that give its variables, its rules and the targets of its
//! effects.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::conditions::closure;
use super::snippets::{number, rt};
use crate::model::{Dialects, EffectKind, EffectTarget, Operation, Requirement, Rule, Test};

/// The static that the rows of one table share.
pub(super) fn constraints(model: &Dialects, requirements: &[Requirement]) -> TokenStream {
    let rt = rt();
    let constraints =
        requirements.iter().map(|Requirement { summary, test, is_exact, default }| {
            let constructor = match test {
                Test::None => quote!(any(#summary)),
                Test::Type(condition) => {
                    let test = closure(model, condition);
                    quote!(of_type(#summary, #test))
                }
                Test::Attribute(condition) => {
                    let test = closure(model, condition);
                    quote!(of_attribute(#summary, #test))
                }
                Test::Blocks(least, most) => {
                    let most = most.map(number).map_or(quote!(usize::MAX), |most| quote!(#most));
                    let least = number(*least);
                    quote!(of_blocks(#summary, #least, #most))
                }
            };
            let inexact = (!is_exact).then(|| quote!(.inexact()));
            let default = default.as_ref().map(|text| quote!(.with_default(#text)));
            quote!(#rt::Constraint::#constructor #inexact #default)
        });
    quote!(static CONSTRAINTS: &[#rt::Constraint] = &[#(#constraints),*];)
}

/// The method calls that add an operation's variables and rules to its row. The runtime's
/// `Arguments` describes their encoding.
pub(super) fn calls(operation: &Operation) -> TokenStream {
    let mut calls = TokenStream::new();
    if !operation.variables.is_empty() {
        let names: Vec<_> = operation.variables.iter().map(|each| each.name.as_str()).collect();
        let names = names.join(" ");
        let words = operation.variables.iter().map(|each| {
            let word = each.requirement * 100 + each.list as usize * 10 + each.count as usize;
            Literal::usize_unsuffixed(word)
        });
        calls.extend(quote!(.with_arguments(#names, &[#(#words),*], CONSTRAINTS)));
    }
    if !operation.rules.is_empty() {
        let rules = operation.rules.iter().map(rule);
        calls.extend(quote!(.with_rules(&[#(#rules),*])));
    }
    let effects = operation.effects.as_deref().unwrap_or_default();
    if effects.iter().any(|each| each.target != EffectTarget::Anything) {
        let pairs = effects.iter().map(|each| {
            let (effect, target) = (effect(each.kind, &each.resource), target(each.target));
            quote!((#effect, #target))
        });
        calls.extend(quote!(.with_targets(&[#(#pairs),*])));
    }
    calls
}

pub(super) fn effect(kind: EffectKind, resource: &str) -> TokenStream {
    let (rt, kind) = (rt(), format_ident!("{kind:?}"));
    quote!(#rt::Effect::new(#rt::EffectKind::#kind, #resource))
}

fn target(target: EffectTarget) -> TokenStream {
    let rt = rt();
    let (variant, index) = match target {
        EffectTarget::Anything => return quote!(#rt::EffectTarget::Anything),
        EffectTarget::Operand(index) => (quote!(Operand), index),
        EffectTarget::Result(index) => (quote!(Result), index),
    };
    let index = Literal::usize_unsuffixed(index);
    quote!(#rt::EffectTarget::#variant(#index))
}

fn rule(rule: &Rule) -> TokenStream {
    let rt = rt();
    let variant = match rule {
        Rule::Same(aspect, names) => {
            let aspect = format_ident!("{aspect:?}");
            quote!(Same(#rt::Aspect::#aspect, &[#(#names),*]))
        }
        Rule::ElementOf { element, container } => {
            quote!(ElementOf { element: #element, container: #container })
        }
        Rule::Segments { operand, sizes } => quote!(Segments { operand: #operand, sizes: #sizes }),
        Rule::Parent(names) => quote!(Parent(&[#(#names),*])),
        Rule::RegionsEndIn(name) => quote!(RegionsEndIn(#name)),
        Rule::Trait { written, native } => quote!(Trait { written: #written, native: #native }),
        Rule::Untested(summary) => quote!(Untested(#summary)),
    };
    quote!(#rt::Rule::#variant)
}
