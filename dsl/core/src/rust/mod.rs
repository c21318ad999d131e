//! Rust tables. Generators give tokens: the macros expand them, and the generator lays them out as a file.

mod declaration;
pub mod dialect;
pub mod docs;
pub mod fences;
pub mod function;

use proc_macro2::TokenStream;

use crate::check::Checked;

/// Makes some whole items. Tokens cannot leave their thread, but this can.
pub type Part<'a> = Box<dyn Fn() -> TokenStream + Sync + 'a>;

pub fn tokens(checked: &Checked) -> TokenStream {
    let mut tokens = function::generate(checked.functions());
    tokens.extend(dialect::generate(checked.dialects()));
    tokens
}
