//! What `apply` accepts is as sound to LLVM afterwards as it was before.

use proptest::prelude::RngExt as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::tool;
use crate::Project;

const ROUNDS: usize = 150;

const TARGETS: &[&str] = &["x86_64-unknown-linux-gnu", "s390x-linux-gnu", "i686-linux-gnu"];
const CONVENTIONS: &[&str] = &["", "", "fastcc", "preserve_mostcc"];
/// The attributes that change how a pointer is passed.
const PASSING: &[&str] =
    &["", "", "byval(i64)", "byval([3 x i64]) align 8", "sret(i64)", "inreg", "nest", "swiftself"];
const ON_POINTER: &[&str] =
    &["", "noundef", "nonnull", "readonly", "readnone", "nocapture", "dereferenceable(4)"];
const ON_FUNCTION: &[&str] = &[
    "",
    "cold",
    "nounwind",
    "noinline",
    "alwaysinline",
    "memory(read)",
    "memory(argmem: readwrite)",
    "\"frame-pointer\"=\"all\"",
];
const HEADER_WORDS: &[&str] = &[
    "",
    "unnamed_addr",
    "addrspace(1)",
    "section(\"s\")",
    "partition(\"p\")",
    "gc(\"shadow-stack\")",
];
const ENDINGS: &[&str] = &[
    "",
    "",
    "section \"s\" align 16",
    "partition \"p\" align 4 gc \"shadow-stack\"",
    "prefix i8 1",
];
/// What may stand between two tokens.
const GAPS: &[&str] = &[" ", " ", " ", " ", "\n", "\r\n\t", " ; call void @f()\n", " /* } */ "];

struct Draw(TestRng);

impl Draw {
    fn one(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.random_range(0..choices.len())]
    }

    /// Gives `usual` most of the time, so that many modules agree with their table.
    fn like(&mut self, usual: &'static str, choices: &[&'static str]) -> &'static str {
        if self.0.random_range(0..8) == 0 { self.one(choices) } else { usual }
    }

    /// A table of one function, and a module that has it and calls it.
    fn case(&mut self) -> (String, String) {
        let (convention, passing) = (self.one(CONVENTIONS), self.one(PASSING));
        let list = |words: &[&str]| {
            let words: Vec<&str> = words.iter().copied().filter(|word| !word.is_empty()).collect();
            words.join(", ").replace(") align", "), align")
        };
        let on_pointer = list(&[self.like(passing, PASSING), self.one(ON_POINTER), "noundef"]);
        let tables = self.like(convention, CONVENTIONS);
        let on_function = list(&[tables, self.one(ON_FUNCTION), self.one(HEADER_WORDS), "nosync"]);
        let table = format!("runtime Rt {{ fn f(ptr [{on_pointer}], u8) with {on_function}; }}");

        let parameters = format!("ptr {passing} {} %p ~ , i8 %n", self.one(ON_POINTER));
        let (own, ending) = (self.one(ON_FUNCTION), self.one(ENDINGS));
        let header = format!("{convention} ~ void ~ @f ~ ( ~ {parameters} ) ~ {own} #0 ~ {ending}");
        let function = match self.one(&["declare", "declare", "define"]) {
            "declare" => format!("declare ~ {header}"),
            _ => format!("define ~ {header} ~ {{ ret void }}"),
        };
        let (convention, passing) =
            (self.like(convention, CONVENTIONS), self.like(passing, PASSING));
        let callee = format!(
            "{convention} ~ {} ~ @f ( ptr {passing} %p, ~ i8 1 )",
            self.one(&["void", "void (ptr, i8)"])
        );
        let call = match self.one(&["call", "invoke", ""]) {
            "call" => format!("call {callee} ~ br label %done"),
            "invoke" => format!("invoke {callee} to label %done unwind label %caught"),
            _ => "br label %done".to_owned(),
        };
        let module = format!(
            "target triple = \"{}\" ~ {function} ~ declare void @handler() ~ \
             define void @user(ptr %p) personality ptr @handler {{ {call} ~ done: ret void ~ \
             caught: landingpad i8 cleanup ret void }} ~ attributes #0 = ~ {{ {} nofree }}",
            self.one(TARGETS),
            self.one(ON_FUNCTION),
        );
        (table, module.split('~').flat_map(|part| [part, self.one(GAPS)]).collect())
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_module_that_verifies_and_lints_still_does() {
    let (project, opt) = (Project::new(&[]), tool(22, "opt"));
    let complaints = |file: &str| {
        let run = project.run(&opt, &format!("-passes=verify,lint -disable-output {file}"));
        // LLVM gives a direct call the extensions of its callee, though its lint wants them twice.
        let is_complaint =
            |line: &&str| !line.starts_with(' ') && !line.contains("zeroext not present");
        run.stderr.lines().filter(is_complaint).collect::<String>()
    };
    let mut draw = Draw(TestRng::from_seed(RngAlgorithm::ChaCha, &[12; 32]));
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..ROUNDS {
        let (table, module) = draw.case();
        project.write("a.def", &table);
        project.write("m.ll", &module);
        if !complaints("m.ll").is_empty() {
            continue;
        }
        let run = project.attrgen("apply a.def m.ll -o m.ll");
        let after = project.read("m.ll");
        if run.status == 0 {
            accepted += 1;
            assert_eq!(complaints("m.ll"), "", "{table}\n{module}\n{after}");
            assert_eq!(project.attrgen("apply a.def m.ll").ok(), after, "{table}");
        } else {
            refused += 1;
            assert!(run.status == 1 && !run.stderr.contains("E0002"), "{module}\n{}", run.stderr);
            assert_eq!(after, module);
        }
    }
    assert!(accepted > ROUNDS / 4 && refused > ROUNDS / 10, "{accepted} and {refused}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn clangs_calls_and_definitions_with_structs_fit_the_table() {
    let table = "struct Span { start: ptr, len: usize } struct Point { x: f32, y: f32 }
        struct Big { tag: u8, cells: [f64; 5] } union Word { bits: u64, real: f64 }
        runtime Rt {
          fn outside(Span, Point, Big, Word, u8) -> Big with nounwind, memory(none);
          fn inside(Big, Point) -> Span with nounwind;
        }";
    let source = "typedef struct { void *start; __SIZE_TYPE__ len; } Span;
        typedef struct { float x, y; } Point;
        typedef struct { unsigned char tag; double cells[5]; } Big;
        typedef union { unsigned long long bits; double real; } Word;
        Big outside(Span, Point, Big, Word, unsigned char);
        Span inside(Big big, Point point) {
          Span span = { 0, 1 };
          span.len = outside(span, point, big, (Word) { 2 }, 3).tag;
          return span;
        }";
    let project = Project::new(&[("a.def", table), ("a.c", source)]);
    for target in [
        "x86_64-linux-gnu",
        "x86_64-pc-windows-msvc",
        "i686-linux-gnu",
        "aarch64-linux-gnu",
        "arm64-apple-macos",
        "armv7-linux-gnueabihf",
        "riscv64-linux-gnu",
        "s390x-linux-gnu",
        "powerpc64le-linux-gnu",
        "wasm32",
    ] {
        project
            .run(tool(22, "clang"), &format!("--target={target} -S -emit-llvm -o m.ll a.c"))
            .ok();
        project.attrgen("apply a.def m.ll -o new.ll").ok();
        assert_ne!(project.read("new.ll"), project.read("m.ll"), "{target}");
        let run = project.run(tool(22, "opt"), "-passes=verify,lint -disable-output new.ll");
        assert_eq!((run.status, &*run.stderr), (0, ""), "{target}");
    }
}
