//! What a user can ask for about dialects.

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The dialects to generate; if there are none, those that the root file defines something for.
    pub chosen: Vec<String>,
    /// Whether, with none chosen, the errors of dialects that the file only includes are sought
    /// too.
    pub checks_included: bool,
    pub no_hooks: bool,
    pub is_in_macro: bool,
    /// C++ types and the Rust types that stand for them.
    pub type_map: Vec<(String, String)>,
    /// If there are any, only these definitions have hooks.
    pub hooks_for: Vec<String>,
    /// Definitions, and the Rust traits that they are to have as interfaces.
    pub implements: Vec<(String, String)>,
    /// Dialects, and the Rust modules that have their code already.
    pub extern_dialects: Vec<(String, String)>,
}
