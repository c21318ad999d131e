//! Seeded random structs go from attrgen's thunks to bodies that rustc has compiled.

#[path = "../../../../runtime/tests/abi/random.rs"]
mod random;

use attrgen_runtime::function::__compiler::{Deviation, Partner};
use attrgen_runtime::function::{Signature, Slot, Target, Type};

use self::random::Chance;
use super::tool;
use crate::{Project, Run};

/// qemu's name for it, and the code that exits with `main`'s result.
type Machine = (&'static str, &'static str);

/// rustc's triple and clang's, and the machine of those that are run.
const TARGETS: &[(&str, &str, Option<Machine>)] = &[
    (
        "x86_64-unknown-linux-gnu",
        "x86_64-linux-gnu",
        Some(("x86_64", "call main; mov %eax, %edi; mov $60, %eax; syscall")),
    ),
    (
        "aarch64-unknown-linux-gnu",
        "aarch64-linux-gnu",
        Some(("aarch64", "bl main; mov x8, 93; svc 0")),
    ),
    (
        "riscv64gc-unknown-linux-gnu",
        "riscv64-linux-gnu",
        Some(("riscv64", "call main; li a7, 93; ecall")),
    ),
    (
        "s390x-unknown-linux-gnu",
        "s390x-linux-gnu",
        Some(("s390x", "aghi %r15, -160; brasl %r14, main; svc 1")),
    ),
    ("i686-unknown-linux-gnu", "i686-linux-gnu", None),
    ("armv7-unknown-linux-gnueabihf", "armv7-linux-gnueabihf", None),
    ("loongarch64-unknown-linux-gnu", "loongarch64-linux-gnu", None),
    ("powerpc64le-unknown-linux-gnu", "powerpc64le-linux-gnu", None),
    ("aarch64-apple-darwin", "aarch64-apple-darwin", None),
    ("x86_64-pc-windows-msvc", "x86_64-pc-windows-msvc", None),
    ("wasm32-unknown-unknown", "wasm32-unknown-unknown", None),
];

/// Only the host has a standard library here, so the bodies bring the little that they need.
const RUST_START: &str = r#"
#![feature(no_core, lang_items)] #![no_core] #![allow(warnings)]
#[lang = "pointee_sized"] trait PointeeSized {}
#[lang = "meta_sized"] trait MetaSized: PointeeSized {}
#[lang = "sized"] trait Sized: MetaSized {}
#[lang = "copy"] trait Copy {}
#[lang = "drop_in_place"] unsafe fn drop_in_place<T>(_: *mut T) {}
impl<T: Copy, const N: usize> Copy for [T; N] {}
type ptr = *mut u8;
impl Copy for ptr {} impl Copy for u8 {} impl Copy for i16 {} impl Copy for u32 {} impl Copy for i64 {}
impl Copy for f32 {} impl Copy for f64 {}
"#;

const C_START: &str = r#"
#include "rt.h"
void *memcpy(void *to, const void *from, size_t size) {
  for (size_t at = 0; at < size; at++) ((volatile char *)to)[at] = ((const char *)from)[at];
  return to;
}
/* No byte makes a float a NaN, which a register may change. */
static void fill(void *value, size_t size) {
  static unsigned next;
  for (size_t at = 0; at < size; at++) ((char *)value)[at] = 1 + next++ % 101;
}
static int differs(const void *one, const void *other, size_t start, size_t end) {
  for (size_t at = start; at < end; at++) if (((const char *)one)[at] != ((const char *)other)[at]) return 1;
  return 0;
}
"#;

/// The three sides of some functions, as text.
struct Sources {
    target: Target,
    types: String,
    rows: String,
    rust: String,
    c: String,
    steps: String,
}

impl Sources {
    fn define(&mut self, ty: &Type) {
        let aggregate = match ty {
            Type::Array(element, _) => return self.define(element),
            Type::Aggregate(it) if !self.rust.contains(&format!("for {} ", it.name())) => it,
            _ => return,
        };
        aggregate.fields().iter().for_each(|(_, ty)| self.define(ty));
        let fields: String =
            aggregate.fields().iter().map(|(name, ty)| format!("{name}: {ty}, ")).collect();
        let keyword = if aggregate.is_union() { "union" } else { "struct" };
        let (with, repr) = match (aggregate.is_packed(), aggregate.align()) {
            (true, _) => ("with packed".to_owned(), "packed".to_owned()),
            (_, Some(bytes)) => (format!("with align {bytes}"), format!("align({bytes})")),
            _ => Default::default(),
        };
        self.types += &format!("{keyword} {ty} {with} {{ {fields}}}\n");
        self.rust +=
            &format!("#[repr(C, {repr})] {keyword} {ty} {{ {fields}}} impl Copy for {ty} {{}}\n");
    }

