//! Holds attrgen against LLVM's and clang's own tools.

mod apply;
mod compilers;
mod definitions;
mod header;
mod intrinsics;
mod openmp;
mod rustc;
mod structs;
mod verifier;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;

use crate::{Project, Run};

/// A folder of an installed LLVM, such as `bindir`.
fn folder(llvm: u32, kind: &str) -> PathBuf {
    Run::of(Command::new(format!("llvm-config-{llvm}")).arg(format!("--{kind}"))).ok().trim().into()
}

fn tool(llvm: u32, name: &str) -> PathBuf {
    folder(llvm, "bindir").join(name)
}

/// The `declare` lines that `opt` prints for a module, each with its group's attributes in place.
fn printed(project: &Project, arguments: &str) -> Vec<String> {
    let module = project.run(tool(22, "opt"), &format!("-S {arguments}")).ok();
    let groups: HashMap<&str, &str> = module
        .lines()
        .filter_map(|line| line.strip_prefix("attributes #")?.split_once(" = "))
        .collect();
    let group = |number: &str| groups[number].to_owned();
    let inlined = |line: &str| {
        let words =
            line.split(' ').map(|word| word.strip_prefix('#').map_or(word.to_owned(), group));
        words.collect::<Vec<_>>().join(" ")
    };
    module.lines().filter(|line| line.starts_with("declare")).map(inlined).collect()
}
