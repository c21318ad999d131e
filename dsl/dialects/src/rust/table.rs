//! Each dialect's table of attributes, types and operations, and `register`.

use attrgen_rust::declaration::{doc, of_struct};
use attrgen_rust::names::token;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::conditions::closure;
use super::hooks::{self, Hook};
use super::snippets::{FORMAT, docs_and, number, rt, summary, written};
use crate::model::{Constant, Dialect, Dialects, Operation, Speculation};

pub(super) fn tables(model: &Dialects) -> TokenStream {
    let (rt, format) = (rt(), number(FORMAT));
    let (mut tokens, mut tables) = (TokenStream::new(), Vec::new());
    for (dialect, definitions) in model.by_dialect() {
        let (name, summary) = (&dialect.name.value, summary(&dialect.docs));
        let table = token(&dialect.table_name());
        let copied = dialect.is_borrowed.then(|| quote!(.copied()));
        let owner = dialect.carrier_name();
        let docs = docs_and(&dialect.docs, &format!("The table of the dialect `{name}`."));
        let entries = definitions.iter().map(|definition| token(&definition.item.rust));
        let operations = dialect.operations.iter().map(|each| operation(model, &owner, each));
        let hooks = (!model.no_hooks).then(|| speculation_hooks(dialect, &owner));
        tokens.extend(quote! {
            #hooks

            #docs
            pub static #table: #rt::Dialect = #rt::Dialect::new(
                #name,
                #summary,
                &[#(#rt::private::Entry::of::<#entries>()),*],
                &[#(#operations),*],
            )#copied;
        });
        tables.push(quote!(#table));
    }
    for dialect in &model.dialects {
        if let Some(home) = &dialect.home {
            let (home, table) = (written(home), token(&dialect.table_name()));
            tables.push(quote!(#home::#table));
        }
    }
    let context = if tables.is_empty() { quote!(_context) } else { quote!(context) };
    tokens.extend(quote! {
        const _: () = #rt::private::assert_format(#format);

        /// Lets a context parse this file's attributes and types, and look up its operations.
        #[allow(dead_code)]
        pub fn register(#context: &mut #rt::Context) {
            #(context.register_dialect(&#tables);)*
        }
    });
    tokens
}

fn speculation_hooks(dialect: &Dialect, owner: &str) -> Option<TokenStream> {
    let rt = rt();
    let conditional =
        dialect.operations.iter().filter(|each| each.speculation() == Speculation::Conditional);
    let hooks: Vec<Hook> = conditional
        .map(|operation| Hook {
            name: operation.item.rust.clone(),
            docs: format!("Whether `{}` may be speculated, given its operands' constant values where known.", operation.name),
            signature: quote!((operands: &[::core::option::Option<#rt::Attribute>]) -> ::attrgen_runtime::Speculatability),
        })
        .collect();
    let declaration = hooks::trait_of(owner, &[], &hooks)?;
    let about = format!("Carries the hooks of the operations of `{}`.", dialect.name.value);
    let mut carrier = codegen::Struct::new(owner);
    carrier.vis("pub").doc(doc(&about)).derive("Clone, Copy, Debug");
    let carrier = of_struct(carrier);
    Some(quote!(#carrier #declaration))
}

fn operation(model: &Dialects, owner: &str, operation: &Operation) -> TokenStream {
    let (rt, name, summary) = (rt(), &operation.name, summary(&operation.item.docs));
    let (traits, interfaces) = (operation.names(false), operation.names(true));
    let mut row =
        quote!(#rt::Operation::new(#name, #summary, &[#(#traits),*], &[#(#interfaces),*]));
    row.extend(match operation.speculation() {
        Speculation::NotSpeculatable => quote!(),
        Speculation::Conditional if model.no_hooks => quote!(.with_unknown_speculatability()),
        Speculation::Conditional => {
            let on = token(owner);
            let hook = hooks::qualified(quote!(#on), owner, &operation.item.rust);
            quote!(.with_speculation_hook(#hook))
        }
        fixed => {
            let answer = format_ident!("{fixed:?}");
            quote!(.with_speculatability(::attrgen_runtime::Speculatability::#answer))
        }
    });
    if let Some(effects) = operation.distinct_effects() {
        let effects = effects.into_iter().map(|(kind, resource)| {
            let kind = format_ident!("{kind:?}");
            quote!(#rt::Effect::new(#rt::EffectKind::#kind, #resource))
        });
        row.extend(quote!(.with_effects(&[#(#effects),*])));
    }
    if operation.has_recursive_effects() {
        row.extend(quote!(.with_recursive_effects()));
    }
    if let Some(constant) = &operation.constant {
        let Constant { name, holds, gives, .. } = constant;
        let tests = [&holds.necessary, &gives.necessary].map(|each| closure(model, each));
        row.extend(quote!(.with_constant(#name, #(#tests),*)));
        if !holds.is_exact() || !gives.is_exact() {
            let tests = [&holds.sufficient, &gives.sufficient].map(|each| closure(model, each));
            row.extend(quote!(.only_sure_of(#(#tests),*)));
        }
    }
    row
}
