//! Finds the text of each module, and the target that they are all for.

use std::path::PathBuf;
use std::sync::Arc;

use attrgen_core::driver;
use attrgen_runtime::function::__compiler::Facts;
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::Error;
use attrgen_tablegen::source::{FileId, Sources};

pub(super) use super::cargo::Build;
use super::cargo::{Package, manifest_at};
use crate::module::Module;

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

/// The target that the modules name, or else the one that was asked for, or else the host.
pub(super) fn target(
    modules: &[Module<'_>],
    asked: Option<&str>,
    llvm: u32,
    sources: &Sources,
) -> Result<Target, Error> {
    let read = |triple: &str| Target::new(triple, llvm).map_err(|it| Error::Usage(it.to_string()));
    let named =
        modules.iter().filter_map(|it| Some((it.triple.as_deref()?, sources.name(it.file))));
    // A triple of rustc's tells more than the one of LLVM's that it stands for, so it comes first.
    let mut claims = asked.map(|triple| (triple, "--target")).into_iter().chain(named);
    let Some((triple, claimant)) = claims.next() else {
        return read(&target_lexicon::HOST.to_string());
    };
    let machine = |target: &Target| {
        let Facts([arch, os, ..]) = Facts::of(target);
        (arch.to_owned(), os.to_owned(), target.pointer_bits())
    };
    let target = read(triple)?;
    for (other, name) in claims {
        if machine(&read(other)?) != machine(&target) {
            let message = format!("{claimant} says `{triple}`, but {name} is for `{other}`");
            return Err(Error::Usage(message));
        }
    }
    Ok(target)
}
