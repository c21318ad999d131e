//! Applies the options that name a part of the input: `hooks_for`, `implements` and
//! `extern_dialect`. It reports each option that matches nothing.

use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::Span;

use super::Lowering;
use super::select::Found;
use super::view::Def;

/// A definition is known by its record, by its C++ class, and as `dialect.mnemonic`.
fn is_called(def: Def<'_>, name: &str) -> bool {
    let dialect = def.dialect().map_or("", |dialect| dialect.text("name"));
    [def.name(), def.text("cppClassName")].contains(&name)
        || name.split_once('.') == Some((dialect, def.text("mnemonic")))
}

impl<'a> Lowering<'a> {
    pub(super) fn has_hooks(&self, def: Def<'a>) -> bool {
        !self.model.no_hooks || self.options.hooks_for.iter().any(|name| is_called(def, name))
    }

    /// The paths of the user's traits that the definition is to have as interfaces.
    pub(super) fn attached_traits(&self, def: Def<'a>) -> Vec<&'a str> {
        let mut paths = Vec::new();
        for (name, path) in &self.options.implements {
            if is_called(def, name) {
                paths.push(path.as_str());
            }
        }
        paths
    }

    /// The module that has the code of a dialect, or of an enum or an interface in its namespace.
    pub(super) fn home_of(&self, def: Def<'a>) -> Option<String> {
        if self.options.extern_dialects.is_empty() {
            return None;
        }
        let owner = if def.is_a("Dialect") {
            Some(def)
        } else if def.is_a("AttrOrTypeDef") {
            def.dialect()
        } else {
            self.namespaces.owner_of(def)
        };
        let name = owner?.text("name");
        let (_, path) = self.options.extern_dialects.iter().find(|(each, _)| each == name)?;
        Some(path.clone())
    }

    pub(super) fn report_idle_options(&mut self, found: &Found<'a>, at: Span) {
        let options = self.options;
        // After an error, the part that an option names may be the one that had it.
        if self.diagnostics.error_count() > 0 {
            return;
        }
        for ((cpp, _), is_used) in options.type_map.iter().zip(&self.used_mappings) {
            if !is_used.get() {
                let message = format!("`{cpp}` is mapped, but nothing that is generated uses it");
                self.diagnostics
                    .lint(code::UNUSED_OPTION, at, message)
                    .help("correct its spelling, or remove it from `map-type`")
                    .suggest(super::cpp::last_segment(cpp), self.scope.class_names());
            }
        }
        for name in options.hooks_for.iter().chain(options.implements.iter().map(|(name, _)| name))
        {
            if !self.queue.iter().any(|&def| is_called(def, name)) {
                let message = format!("an option names `{name}`, which is not generated");
                self.diagnostics
                    .lint(code::UNUSED_OPTION, at, message)
                    .help("name an attribute or a type by its class, or as `dialect.mnemonic`")
                    .suggest(name, self.scope.class_names());
            }
        }
        for (name, _) in &options.extern_dialects {
            if found.dialects.iter().all(|dialect| dialect.text("name") != name) {
                let message =
                    format!("`{name}` is said to live elsewhere, but no dialect has that name");
                self.diagnostics
                    .lint(code::UNUSED_OPTION, at, message)
                    .help("correct its spelling, or remove it from `extern-dialect`");
            }
        }
    }
}
