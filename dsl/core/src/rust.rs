//! The Rust for an input's runtimes and dialects, as tokens.

use proc_macro2::TokenStream;

use crate::check::Checked;
use crate::dialects;

pub fn tokens(checked: &Checked) -> TokenStream {
    let mut tokens = attrgen_functions::rust::generate(checked.functions());
    tokens.extend(dialects::generate(checked.dialects()));
    tokens
}
