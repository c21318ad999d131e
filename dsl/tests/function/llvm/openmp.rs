//! LLVM's own `OMPKinds.def`, against what its builder declares.

use attrgen_runtime::function::Declaration;

use super::{folder, printed, tool};
use crate::Project;

const AS_THE_BUILDER: &str = "--allow missing-extension";

fn with_table(llvm: u32) -> Project {
    let project = Project::new(&[]);
    project.write(
        "kinds.def",
        std::fs::read(folder(llvm, "includedir").join("llvm/Frontend/OpenMP/OMPKinds.def"))
            .unwrap(),
    );
    project
}

/// The builder gives narrow integers its rule for 32 bits, where attrgen follows clang.
fn without_narrow_extension(mut line: String) -> String {
    for (extension, ty) in
        ["signext", "zeroext"].into_iter().flat_map(|each| ["i1", "i8", "i16"].map(|ty| (each, ty)))
    {
        line = line
            .replace(&format!("{extension} {ty} @"), &format!("{ty} @"))
            .replace(&format!("{ty} {extension}"), ty);
    }
    line
}

#[test]
#[ignore = "needs LLVM 22"]
fn declarations_are_the_builders() {
    let project = with_table(22);
    for target in ["x86_64", "i686", "s390x", "riscv64", "mips64", "loongarch32"]
        .map(|arch| format!("{arch}-unknown-linux-gnu"))
    {
        for (ours, theirs) in
            [("", ""), ("--profile optimistic", "-openmp-ir-builder-optimistic-attributes")]
        {
            let declarations = project
                .declarations(&format!("kinds.def --target {target} {ours} {AS_THE_BUILDER}"));
            assert_eq!(declarations.len(), 194);
            let bare = |line: &String| {
                let full: Declaration = line.parse().unwrap();
                format!(
                    "{}\n",
                    Declaration::new(
                        full.symbol(),
                        full.parameters().to_vec(),
                        full.result().clone(),
                        full.is_variadic()
                    )
                )
            };
            let rest = "define void @f() { ret void }\n!llvm.module.flags = !{!0}\n!0 = !{i32 7, !\"openmp\", i32 51}";
            project.write(
                "bare.ll",
                format!(
                    "target triple = \"{target}\"\n{}{rest}",
                    declarations.iter().map(bare).collect::<String>()
                ),
            );
            project.write("ours.ll", declarations.join("\n"));
            project
                .attrgen(&format!("apply kinds.def bare.ll {ours} {AS_THE_BUILDER} -o applied.ll"))
                .ok();
            let lines = |arguments: &str| {
                printed(&project, arguments)
                    .into_iter()
                    .map(without_narrow_extension)
                    .collect::<Vec<_>>()
            };
            let expected = lines(&format!("bare.ll -passes=openmp-opt {theirs}"));
            assert_eq!(lines("ours.ll"), expected, "{target} {ours}");
            assert_eq!(lines("applied.ll"), expected, "{target} {ours}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 13 to 16, 19 and 22"]
fn the_table_of_each_version_is_read_and_imported() {
    for llvm in [13, 14, 15, 16, 19, 22] {
        let project = with_table(llvm);
        project.attrgen("gen kinds.def").ok();
        project.attrgen(&format!("import kinds.def {AS_THE_BUILDER} -o new.def")).ok();
        let flags =
            format!("--profile optimistic --target s390x-linux {AS_THE_BUILDER} --deny warnings");

        let declarations = project.declarations(&format!("kinds.def {flags}"));
        assert_eq!(
            declarations.len(),
            project.read("kinds.def").matches("\n__OMP_RTL(").count() - 1
        );
        assert_eq!(project.declarations(&format!("new.def {flags}")), declarations);
        project.write("out.ll", declarations.join("\n"));
        project.run(tool(22, "llvm-as"), "out.ll").ok();
    }
}
