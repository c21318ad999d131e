//! Holds the prelude, the operation table and generated code against MLIR's own tools.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::project::Project;
use crate::{attrgen, here, stdout};

pub fn llvm(folder: &str) -> String {
    stdout(Command::new("llvm-config-22").arg(folder).output().unwrap()).trim().to_owned()
}

fn tool(name: &str) -> Command {
    Command::new(Path::new(&llvm("--bindir")).join(name))
}

fn tblgen(name: &str, action: &str, file: &Path, include: &str) -> String {
    stdout(tool(name).arg(action).arg(file).args(["-I", include]).output().unwrap())
}

fn feed(command: &mut Command, input: &str) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_dialect_means_the_same_with_mlirs_headers_and_with_the_prelude() {
    let (folder, include) = (here().join("geo"), llvm("--includedir"));
    for action in ["-gen-attrdef-defs", "-gen-typedef-defs", "-gen-enum-defs", "-gen-op-decls"] {
        tblgen("mlir-tblgen", action, &folder.join("geo.td"), &include);
    }
    let theirs = stdout(attrgen(&folder, &["gen", "geo.td", "-I", &include]));
    assert!(theirs == stdout(attrgen(&folder, &["gen", "geo.td"])));
}

/// Each class with its arguments, and each named definition, with the names of their fields.
fn declarations(records: &str) -> BTreeMap<String, (Vec<String>, Vec<String>)> {
    let mut all = BTreeMap::new();
    for record in records.split("\n}\n") {
        let Some(start) =
            record.find("class ").filter(|at| *at < 60).or_else(|| record.find("def "))
        else {
            continue;
        };
        let record = &record[start..];
        let key = record.split(['<', '{']).next().unwrap().trim();
        let name = key.split(' ').nth(1).unwrap();
        let head = record
            .split("> {")
            .next()
            .filter(|_| record[key.len()..].starts_with('<'))
            .unwrap_or_default();
        let prefix = format!(" {name}:");
        let arguments = head.split(&prefix).skip(1).filter_map(|rest| {
            let (argument, default) =
                rest.split_once(" = ").filter(|(word, _)| !word.contains([' ', ',', ')', '.']))?;
            Some(format!("{argument}{}", if default.starts_with('?') { "" } else { "=" }))
        });
        // The lines of a code block may look like fields.
        let outside_code: String =
            record.split("[{").map(|part| part.rsplit("}]").next().unwrap()).collect();
        let fields = outside_code
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.split_once(" = ")?.0.split(' ').nth(1))
            .filter(|field| !field.is_empty());
        if !name.starts_with('_') && !name.starts_with("anonymous") {
            all.insert(key.to_owned(), (arguments.collect(), fields.map(str::to_owned).collect()));
        }
    }
    all
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_prelude_and_mlirs_headers_have_the_same_classes_and_fields() {
    let prelude = Path::new(env!("CARGO_MANIFEST_DIR")).join("dialects/src/ods/prelude");
    let scratch = tempfile::tempdir().unwrap();
    let mut includes = String::new();
    for folder in ["Bytecode", "IR", "Interfaces", "Pass", "Rewrite", "Transforms"] {
        std::fs::create_dir_all(scratch.path().join("mlir").join(folder)).unwrap();
        for entry in std::fs::read_dir(prelude.join(folder)).unwrap().map(Result::unwrap) {
            let name = format!("mlir/{folder}/{}", entry.file_name().display());
            std::fs::copy(entry.path(), scratch.path().join(&name)).unwrap();
            includes += &format!("include \"{name}\"\n");
        }
    }
    let all = scratch.path().join("all.td");
    std::fs::write(&all, includes).unwrap();
    let read =
        |include: &str| declarations(&tblgen("llvm-tblgen", "--print-records", &all, include));
    let (mut ours, theirs) = (read(scratch.path().to_str().unwrap()), read(&llvm("--includedir")));
    // MLIR added these after version 22.
    ours.remove("def Builtin_DenseTypedElementsAttr").unwrap();
    ours.remove("def DenseElementTypeInterface").unwrap();
    assert!(ours.len() > 500, "{}", ours.len());
    let unlike = ours.iter().filter(|(name, (arguments, fields))| {
        theirs.get(*name).is_none_or(|(their_arguments, their_fields)| {
            // Nothing can inherit from a `def`, so only a class needs every field.
            let lacks =
                name.starts_with("class") && their_fields.iter().any(|each| !fields.contains(each));
            lacks
                || their_arguments != arguments
                || fields.iter().any(|each| !their_fields.contains(each))
        })
    });
    let unlike: Vec<_> =
        unlike.map(|(name, ours)| format!("{name}: {ours:?}, {:?}", theirs.get(name))).collect();
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
    let missing: Vec<_> = theirs.keys().filter(|name| !ours.contains_key(*name)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_operation_table_agrees_with_mlir_tblgen() {
    let include = llvm("--includedir");
    for file in ["Arith/IR/ArithOps.td", "MemRef/IR/MemRefOps.td", "SCF/IR/SCFOps.td"] {
        let path = format!("{include}/mlir/Dialect/{file}");
        let cpp = |action| tblgen("mlir-tblgen", action, Path::new(&path), &include);
        let (declarations, definitions) = (cpp("-gen-op-decls"), cpp("-gen-op-defs"));
        let mut theirs = BTreeMap::new();
        for class in
            declarations.split("\nclass ").filter(|class| class.contains(" : public ::mlir::Op<"))
        {
            let (head, body) = class.split_once('\n').unwrap();
            let name =
                body.split_once("getOperationName() {").unwrap().1.split('"').nth(1).unwrap();
            let answers = [
                ("AlwaysSpeculatableImplTrait", "Speculatable"),
                ("RecursivelySpeculatableImplTrait", "RecursivelySpeculatable"),
                ("ConditionallySpeculatable", "Conditional"),
            ];
            let answer = answers
                .iter()
                .find(|(name, _)| head.contains(name))
                .map_or("NotSpeculatable", |each| each.1);
            let effects = definitions
                .split_once(&format!("void {}::getEffects(", head.split(' ').next().unwrap()));
            let has_none = effects.is_some_and(|(_, rest)| {
                rest.split_once('{').unwrap().1.trim_start().starts_with('}')
            });
            theirs.insert(
                name,
                json!([
                    answer,
                    answer == "Speculatable" && has_none,
                    head.contains("::ConstantLike")
                ]),
            );
        }
        let arguments = ["gen", &path, "-I", &include, "--no-hooks", "--emit", "json"];
        let ours: Value = serde_json::from_str(&stdout(attrgen(&here(), &arguments))).unwrap();
        let ours = ours["dialects"][0]["operations"].as_array().unwrap().iter().map(|row| {
            (
                row["name"].as_str().unwrap(),
                json!([row["speculatability"], row["pure"], row["constant_like"]]),
            )
        });
        assert!(theirs.len() > 10);
        assert_eq!(ours.collect::<BTreeMap<_, _>>(), theirs);
    }
}

fn llvm_dialect() -> Project {
    let project = Project::new("llvm");
    let includes =
        ["Ops", "Types"].map(|name| format!("include \"mlir/Dialect/LLVMIR/LLVM{name}.td\"\n"));
    let flags = ["--dialect", "llvm", "-I", &llvm("--includedir"), "--no-hooks"];
    project.generate("generated", &includes.concat(), &flags);
    project
}

const LLVM_TEXTS: &[&str] = &[
    "#llvm.fastmath<nsz,nnan>",
    "#llvm.fastmath<nsz,>",
    r#"#llvm.overflow<"nsw">"#,
    "#llvm<comdat   largest>",
    r#"#llvm.framePointerKind<"non-leaf">"#,
    r#"#llvm.mmra_tag<"a" : "b\n">"#,
    r#"#llvm.di_basic_type<name = "int", tag = DW_TAG_base_type, sizeInBits = 0x20, encoding = DW_ATE_signed>"#,
    r#"#llvm.di_label<file = #llvm.di_file<"a" in "b">, line = 0, scope = #llvm.di_module<isDecl = true>>"#,
    r#"#llvm.di_subprogram<subprogramFlags = "Pure|Definition">"#,
    "#llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(0, 32)]>",
    "#llvm.loop_annotation<unroll = #llvm.loop_unroll<followupAll = <>, count = 2>>",
    "#llvm.loop_annotation<unroll = <>, unroll = <>>",
    r#"#llvm.target_features<["+a","+b"]>"#,
    "#llvm.tbaa_root<>",
    "#llvm.dereferenceable<mayBeNull = true>",
    "!llvm.ptr<0>",
    "!llvm.ptr< 3 >",
    "!llvm.func<void (i32, ...)>",
];

#[test]
#[ignore = "needs LLVM 22"]
fn the_llvm_dialect_reads_and_prints_as_in_mlir_opt() {
    let ours = llvm_dialect().run(&[&["echo"], LLVM_TEXTS].concat());
    let theirs = LLVM_TEXTS.iter().map(|text| {
        let module = format!("module attributes {{x.a = {text}}} {{}}");
        let printed = feed(tool("mlir-opt").arg("--mlir-print-local-scope"), &module).stdout;
        let printed = String::from_utf8(printed).unwrap();
        let attribute = printed.split_once("x.a = ").and_then(|(_, rest)| rest.rsplit_once("} {"));
        attribute.map_or("refused", |(attribute, _)| attribute).to_owned()
    });
    assert_eq!(ours.lines().collect::<Vec<_>>(), theirs.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs LLVM 22"]
fn debug_information_is_written_again_at_about_its_size() {
    let source = "#include <map>\n#include <string>\n\
        int count(std::map<std::string, int> &all, const char *word) { return ++all[word]; }";
    let ir = stdout(feed(tool("clang").args("-g -S -emit-llvm -x c++ - -o -".split(' ')), source));
    let file =
        stdout(feed(tool("mlir-translate").args(["--import-llvm", "--mlir-print-debuginfo"]), &ir));
    let is_alias = |line: &&str| line.starts_with(['#', '!']);
    let aliases: Vec<&str> = file.lines().filter(is_alias).collect();
    assert!(aliases.len() > 1000, "{}", aliases.len());

    let project = llvm_dialect();
    let printed = project.run(&["aliases", project.write("map.mlir", &file).to_str().unwrap()]);
    let (before, after) = (aliases.join("\n").len(), printed.len());
    assert!(after < 2 * before, "{before} bytes became {after}");

    // MLIR makes the same module of the operations with these aliases as with its own.
    let operations: Vec<&str> = file.lines().filter(|line| !is_alias(line)).collect();
    let read = |text: &str| stdout(feed(tool("mlir-opt").arg("--mlir-print-debuginfo"), text));
    let theirs = read(&(aliases.join("\n") + "\n" + &operations.join("\n")));
    assert!(read(&(printed + &operations.join("\n"))) == theirs);
}
