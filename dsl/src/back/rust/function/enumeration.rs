//! Declares a fieldless enum. It goes through text, since rustc lexes faster than an unoptimised
//! macro builds tokens.

use proc_macro2::TokenStream;

use crate::back::rust::docs::doc_lines;

const DERIVES: &str = "Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash";
/// Names and docs are their author's.
const ALLOWED: &str = "non_camel_case_types, clippy::enum_variant_names, clippy::upper_case_acronyms, \
                       clippy::doc_lazy_continuation, clippy::doc_overindented_list_items";

pub(super) struct Enumeration<'a> {
    pub(super) name: &'a str,
    pub(super) visibility: &'a str,
    pub(super) docs: &'a str,
    pub(super) derives_debug: bool,
    pub(super) repr: Option<&'a str>,
    /// Each name and its docs.
    pub(super) variants: Vec<(String, String)>,
}

impl Enumeration<'_> {
    pub(super) fn tokens(&self) -> TokenStream {
        let text = self.text();
        text.parse().unwrap_or_else(|error| unreachable!("names and docs are escaped: {error}"))
    }

    fn text(&self) -> String {
        let mut scope = codegen::Scope::new();
        let declaration = scope.new_enum(self.name).vis(self.visibility);
        declaration.doc(doc_lines(self.docs).join("\n")).allow(ALLOWED).derive(DERIVES);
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