    /// The body stores each argument in a variable and returns another, and the caller compares.
    fn add(&mut self, number: usize, signature: &Signature) {
        let (mut parameters, mut stores, mut arguments, mut checks) =
            (Vec::new(), String::new(), Vec::new(), String::new());
        for (slot, ty) in signature.types() {
            self.define(ty);
            let name = format!("{number}_{}", slot.position());
            self.rows += &format!("static callers{name}: {ty}; static bodys{name}: {ty};\n");
            self.rust += &format!("unsafe extern \"C\" {{ static mut bodys{name}: {ty}; }}\n");
            self.c += &format!("__typeof__(bodys{name}) bodys{name}, callers{name};\n");
            let filled = if slot == Slot::Result { "bodys" } else { "callers" };
            self.steps += &format!("fill(&{filled}{name}, sizeof bodys{name});\n");
            for (start, end) in self.data(ty, 0) {
                checks += &format!(
                    "if (differs(&callers{name}, &bodys{name}, {start}, {end})) return {number};\n"
                );
            }
            if slot != Slot::Result {
                parameters.push(format!("p{name}: {ty}"));
                stores += &format!("bodys{name} = p{name}; ");
            }
            arguments.push(format!("{}callers{name}", if ty.is_composite() { "&" } else { "" }));
        }
        let (parameters, result) = (parameters.join(", "), &signature.result);
        self.rows += &format!("fn f{number}({parameters}) -> {result};\n");
        self.rust += &format!(
            "#[unsafe(no_mangle)] unsafe extern \"C\" fn f{number}({parameters}) -> {result} {{ {stores}bodys{number}_1 }}\n"
        );
        let (returned, assigned) = match result.is_composite() {
            true => ("void".to_owned(), String::new()),
            false => (format!("__typeof__({})", arguments[0]), arguments.remove(0) + " = "),
        };
        let types: Vec<String> = arguments.iter().map(|it| format!("__typeof__({it})")).collect();
        self.c += &format!(
            "{returned} thunk{number}({}) __asm__(\"f{number}.thunk\");\n",
            types.join(", ")
        );
        self.steps += &format!("{assigned}thunk{number}({});\n{checks}", arguments.join(", "));
    }

    /// The bytes of a value that are no padding.
    fn data(&self, ty: &Type, start: u64) -> Vec<(u64, u64)> {
        let layout = ty.layout(&self.target).unwrap();
        match ty {
            Type::Array(element, length) => (0..*length)
                .flat_map(|at| self.data(element, start + at * layout.size / length))
                .collect(),
            Type::Aggregate(it) => it
                .fields()
                .iter()
                .zip(layout.offsets)
                .flat_map(|((_, ty), at)| self.data(ty, start + at))
                .collect(),
            _ => vec![(start, start + layout.size)],
        }
    }
}

/// Whether `#[implements]` and `declaration` would both take it.
fn is_taken(signature: &Signature, target: &Target) -> bool {
    let is_aligned = |ty: &Type| matches!(ty, Type::Aggregate(it) if it.align().is_some());
    let is_beyond_rust =
        |ty: &Type| matches!(ty, Type::Aggregate(it) if it.is_packed()) && ty.holds(&is_aligned);
    !signature.is_variadic
        && signature.types().any(|(_, ty)| ty.is_composite())
        && !signature.types().any(|(_, ty)| ty.holds(&is_beyond_rust))
        && signature.declaration("f", target).is_ok()
        && Deviation::of(Partner::Rustc)
            .all(|deviation| deviation.find(signature, target).is_none())
}

#[test]
#[ignore = "needs LLVM 22, lld and qemu-user-static"]
fn random_structs_arrive_in_a_rust_body_or_are_refused() {
    // Raise it for a longer search.
    let rounds = std::env::var("ATTRGEN_ABI_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let mut chance = Chance::new();
    for &(of_rustc, triple, machine) in TARGETS.iter().cycle().take(rounds * TARGETS.len()) {
        let target = Target::new(triple, 22).unwrap();
        let scalars = vec![Type::U8, Type::I16, Type::U32, Type::I64, Type::Ptr];
        let mut signatures = chance.signatures(scalars, &target);
        signatures.retain(|signature| is_taken(signature, &target));
        assert!(signatures.len() > 20, "{triple} takes only {}", signatures.len());
        let (types, rows, steps) = Default::default();
        let mut sources =
            Sources { target, types, rows, rust: RUST_START.into(), c: C_START.into(), steps };
        (1..).zip(&signatures).for_each(|(number, signature)| sources.add(number, signature));
        let Sources { types, rows, rust, c, steps, .. } = sources;
        let table = format!("{types}runtime Rt {{\n{rows}}}");
        let project = Project::new(&[("a.def", &table), ("bodies.rs", &rust)]);
        let flags = format!(
            "--edition 2024 --crate-type lib -Cpanic=abort -O --emit llvm-ir,obj --target {of_rustc} bodies.rs"
        );
        let mut rustc = std::process::Command::new("rustc");
        Run::of(
            rustc.current_dir(project.path("")).env("RUSTC_BOOTSTRAP", "1").args(flags.split(' ')),
        )
        .ok();
        let applied = project.attrgen("apply a.def bodies.ll");
        assert_eq!(applied.status, 0, "{triple}: {}\n{types}", applied.stderr);
        let Some((qemu, start)) = machine else { continue };
        project.write("main.c", format!("{c}int main(void) {{\n{steps}return 0;\n}}\n__asm__(\".text; .globl _start; _start: {start}\");\n"));
        project.attrgen("gen a.def --emit c -o rt.h").ok();
        project.attrgen(&format!("gen a.def --emit thunks --target {triple} -o thunks.ll")).ok();
        // A thunk that nothing in its module calls would be dropped.
        project.write("thunks.ll", project.read("thunks.ll").replace("linkonce_odr", "weak_odr"));
        let flags = "-w -ffreestanding -nostdlib -static -fuse-ld=lld -Wl,--no-relax main.c thunks.ll bodies.o -o main";
        project.run(tool(22, "clang"), &format!("--target={triple} {flags}")).ok();
        let failed = project.run(format!("qemu-{qemu}-static"), "main").status;
        assert_eq!(failed, 0, "on {triple}, `f{failed}` gets or gives a wrong value:\n{table}");
    }
}
