//! attrgen accepts just what LLVM's verifier does, in each version.

use attrgen_runtime::function::{Declaration, Kind};
use proptest::prelude::RngExt as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{printed, tool};
use crate::{Project, X86};

const TYPES: &[&str] =
    &["ptr", "ptr", "ptr", "i32", "i32", "i8", "float", "<2 x ptr>", "{ float, float }"];

const VALUED: &[&str] = &[
    "align 8",
    "alignstack(16)",
    "allockind(\"alloc,zeroed\")",
    "allocsize(1)",
    "byref(i64)",
    "byval({ ptr, i8 })",
    "captures(none)",
    "captures(ret: address)",
    "dereferenceable(8)",
    "dereferenceable_or_null(4)",
    "elementtype(i8)",
    "inalloca(i32)",
    "initializes((0, 4))",
    "memory(argmem: read)",
    "memory(read, errnomem: write, target_mem1: none)",
    "nofpclass(nan)",
    "preallocated(i32)",
    "range(i32 1, 0)",
    "range(i32 0, 0)",
    "sret(i64)",
    "uwtable(sync)",
    "vscale_range(1, 16)",
    "\"frame-pointer\"=\"reserved\"",
    "\"no-jump-tables\"=\"maybe\"",
];

fn attributes() -> Vec<&'static str> {
    let is_flag = |name: &&str| {
        !["unnamed_addr", "dso_local", "addrspace"].contains(name)
            && name.parse::<attrgen_runtime::function::Attribute>().is_ok()
    };
    Kind::ALL.iter().map(|kind| kind.name()).filter(is_flag).chain(VALUED.iter().copied()).collect()
}

/// `declare` lines of `@f`: each attribute on each sort of slot.
fn singles() -> Vec<String> {
    let lines = |attribute: &str| {
        let ty = match attribute.split('(').next().unwrap() {
            "signext" | "zeroext" | "range" | "allocalign" => "i32",
            "nofpclass" => "float",
            _ => "ptr",
        };
        [
            format!("declare void @f(ptr, i32) {attribute}"),
            format!("declare {attribute} {ty} @f()"),
            format!("declare void @f({ty} {attribute})"),
        ]
    };
    attributes().into_iter().flat_map(lines).collect()
}

/// Declarations with these types, and up to two attributes that can stand on each slot.
fn drawn(random: &mut TestRng, count: usize, types: &[&str]) -> Vec<String> {
    let pool = |template: &str| -> Vec<&str> {
        let stands =
            |attribute: &&str| template.replace('_', attribute).parse::<Declaration>().is_ok();
        attributes().into_iter().filter(stands).collect()
    };
    let pools = ["declare void @f() _", "declare _ ptr @f()", "declare void @f(ptr _)"].map(pool);
    let line = |random: &mut TestRng| {
        let mut slot = |pool: &[&'static str], most: usize| {
            let chosen: Vec<&str> = (0..random.random_range(0..=most))
                .map(|_| pool[random.random_range(0..pool.len())])
                .collect();
            // LLVM keeps the last of one kind, where attrgen merges.
            let is_memory = |word: &str| {
                word.contains("mem") || word.starts_with("read") || word == "writeonly"
            };
            let is_twice = |a: &str, b: &str| {
                a[..3] == b[..3] && (a.contains('(') || b.contains('('))
                    || a.contains("capture") && b.contains("capture")
                    || pool == pools[0] && is_memory(a) && is_memory(b)
            };
            (
                if chosen.len() == 2 && is_twice(chosen[0], chosen[1]) {
                    chosen[..1].join(" ")
                } else {
                    chosen.join(" ")
                },
                types[random.random_range(0..types.len())],
            )
        };
        let [function, result, first, second] =
            [(0, 2), (1, 1), (2, 2), (2, 1)].map(|(pool, most)| slot(&pools[pool], most));
        let result = if result.0.is_empty() && types.len() > 1 {
            "void".to_owned()
        } else {
            format!("{} {}", result.0, result.1)
        };
        format!(
            "declare {result} @f({} {}, {} {}) {}",
            first.1, first.0, second.1, second.0, function.0
        )
    };
    (0..count).map(|_| line(random)).collect()
}

