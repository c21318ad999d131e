//! Tells whether the text after `rust:`, or in an option, parses as the type, path or expression
//! that it must be.
//!
//! In a macro, tokens can be made only on rustc's own thread, and the checker runs on another. So
//! there the generator makes this check.

use attrgen_tablegen::source::Spanned;
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::Parse;

use super::dialects::Dialects;
use super::interface::Origin;
use super::value::{Value, ValueType};

/// These two limits bound the recursion of `syn`, here and wherever the generated code is parsed.
const MOST_TOKENS: usize = 512;
const MOST_BRACKETS: usize = 64;

impl Dialects {
    /// A message for each piece of Rust in the input that does not parse.
    pub fn invalid_rust(&self) -> Vec<Spanned<String>> {
        let mut faults = Vec::new();
        let mut report = |fault: Option<String>, span| {
            faults.extend(fault.map(|value| Spanned { value, span }));
        };
        for parameter in self.definitions.iter().flat_map(|each| &each.parameters) {
            let fault = type_fault(&parameter.ty).or_else(|| value_fault(&parameter.default));
            report(fault, parameter.span());
        }
        for interface in &self.interfaces {
            if let Origin::Mapped(path) = &interface.origin {
                report(fault::<syn::Path>(path, "trait"), interface.item.span);
            }
            for method in &interface.methods {
                let mut types = method.arguments.iter().map(|(_, ty)| ty).chain(&method.result);
                let fault = types.find_map(type_fault).or_else(|| value_fault(&method.default));
                report(fault, interface.item.span);
            }
        }
        let enums = self.enums.iter().map(|each| (&each.item.home, each.item.span));
        for (home, span) in self.dialects.iter().map(|it| (&it.home, it.name.span)).chain(enums) {
            report(home.as_ref().and_then(|path| fault::<syn::Path>(path, "module")), span);
        }
        faults
    }
}

fn type_fault(ty: &ValueType) -> Option<String> {
    match ty.leaf() {
        ValueType::Rust(text) => fault::<syn::Type>(text, "type"),
        ValueType::Pair(pair) => pair.iter().find_map(type_fault),
        ValueType::Fallible(inner) => type_fault(inner),
        _ => None,
    }
}

fn value_fault(value: &Option<Value>) -> Option<String> {
    if let Some(Value::Rust(text)) = value { fault::<syn::Expr>(text, "expression") } else { None }
}

fn fault<T: Parse>(text: &str, noun: &str) -> Option<String> {
    let why = match text.parse::<TokenStream>() {
        Err(_) => "its brackets or quotes do not pair up".to_owned(),
        Ok(tokens) if count(tokens.clone(), MOST_BRACKETS).is_none_or(|all| all > MOST_TOKENS) => {
            let limit = format!("{MOST_TOKENS} tokens and {MOST_BRACKETS} levels of brackets");
            return Some(format!("this Rust {noun} is past the limit of {limit}"));
        }
        Ok(tokens) => syn::parse2::<T>(tokens).err()?.to_string(),
    };
    Some(format!("`{text}` is no Rust {noun}: {why}"))
}

/// The number of tokens, or `None` if brackets nest more than `levels` deep.
fn count(tokens: TokenStream, levels: usize) -> Option<usize> {
    let size = |token| match token {
        TokenTree::Group(group) => Some(1 + count(group.stream(), levels.checked_sub(1)?)?),
        _ => Some(1),
    };
    tokens.into_iter().map(size).sum()
}
