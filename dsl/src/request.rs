//! The target that a command is asked for, and what a module itself says of its target.

use attrgen_functions::front::ll::Module;
use attrgen_runtime::function::__compiler::DEFAULT_LLVM;
use attrgen_runtime::function::Target;
use attrgen_tablegen::diagnostic::catalog::function::OTHER_TARGET;
use attrgen_tablegen::diagnostic::{Diagnostics, Error};
use attrgen_tablegen::source::Span;

/// attrgen writes for no older version. Each later version can read this one's spellings.
const OLDEST_LLVM: u32 = 16;
/// The last version whose data layouts for x86 do not align `i128`.
const LAST_WITH_LOOSE_I128: u32 = 17;

/// The flags `--target` and `--llvm`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'a> {
    pub(crate) triple: Option<&'a str>,
    pub(crate) llvm: Option<u32>,
}

impl Request<'_> {
    /// The target that was asked for, with the host and the default version for what is left out.
    pub(crate) fn target(self) -> Result<Target, Error> {
        let host = target_lexicon::HOST.to_string();
        Target::new(self.triple.unwrap_or(&host), self.llvm.unwrap_or(DEFAULT_LLVM))
            .map_err(|error| Error::Usage(error.to_string()))
    }

    /// The target for a module, whose triple and version fill in what the request leaves out. A
    /// contradiction between the two is reported.
    pub(crate) fn target_of(
        self,
        module: &Module<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Target, Error> {
        let own = module.triple.as_deref().filter(|triple| !triple.is_empty());
        let llvm = self.llvm.or_else(|| older_version(module));
        let target = Request { triple: self.triple.or(own), llvm }.target()?;
        let layout = module.data_layout();
        let (word, message) = match (own.map(|own| Target::new(own, target.llvm())), self.triple) {
            (Some(Ok(own)), _) if !own.is_like(&target) => (
                "target triple",
                format!(
                    "the module is for {}, and `--target` is {}",
                    own.triple(),
                    target.triple()
                ),
            ),
            (None, None) if !layout.is_empty() => (
                "target datalayout",
                "the module has a data layout and no triple; name its target with `--target`"
                    .to_owned(),
            ),
            (None | Some(Err(_)), _) if !layout.is_empty() && !suits(layout, &target) => (
                "target datalayout",
                format!("the module's data layout is not that of {}", target.triple()),
            ),
            _ => return Ok(target),
        };
        let start = module.text.find(word).map_or(0..0, |start| start..start + word.len());
        diagnostics.error(OTHER_TARGET, Span::new(module.file, start), message);
        Ok(target)
    }
}

/// Whether a data layout has the target's byte order and the width of its pointers.
fn suits(layout: &str, target: &Target) -> bool {
    let pointer =
        layout.split('-').find_map(|part| part.strip_prefix("p:").or(part.strip_prefix("p0:")));
    let bits = pointer.and_then(|sizes| sizes.split(':').next()).unwrap_or("64");
    bits.parse() == Ok(target.pointer_bits())
        && layout.split('-').any(|part| part == "E") == target.is_big_endian()
}

/// The version of LLVM that made a module, if that shows and is older than the default.
fn older_version(module: &Module<'_>) -> Option<u32> {
    let of_clang = module.text.rsplit_once("clang version ").and_then(|(before, after)| {
        let is_ident = before.rsplit('\n').next()?.starts_with('!');
        after.split('.').next()?.parse().ok().filter(|_| is_ident)
    });
    // Only x86 has the address space 270.
    let layout = module.data_layout();
    let of_layout =
        (layout.contains("-p270:") && layout.contains("-f80:") && !layout.contains("-i128:"))
            .then_some(LAST_WITH_LOOSE_I128);
    of_clang
        .into_iter()
        .chain(of_layout)
        .min()
        .map(|version: u32| version.clamp(OLDEST_LLVM, DEFAULT_LLVM))
}
