//! Declares the fieldless enum of a runtime, or of an attribute's choices.
//!
//! A generated file takes the declaration as text, which spares a large enum the layout pass.

use attrgen_rust::declaration::doc;
pub(super) use attrgen_rust::declaration::lexed;
use attrgen_rust::docs::doc_lines;
use proc_macro2::TokenStream;
use rustc_hash::FxHashSet;

use crate::model::prototype::prototype;
use crate::model::{Member, Tables, variants};

const DERIVES: &str = "Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash";
/// The author of the table chose the names and wrote the docs, so lints on them are of no use.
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

impl Enumeration<'_> {
    pub(super) fn tokens(&self) -> TokenStream {
        lexed(&self.text())
    }

    pub(super) fn text(&self) -> String {
        let mut scope = codegen::Scope::new();
        let declaration = scope.new_enum(self.name).vis(self.visibility);
        declaration.doc(doc(self.docs)).derive(DERIVES);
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

/// The variants for some rows. Each is documented by its prototypes, and the author's text under
/// them.
pub(super) fn documented<'a>(
    tables: &Tables,
    rows: impl Iterator<Item = Member<'a>>,
) -> Vec<(String, String)> {
    let rows: Vec<Member<'_>> = rows.collect();
    let docs = |&at: &usize| {
        let (row, when) = (rows[at], rows[at].when.as_ref());
        let when = when.map(|when| format!(" when {}", tables.spelt(&when.value)));
        let prototype = prototype(row, &row.symbol.value) + &when.unwrap_or_default();
        format!("`{}`\n\n{}", prototype.replace(['`', '\n'], " "), row.docs)
    };
    // After an error, two variants may be spelt alike.
    let mut seen = FxHashSet::default();
    let variants = variants(&rows).into_iter().filter(|own| seen.insert(&rows[own[0]].variant));
    let whole = |own: Vec<usize>| {
        (rows[own[0]].variant.clone(), own.iter().map(docs).collect::<Vec<_>>().join("\n\n"))
    };
    variants.map(whole).collect()
}
