//! Symbols as their source spells them.

use cpp_demangle::{DemangleOptions, Symbol};

/// A path of Rust's without its hash, one of C++'s without its parameters, or else the symbol.
pub(super) fn demangled(symbol: &str) -> String {
    if let Ok(name) = rustc_demangle::try_demangle(symbol) {
        return format!("{name:#}");
    }
    let options = DemangleOptions::new().no_params().no_return_type();
    // A plain name such as `f` would be read as a type.
    let parsed = symbol.starts_with("_Z").then(|| Symbol::new(symbol).ok()).flatten();
    parsed
        .and_then(|it| it.demangle_with_options(&options).ok())
        .unwrap_or_else(|| symbol.to_owned())
}
