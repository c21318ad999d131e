//! Intrinsics against LLVM's own table.

use std::collections::HashMap;

use super::{folder, printed, tool};
use crate::{Project, X86, here};

const INCLUDE: &str = "include \"llvm/IR/Intrinsics.td\"\n";

fn include_flag() -> String {
    format!("-I {}", folder(22, "includedir").display())
}

/// Requires that LLVM changes neither a name nor an attribute, as it does if one is not its own.
/// Gives the number of declarations.
fn assert_llvm_agrees(project: &Project, file: &str) -> usize {
    let flags = format!("{} --emit llvm --target {X86} --deny warnings", include_flag());
    let module = project.attrgen(&format!("gen {file} {flags}")).ok();
    project.write("real.ll", &module);
    // Under other names, LLVM takes the declarations as they are written.
    project.write("ours.ll", module.replace("@llvm.", "@xllvm."));
    let ours = printed(project, "-disable-verify ours.ll");
    let ours: Vec<String> = ours.iter().map(|line| line.replace("@xllvm.", "@llvm.")).collect();
    let symbol =
        |line: &str| line.split(['@', '(']).find(|it| it.starts_with("llvm.")).unwrap().to_owned();
    let real: HashMap<String, String> =
        printed(project, "real.ll").into_iter().map(|line| (symbol(&line), line)).collect();
    // LLVM's parser drops the few intrinsics that it upgrades to something else.
    let kept: Vec<_> =
        ours.iter().filter_map(|line| Some((line, real.get(&symbol(line))?))).collect();
    assert_eq!(kept.iter().find(|(ours, real)| ours != real), None);
    assert!(kept.len() > ours.len() * 99 / 100, "LLVM kept {} of {}", kept.len(), ours.len());
    ours.len()
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_fixed_intrinsic_is_declared_as_llvm_does() {
    let root = folder(22, "includedir").join("llvm/IR/Intrinsics.td");
    assert_eq!(assert_llvm_agrees(&Project::new(&[]), root.to_str().unwrap()), 11_727);
}

#[test]
#[ignore = "needs LLVM 19"]
fn an_older_table_is_read_too() {
    let (project, headers) = (Project::new(&[]), folder(19, "includedir"));
    let flags = format!("--emit llvm --llvm 19 --target {X86} --deny warnings -o m.ll");
    let root = format!("{0}/llvm/IR/Intrinsics.td -I {0}", headers.display());
    project.attrgen(&format!("gen {root} {flags}")).ok();
    assert!(project.read("m.ll").lines().count() > 10_000);
    project.run(tool(19, "opt"), "-passes=verify -disable-output m.ll").ok();
}

#[test]
#[ignore = "needs LLVM 22"]
fn overloaded_intrinsics_get_llvms_suffixes() {
    let rows = r#"runtime Rt {
      fn any = "llvm.is.constant"(llvm({ ptr addrspace(1), [2 x half] })) -> bool;
      fn two = "llvm.fptosi.sat"(llvm(<vscale x 2 x double>)) -> llvm(<vscale x 2 x i8>);
      fn as_wide = "llvm.sadd.with.overflow"(llvm(<4 x i16>), llvm(<4 x i16>)) -> llvm({ <4 x i16>, <4 x i1> });
      fn narrowed = "llvm.aarch64.neon.smull"(llvm(<2 x i32>), llvm(<2 x i32>)) -> llvm(<2 x i64>);
      fn later = "llvm.vector.reduce.add"(llvm(<8 x i8>)) -> u8;
      fn third = "llvm.vector.interleave3"(llvm(<2 x i8>), llvm(<2 x i8>), llvm(<2 x i8>)) -> llvm(<6 x i8>);
      fn pointers = "llvm.masked.gather"(llvm(<2 x ptr>), llvm(<2 x i1>), llvm(<2 x float>)) -> llvm(<2 x float>);
      fn quartered = "llvm.aarch64.sve.sdot"(llvm(<vscale x 4 x i32>), llvm(<vscale x 16 x i8>), llvm(<vscale x 16 x i8>)) -> llvm(<vscale x 4 x i32>);
      fn few = "llvm.ctpop"(u8) -> u8 when target_family = "unix";
      fn many = "llvm.ctpop"(u64) -> u64 when target_os = "linux";
      fn written = "llvm.sqrt.f32"(f32) -> f32;
    }"#;
    let project = Project::new(&[("a.def", &format!("{INCLUDE}{rows}"))]);
    assert_eq!(assert_llvm_agrees(&project, "a.def"), 11);
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_wrong_row_is_refused() {
    let rows = [
        (r#"fn a = "llvm.ctpup"(u32) -> u32;"#, "LLVM has no intrinsic `llvm.ctpup`"),
        (
            r#"fn b = "llvm.sqrt.f64"(f32) -> f32;"#,
            "has the suffix `.f32` with these types, not `.f64`",
        ),
        (
            r#"fn c = "llvm.ctpop"(f32) -> f32;"#,
            "returns an integer or a vector of them here, not `float`",
        ),
        (r#"fn d = "llvm.ctpop"(u8) -> u16;"#, "takes `i16` here, not `i8`"),
        (r#"fn e = "llvm.trap"(...);"#, "takes 0 parameters, not 0 and `...`"),
        (r#"fn f = "llvm.readcyclecounter"() -> usize;"#, "not `i32` on i686-unknown-linux-gnu"),
        (r#"fn g = "llvm.bswap"(c_long) -> c_long;"#, "in another way than `usize` does"),
        (
            r#"fn h = "llvm.bitreverse"(usize) -> usize; fn i = "llvm.bitreverse"(u64) -> u64;"#,
            "two rows are both",
        ),
    ];
    let text = format!("{INCLUDE}runtime Rt {{\n{}\n}}", rows.map(|row| row.0).join("\n"));
    let run = Project::new(&[("a.def", &text)])
        .attrgen(&format!("check a.def {} --message-format short", include_flag()));
    let errors: Vec<&str> = run.stderr.lines().filter(|line| line.contains("error[")).collect();
    assert_eq!(errors.len(), rows.len(), "{}", run.stderr);
    for ((error, (_, words)), line) in errors.iter().zip(rows).zip(3..) {
        assert!(error.starts_with(&format!("a.def:{line}:")) && error.contains(words), "{error}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_manual_shows_what_is_declared() {
    let page = std::fs::read_to_string(here().join("../../../docs/intrinsics.md")).unwrap();
    let block = |language: &str| {
        let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
        rest.split("```").next().unwrap()
    };
    let arguments = format!("a.def {} --target wasm32-unknown-unknown", include_flag());
    let declared = Project::new(&[("a.def", block("td"))]).declarations(&arguments);
    assert_eq!(declared, block("llvm").lines().collect::<Vec<_>>());
}

#[test]
fn without_llvms_table_a_row_is_taken_as_written_with_a_warning() {
    let project =
        Project::new(&[("a.def", r#"runtime Rt { fn ones = "llvm.ctpop.i8"(u8) -> u8; }"#)]);
    assert_eq!(
        project.declarations(&format!("a.def --target {X86}")),
        ["declare i8 @llvm.ctpop.i8(i8)"]
    );
    project.attrgen("check a.def --deny warnings").fails(1, "unchecked-intrinsic");
}

#[test]
fn a_gen_that_yields_nothing_says_so() {
    let project = Project::new(&[("sets.def", "attrs Quiet { nounwind }")]);
    project.attrgen("check sets.def --deny warnings").ok();
    project.attrgen("gen sets.def --deny warnings").fails(1, "nothing-generated");
}
