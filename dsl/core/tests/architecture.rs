//! Holds the imports of the workspace to the map in `ARCHITECTURE.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// Each top-level module of a crate, and those that it builds on. It may also import what they
/// build on, so `eval` may read the syntax trees.
type Arrows = &'static [(&'static str, &'static [&'static str])];

const TABLEGEN: Arrows = &[
    ("diagnostic", &["source"]),
    ("syntax", &["diagnostic"]),
    ("preprocess", &["syntax"]),
    ("records", &["diagnostic"]),
    ("eval", &["preprocess", "records"]),
];

const FUNCTIONS: Arrows = &[("front", &["model"]), ("check", &["model"]), ("rust", &["check"])];

const DIALECTS: Arrows = &[
    ("ods", &["model", "options"]),
    ("derived", &["ods"]),
    ("read_back", &["model"]),
    ("check", &["read_back"]),
    ("included", &["check", "ods"]),
    ("rust", &["read_back"]),
];

const DIALECT_RUNTIME: Arrows = &[
    ("number", &["error"]),
    ("affine", &["error"]),
    ("value", &["affine", "number", "text"]),
    ("walk", &["value"]),
    ("constraints", &["value"]),
    ("table", &["value"]),
    ("context", &["table"]),
    ("host", &["context", "walk"]),
];

const FUNCTION_RUNTIME: Arrows = &[
    ("targets", &["ir"]),
    ("text", &["ir"]),
    ("rules", &["targets"]),
    ("abi", &["targets"]),
    ("declare", &["rules", "abi", "text"]),
    ("table", &["declare"]),
    ("implements", &["table"]),
    ("glue", &["table"]),
];

const LAYERED: &[(&str, Arrows)] = &[
    ("runtime/function/src", FUNCTION_RUNTIME),
    ("dsl/tablegen/src", TABLEGEN),
    ("dsl/functions/src", FUNCTIONS),
    ("dsl/dialects/src", DIALECTS),
];

/// A path from the root of a crate.
type ItemPath = Vec<String>;

/// For each module of a crate, the paths within the crate that its file names.
#[derive(Default)]
struct Imports(BTreeMap<ItemPath, Vec<ItemPath>>);

impl Imports {
    fn of_crate(folder: &str) -> Self {
        let mut imports = Self::default();
        imports.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder), &[]);
        assert!(imports.0.len() > 3, "{folder} has too few modules to be the right folder");
        imports
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = [module, &[name.to_owned()]].concat();
            if path.is_dir() {
                self.add_folder(&path, &child);
            } else if path.extension().is_some_and(|it| it == "rs") && !name.ends_with(".pest") {
                let is_root = ["mod", "lib", "main"].contains(&name);
                self.add(
                    if is_root { module } else { &child },
                    &fs::read_to_string(&path).unwrap(),
                );
            }
        }
    }

    fn add(&mut self, module: &[String], text: &str) {
        // Unit tests stand last in their file, and may use what they like.
        let code = text.split("#[cfg(test)]").next().unwrap();
        let paths = self.0.entry(module.to_vec()).or_default();
        collect_paths(code.parse().unwrap(), None, module, paths);
    }

    /// The module that defines an item, if the path leads through a re-export.
    fn definer<'a>(&'a self, path: &'a ItemPath) -> &'a [String] {
        let length = (0..=path.len()).rev().find(|&end| self.0.contains_key(&path[..end])).unwrap();
        let (module, item) = (&path[..length], path.get(length));
        let is_reexport = |other: &&ItemPath| {
            other.last() == item && other.len() > length + 1 && other.starts_with(module)
        };
        match self.0[module].iter().filter(|other| *other != path).find(is_reexport) {
            Some(original) if self.0.contains_key(&original[..=length]) => self.definer(original),
            _ => module,
        }
    }

    /// Each pair of sibling modules where the first, or a module in it, imports from the second.
    fn edges(&self) -> BTreeSet<(&[String], &[String])> {
        let mut edges = BTreeSet::new();
        for (from, paths) in &self.0 {
            for to in paths.iter().map(|path| self.definer(path)) {
                if let Some(fork) = from.iter().zip(to).position(|(one, other)| one != other) {
                    edges.insert((&from[..=fork], &to[..=fork]));
                }
            }
        }
        edges
    }

    /// The imports that lie on a circle.
    fn circles(&self) -> Vec<String> {
        let mut edges = self.edges();
        loop {
            let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().copied().unzip();
            let count = edges.len();
            edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
            if edges.len() == count {
                let show = |(from, to): &(&[String], &[String])| {
                    format!("{} -> {}", from.join("::"), to.join("::"))
                };
                return edges.iter().map(show).collect();
            }
        }
    }

    /// The imports between top-level modules that the arrows do not allow.
    fn against(&self, arrows: Arrows) -> Vec<String> {
        let top_level = self.edges().into_iter().filter(|(from, _)| from.len() == 1);
        let wrong = top_level.filter(|(from, to)| !builds_on(arrows, &from[0], &to[0]));
        wrong.map(|(from, to)| format!("{} -> {}", from[0], to[0])).collect()
    }
}