fn seeded() -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[22; 32])
}

fn module<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines
        .into_iter()
        .enumerate()
        .map(|(index, line)| line.replace("@f(", &format!("@f{index}(")) + "\n")
        .collect()
}

/// The lines that attrgen accepts, and those that it refuses.
fn judged(project: &Project, lines: Vec<String>, llvm: u32) -> (Vec<String>, Vec<String>) {
    project.write("all.ll", module(&lines));
    let stderr = project
        .attrgen(&format!(
            "check all.ll --allow all --message-format short --target {X86} --llvm {llvm}"
        ))
        .stderr;
    let (good, bad): (Vec<_>, Vec<_>) =
        (1..).zip(lines).partition(|(line, _)| !stderr.contains(&format!("all.ll:{line}:")));
    (good.into_iter().map(|each| each.1).collect(), bad.into_iter().map(|each| each.1).collect())
}

#[test]
#[ignore = "needs LLVM 22"]
fn verdicts_and_meanings_are_llvms() {
    let (project, assembler) = (Project::new(&[]), tool(22, "llvm-as"));
    let (accepted, refused) =
        judged(&project, [singles(), drawn(&mut seeded(), 900, TYPES)].concat(), 22);
    assert!(accepted.len() > 300 && refused.len() > 300);
    project.write("good.ll", module(&accepted));
    project.attrgen("gen good.ll --allow all --emit llvm -o again.ll").ok();
    assert_eq!(printed(&project, "again.ll"), printed(&project, "good.ll"));
    for line in refused {
        project.write("bad.ll", &line);
        assert_ne!(project.run(&assembler, "bad.ll").status, 0, "LLVM accepts {line}");
    }
}

/// Each line of the file stands alone. They try the rules on string attributes, target types and
/// conventions, which random attributes seldom meet.
#[test]
#[ignore = "needs LLVM 22"]
fn rare_rules_are_llvms() {
    let (project, assembler) = (Project::new(&[]), tool(22, "llvm-as"));
    let lines = include_str!("rare.txt").lines().map(str::to_owned).collect();
    let (accepted, refused) = judged(&project, lines, 22);
    project.write("good.ll", module(&accepted));
    project.run(&assembler, "good.ll").ok();
    for line in refused {
        project.write("bad.ll", &line);
        assert_ne!(project.run(&assembler, "bad.ll").status, 0, "LLVM accepts {line}");
    }
}

#[test]
#[ignore = "needs LLVM 16, 19 and 22"]
fn output_for_each_version_assembles_with_it() {
    let project = Project::new(&[]);
    let conventions = (0..128).map(|number| format!("declare cc {number} void @f()"));
    let lines = [singles(), drawn(&mut seeded(), 900, TYPES), conventions.collect()].concat();
    for llvm in [16, 19, 22] {
        let (accepted, _) = judged(&project, lines.clone(), llvm);
        assert!(accepted.len() > 300, "LLVM {llvm} takes only {}", accepted.len());
        project.write("good.ll", module(&accepted));
        project
            .attrgen(&format!("gen good.ll --allow all --emit llvm --llvm {llvm} -o out.ll"))
            .ok();
        project.run(tool(llvm, "llvm-as"), "out.ll").ok();
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn whatever_append_accepts_llvm_accepts() {
    let project = Project::new(&[]);
    let (accepted, _) = judged(&project, drawn(&mut seeded(), 300, &["ptr"]), 22);
    let declarations: Vec<Declaration> =
        accepted.iter().map(|line| line.parse().unwrap()).collect();
    let mut results = Vec::new();
    for (index, existing) in declarations.iter().enumerate() {
        for added in declarations.iter().skip(index).take(40) {
            let mut result = existing.clone();
            results.extend(result.append(added).ok().map(|()| result.to_string()));
        }
    }
    assert!(results.len() > 1000);
    project.write("appended.ll", module(&results));
    project.run(tool(22, "llvm-as"), "appended.ll").ok();
}
