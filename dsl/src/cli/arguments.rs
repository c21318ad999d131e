//! The flags that several commands share.

use std::path::{Path, PathBuf};

use attrgen_core::Options;
use attrgen_functions::model::Tables;
use attrgen_tablegen::diagnostic::error::{self, Error};
use attrgen_tablegen::diagnostic::{Levels, suggest};
use attrgen_tablegen::source::Sources;

use crate::output::{Inputs, Output};
use crate::request::Request;

#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl Destination {
    /// The output of a command that has read these sources.
    pub(super) fn output<'a>(&'a self, sources: &'a Sources) -> Output<'a> {
        Output {
            path: self.output.as_deref().filter(|&path| path != Path::new("-")),
            inputs: Inputs { files: sources.paths().collect(), ..Inputs::default() },
            ..Output::default()
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Common {
    /// Look for included files in this folder too
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a macro for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
    /// Switch a profile on; every combination is checked regardless
    #[arg(long = "profile", value_name = "NAME")]
    pub(super) profiles: Vec<String>,
    /// The target [default: the host, or for `apply` and `verify` the module's]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// The LLVM major version, from 16 to 23 [default: 22, or for `apply` an older one that made
    /// the module]
    #[arg(long, value_name = "N")]
    llvm: Option<u32>,

    /// Silence a lint, or `all`
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    allow: Vec<String>,
    /// Turn a lint, or all `warnings`, into errors
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    deny: Vec<String>,
    /// Generate this dialect [default: those that the file defines something for]
    #[arg(long = "dialect", value_name = "NAME")]
    dialects: Vec<String>,
    /// Generate no hook traits; skip what ODS leaves to C++, or keep it as text
    #[arg(long)]
    no_hooks: bool,
    /// Name the Rust type that stands for a C++ type
    #[arg(long = "map-type", value_name = "CPP=RUST", value_parser = mapping)]
    type_map: Vec<(String, String)>,
    /// Generate the hooks of this attribute or type, and none for those that are not named
    #[arg(long, value_name = "NAME")]
    hooks_for: Vec<String>,
    /// Give an attribute or a type a trait of your own as an interface
    #[arg(long, value_name = "NAME=TRAIT", value_parser = mapping)]
    implements: Vec<(String, String)>,
    /// Name the Rust module that has a dialect's code already
    #[arg(long = "extern-dialect", value_name = "NAME=MODULE", value_parser = mapping)]
    extern_dialects: Vec<(String, String)>,
}

fn mapping(text: &str) -> Result<(String, String), &'static str> {
    let sides =
        text.split_once('=').map(|(cpp, rust)| (cpp.trim().to_owned(), rust.trim().to_owned()));
    sides
        .filter(|(cpp, rust)| !cpp.is_empty() && !rust.is_empty())
        .ok_or("expected a name, `=` and a Rust path")
}

impl Common {
    pub(super) fn options(&self) -> Options {
        Options {
            base: None,
            generates: false,
            is_in_macro: false,
            include_dirs: self.include_dirs.clone(),
            defines: self.defines.clone(),
            lints: Levels { allow: self.allow.clone(), deny: self.deny.clone() },
            dialects: attrgen_dialects::Options {
                chosen: self.dialects.clone(),
                no_hooks: self.no_hooks,
                type_map: self.type_map.clone(),
                hooks_for: self.hooks_for.clone(),
                implements: self.implements.clone(),
                extern_dialects: self.extern_dialects.clone(),
                ..Default::default()
            },
        }
    }

    pub(super) fn request(&self) -> Request<'_> {
        Request { triple: self.target.as_deref(), llvm: self.llvm }
    }

    /// The bits of the profiles that are on.
    pub(super) fn profiles(&self, tables: &Tables) -> Result<u64, Error> {
        self.profiles.iter().try_fold(0, |mask, name| {
            let known = tables.profiles_in(u64::MAX).map(|(_, name)| name);
            Ok(mask
                | tables
                    .profile(name)
                    .ok_or_else(|| error::unknown("profile", name, suggest(name, known)))?)
        })
    }
}