fn builds_on(arrows: Arrows, module: &str, other: &str) -> bool {
    let direct = arrows.iter().find(|(name, _)| *name == module).map_or(&[][..], |row| row.1);
    direct.iter().any(|&below| below == other || builds_on(arrows, below, other))
}

/// Finds the paths in each `use`, and those that start with `crate`, `super` or `self`. In the
/// braces of a `use`, each path starts with `prefix`.
fn collect_paths(
    tokens: TokenStream,
    prefix: Option<&ItemPath>,
    module: &[String],
    paths: &mut Vec<ItemPath>,
) {
    let mut path = prefix.cloned();
    let mut follows_colon = prefix.is_some();
    // Generated code names the crates of its user, not this one.
    let mut is_quoted = false;
    for token in tokens {
        match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => follows_colon = true,
            TokenTree::Ident(word) if path.is_some() && follows_colon => {
                let path = path.as_mut().unwrap();
                match word.to_string().as_str() {
                    "super" => _ = path.pop(),
                    "crate" => path.clear(),
                    "self" => {}
                    name => path.push(name.to_owned()),
                }
                follows_colon = false;
            }
            TokenTree::Group(group) if path.is_some() && follows_colon => {
                collect_paths(group.stream(), path.take().as_ref(), module, paths);
            }
            _ => {
                paths.extend(path.take());
                follows_colon = false;
                match &token {
                    TokenTree::Group(group) if !std::mem::take(&mut is_quoted) => {
                        collect_paths(group.stream(), None, module, paths);
                    }
                    TokenTree::Ident(word) if word == "use" => {
                        (path, follows_colon) = (Some(module.to_vec()), true);
                    }
                    TokenTree::Ident(word) if word == "crate" => path = Some(Vec::new()),
                    TokenTree::Ident(word) if word == "self" => path = Some(module.to_vec()),
                    TokenTree::Ident(word) if word == "super" => {
                        path = module.split_last().map(|(_, parent)| parent.to_vec());
                    }
                    TokenTree::Ident(word) => is_quoted = word == "quote" || word == "macro_rules",
                    TokenTree::Punct(mark) if mark.as_char() == ',' => {
                        (path, follows_colon) = (prefix.cloned(), prefix.is_some());
                    }
                    _ => {}
                }
            }
        }
    }
    paths.extend(path);
}

#[test]
fn each_crate_imports_along_its_arrows() {
    // In the dialects' runtime, the modules inside `value` hold each other and so have no order.
    for (folder, arrows) in LAYERED.iter().chain(&[("runtime/dialect/src", DIALECT_RUNTIME)]) {
        assert_eq!(Imports::of_crate(folder).against(arrows), [""; 0], "in {folder}");
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let layered = LAYERED.iter().map(|(folder, _)| *folder);
    for folder in layered.chain(["dsl/core/src", "dsl/src", "macros/src"]) {
        assert_eq!(Imports::of_crate(folder).circles(), [""; 0], "in {folder}");
    }
}

#[test]
fn a_wrong_import_is_found() {
    let mut imports = Imports::of_crate("dsl/tablegen/src");
    let lexer = ["syntax".to_owned(), "lexer".to_owned()];
    imports.add(&lexer, "use crate::{source::Span, eval::LastRun};");
    assert_eq!(imports.against(TABLEGEN), ["syntax -> eval"]);

    let mut imports = Imports::of_crate("dsl/tablegen/src");
    imports.add(&["syntax".to_owned(), "cursor".to_owned()], "fn f() { super::Lexer::new(); }");
    assert!(imports.circles().contains(&"syntax::cursor -> syntax::lexer".to_owned()));
}
