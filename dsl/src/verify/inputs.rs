//! Finds the text of each module, and the target that they are all for.

use std::path::PathBuf;
use std::sync::Arc;

use attrgen_core::driver;
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::catalog::verify::UNLINKABLE;
use attrgen_tablegen::diagnostic::{Diagnostics, Error};
use attrgen_tablegen::source::{FileId, Sources, Span};

pub(super) use super::cargo::Build;
use super::cargo::{Package, manifest_at};
use crate::module::Module;
use crate::request::Request;

/// Each path is a module, or a package that cargo compiles to one.
pub(super) fn load(
    paths: &[PathBuf],
    build: Build<'_>,
    sources: &mut Sources,
    progress: &dyn Fn(String),
) -> Result<Vec<(FileId, Arc<String>)>, Error> {
    let packages = paths.iter().filter_map(|path| manifest_at(path)).count();
    let refusal = match packages {
        _ if paths.is_empty() => Some("the runtime needs at least one module or package"),
        0 if !build.features.is_empty() || !build.has_default_features => {
            Some("features are for a package, and only modules were given")
        }
        // Each would bring its own copy of `std`, with its own globals.
        2.. => Some("give one package; it brings the code of those that it depends on"),
        _ => None,
    };
    refusal.map_or(Ok(()), |it| Err(Error::Usage(it.to_owned())))?;
    let mut texts = Vec::new();
    for path in paths {
        let module = match manifest_at(path) {
            Some(manifest) => {
                progress(format!("compiling {} with cargo", manifest.display()));
                Package { manifest, build }.compile()?
            }
            None => path.clone(),
        };
        progress(format!("loading {}", module.display()));
        let (file, _) = driver::load_with_bytes(sources, &module)?;
        texts.push((file, sources.text(file).clone()));
    }
    Ok(texts)
}

/// The target that all modules are for. One that names none is for that of the others.
pub(super) fn target(
    modules: &[Module<'_>],
    request: Request<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Target, Error> {
    let mut named = modules.iter().filter(|module| module.triple.is_some());
    let first = named.next().unwrap_or(&modules[0]);
    let target = request.target_of(first, diagnostics)?;
    for module in named {
        let other = request.target_of(module, diagnostics)?;
        if !other.is_like(&target) {
            let message = format!("this module is for {}", other.triple());
            diagnostics
                .error(UNLINKABLE, Span::new(module.file, 0..0), message)
                .label(Span::new(first.file, 0..0), format!("this one is for {}", target.triple()));
        }
    }
    Ok(target)
}
