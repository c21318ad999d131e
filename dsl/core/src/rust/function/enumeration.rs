//! Declares a fieldless enum. It is text, which a file takes as it is, and which rustc lexes faster
//! than an unoptimised macro builds tokens.

use proc_macro2::TokenStream;

use crate::rust::docs::doc_lines;

const DERIVES: &str = "Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash";
/// Names and docs are their author's.
const ALLOWED: [&str; 2] = [
    "non_camel_case_types, clippy::enum_variant_names, clippy::upper_case_acronyms",
    "clippy::doc_lazy_continuation, clippy::doc_overindented_list_items",
];

pub(super) struct Enumeration<'a> {
    pub(super) name: &'a str,
    pub(super) visibility: &'a str,
    pub(super) docs: &'a str,
    pub(super) derives_debug: bool,
    pub(super) repr: Option<&'a str>,
    /// Each name and its docs.
    pub(super) variants: Vec<(String, String)>,
}

pub(super) fn lexed(declaration: &str) -> TokenStream {
    declaration.parse().unwrap_or_else(|error| unreachable!("names and docs are escaped: {error}"))
}

impl Enumeration<'_> {
    pub(super) fn tokens(&self) -> TokenStream {
        lexed(&self.text())
    }

    pub(super) fn text(&self) -> String {
        let mut scope = codegen::Scope::new();
        let declaration = scope.new_enum(self.name).vis(self.visibility);
        declaration.doc(doc_lines(self.docs).join("\n")).derive(DERIVES);
        declaration.allow(ALLOWED[0]).allow(ALLOWED[1]);
        if self.derives_debug {
            declaration.derive("Debug");
        }
        if let Some(repr) = self.repr {
            declaration.repr(repr);
        }
        for (name, docs) in &self.variants {
            let variant = declaration.new_variant(name);
            for line in doc_lines(docs) {
                variant.annotation(format!("/// {line}").trim_end());
            }
        }
        scope.to_string()
    }
}
