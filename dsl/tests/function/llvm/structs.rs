//! Thunks, the C header and `apply`, against LLVM and C compilers.

use attrgen_runtime::function::{Declaration, Kind, Slot};

use super::tool;
use crate::Project;

const TARGETS: &str = "x86_64-linux-gnu x86_64-apple-darwin x86_64-pc-windows-msvc x86_64-pc-windows-gnu \
    i686-linux-gnu aarch64-linux-gnu aarch64-apple-darwin aarch64-pc-windows-msvc armv7-linux-gnueabihf \
    riscv64-linux-gnu loongarch64-linux-gnu s390x-linux-gnu powerpc64le-linux-gnu wasm32-unknown-unknown";

const TABLE: &str = "
    struct Span { start: ptr, len: usize }
    struct Flagged { weight: f32, is_set: bool }
    struct Rgb with packed { channels: [u8; 3] }
    struct Point { x: f32, y: f32, z: f32 }
    struct Large with align 16 { cells: [i64; 9], span: Span }
    union Word { bits: u64, real: f64 }
    runtime Rt {
      fn mix(Flagged, i8, Rgb, Word, c_longdouble) -> Flagged with Pure;
      fn turn(Point) -> Point with nounwind;
      fn grow(Large, Span, state: ptr [nonnull], Span, Span) -> Large with Pure;
    }";

const BODIES: &str = r#"
    #include "rt.h"
    Flagged mix(Flagged f, int8_t n, Rgb c, Word w, long double l) {
      return (Flagged){ f.weight + n + c.channels[2] + w.real + l, !f.is_set };
    }
    Point turn(Point p) { return (Point){ p.y, p.z, p.x }; }
    Large grow(Large l, Span a, void *state, Span b, Span c) {
      l.cells[8] += a.len + 10 * b.len + 100 * c.len;
      l.span.start = state;
      return l;
    }"#;

/// It returns the number of the first step that went wrong.
const CALLER: &str = r#"
    #include "rt.h"
    void mix_(Flagged *, Flagged *, int8_t, Rgb *, Word *, long double) ATTRGEN_SYMBOL("mix.thunk");
    void turn_(Point *, Point *) ATTRGEN_SYMBOL("turn.thunk");
    void grow_(Large *, Large *, Span *, void *, Span *, Span *) ATTRGEN_SYMBOL("grow.thunk");
    int main(void) {
      Flagged f = { 0.5, false };
      mix_(&f, &f, -1, &(Rgb){ { 1, 2, 30 } }, &(Word){ .real = 200 }, 1000);
      if (f.weight != 1229.5 || !f.is_set) return 1;
      Point p = { 1, 2, 3 };
      turn_(&p, &p);
      if (p.x != 2 || p.y != 3 || p.z != 1) return 2;
      Large in = { .cells[8] = 4000 }, out;
      grow_(&out, &in, &(Span){ 0, 1 }, &p, &(Span){ 0, 2 }, &(Span){ 0, 3 });
      return out.cells[8] == 4321 && out.span.start == &p && in.cells[8] == 4000 ? 0 : 3;
    }"#;

fn project() -> Project {
    let project = Project::new(&[("a.def", TABLE), ("bodies.c", BODIES), ("caller.c", CALLER)]);
    project.attrgen("gen a.def --emit c -o rt.h --deny warnings").ok();
    project
}

#[test]
#[ignore = "needs LLVM 22 and gcc"]
fn values_reach_a_c_body_through_the_thunks() {
    let project = project();
    project.attrgen("gen a.def --emit thunks -o thunks.ll").ok();
    project.run("gcc", "-Wall -Wextra -Wno-psabi -Werror -c bodies.c").ok();
    project.run(tool(22, "clang"), "-O1 -c -emit-llvm caller.c").ok();
    project.run(tool(22, "llvm-link"), "caller.bc thunks.ll -o linked.bc").ok();
    for level in ["-O0", "-O2"] {
        project.run(tool(22, "clang"), &format!("{level} linked.bc bodies.o -o run")).ok();
        project.run(project.path("run"), "").ok();
    }
}

#[test]
#[ignore = "needs LLVM 16 and 22"]
fn thunks_compile_for_every_target() {
    let project = project();
    for (target, llvm) in TARGETS.split(' ').flat_map(|target| [(target, 16), (target, 22)]) {
        project
            .attrgen(&format!("gen a.def --emit thunks -o t.ll --target {target} --llvm {llvm}"))
            .ok();
        project.run(tool(llvm, "llc"), &format!("-mtriple={target} -filetype=null t.ll")).ok();
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn apply_follows_the_lowering_of_a_module_from_clang() {
    let project = project();
    let calls = "#include \"rt.h\"\nvoid f(Large *l, Point *p, Flagged *f, Rgb *c, Word *w) {\n\
        *l = grow(*l, l->span, l, l->span, l->span); *p = turn(*p); *f = mix(*f, 1, *c, *w, 2); }";
    project.write("calls.c", calls);
    for target in TARGETS.split(' ') {
        // Without the header's attributes, all promises come from the table.
        let flags = "-ffreestanding -S -emit-llvm -DATTRGEN_ATTRIBUTES(...)= calls.c -o m.ll";
        project.run(tool(22, "clang"), &format!("--target={target} {flags}")).ok();
        project.attrgen("apply a.def m.ll -o new.ll").ok();
        let grow = super::printed(&project, "-passes=verify new.ll")
            .into_iter()
            .find(|line| line.contains("@grow("));
        let grow = grow.unwrap();
        assert_eq!(grow.matches("nonnull").count(), 1, "{target}: {grow}");
        assert!(
            grow.contains("memory(argmem: readwrite)") && !grow.contains("speculatable"),
            "{grow}"
        );
    }
}

/// Each row that C can say on some targets only, and the words of the triples where it must.
const AWKWARD: &[(&str, &str)] = &[
    ("(llvm(i8))", "aarch64-linux aarch64-pc x86_64-pc"),
    ("(llvm(i1))", "aarch64-linux aarch64-pc"),
    ("() -> llvm(i16) [signext]", "x86_64-linux darwin s390x wasm"),
    ("(llvm(i32)) -> llvm(i32)", "86 arm aarch64 wasm mipsel"),
    ("(llvm(i32) [zeroext])", "86 s390x powerpc"),
    ("(llvm(i128)) -> llvm(i128)", "x86_64-linux aarch64 riscv64"),
    ("(llvm(x86_fp80)) -> llvm(x86_fp80)", "x86_64-linux i686-linux"),
    ("(llvm(fp128)) -> llvm(fp128)", "aarch64-linux riscv64 wasm"),
    ("(llvm(ppc_fp128))", "powerpc64le"),
    ("(u8, bool) -> i16 with x86_64_sysvcc", "x86_64"),
    ("(u8, bool) -> i16 with win64cc", "x86_64"),
    ("(llvm(i8)) with win64cc", "x86_64"),
    ("(u8, ...) with preserve_mostcc", "x86_64 aarch64"),
    ("(u8) with preserve_allcc", "x86_64 aarch64"),
    ("(u8) with preserve_nonecc", "x86_64 aarch64"),
    ("(u8, bool, ptr) -> i32 with swiftcc", "x86_64 aarch64 s390x"),
    ("(u8, ptr) with swifttailcc", "x86_64 aarch64"),
    ("(u8, ptr) with aarch64_vector_pcs", "aarch64-linux aarch64-apple"),
    ("(u8, i64) with x86_stdcallcc", "i686"),
    ("(ptr, i32) with x86_thiscallcc", "i686"),
    ("(f64, ptr [inreg], u8 [inreg], i64) with x86_fastcallcc", "i686"),
    ("(u8, f32) with x86_vectorcallcc", "x86_64"),
    ("(ptr, i32) with x86_fastcallcc", ""),
    ("(ptr, ...) with x86_stdcallcc", ""),
    ("(llvm(i1) [signext])", ""),
];

#[test]
#[ignore = "needs LLVM 22"]
fn the_header_shows_a_prototype_only_where_c_agrees_with_the_table() {
    let rows: String =
        AWKWARD.iter().enumerate().map(|(n, (row, _))| format!("fn f{n}_{row};\n")).collect();
    let project = Project::new(&[("a.def", &format!("runtime Rt {{ {rows} }}"))]);
    project.attrgen("gen a.def --emit c -o rt.h").ok();
    let others =
        "i686-pc-windows-msvc mipsel-linux-gnu mips64-linux-gnuabi64 sparcv9-linux riscv32-linux";
    for target in TARGETS.split(' ').chain(others.split(' ')) {
        let clang = |arguments: &str| {
            let flags = format!("--target={target} -ffreestanding -Wall -Werror -o - {arguments}");
            project.run(tool(22, "clang"), &flags).ok()
        };
        let seen = clang("-E rt.h");
        let visible: Vec<usize> =
            (0..AWKWARD.len()).filter(|n| seen.contains(&format!(" f{n}_("))).collect();
        let uses: String =
            visible.iter().map(|n| format!("void *use{n} = (void *)f{n}_;\n")).collect();
        project.write("use.c", format!("#include \"rt.h\"\n{uses}"));
        let (module, table) = (
            clang("-S -emit-llvm use.c"),
            project.declarations(&format!("a.def --target {target}")),
        );
        let mut bodies = module.lines().filter(|line| line.starts_with("declare"));
        for (n, (row, words)) in AWKWARD.iter().enumerate() {
            if visible.contains(&n) {
                let body = bodies.next().unwrap().split(" #").next().unwrap();
                assert!(can_call(&table[n], body, target), "{target}: {} and {body}", table[n]);
            } else {
                let is_expected = words.split_whitespace().any(|word| target.contains(word));
                assert!(!is_expected, "{target} hides {row}");
            }
        }
    }
}

/// Whether a caller and a body agree. One side may extend a value even if the other does not need
/// that.
fn can_call(caller: &str, body: &str, target: &str) -> bool {
    let [caller, body] = [caller, body].map(|line| line.parse::<Declaration>().unwrap());
    // clang leaves out the convention that the target has anyway.
    let own = if target.contains("windows") { 79 } else { 78 };
    let convention = |each: &Declaration| {
        Some(each.attributes(Slot::Function).convention())
            .filter(|&number| number != 0 && number != own)
    };
    let is_served = |(slot, _)| {
        let (giver, taker) = if slot == Slot::Result { (&body, &caller) } else { (&caller, &body) };
        let has = |each: &Declaration, kind| each.attributes(slot).has(kind);
        // On 32-bit MIPS an `i32` fills its register, so its extension changes nothing.
        let is_moot = target.starts_with("mipsel") && caller.to_string().contains("(i32");
        has(giver, Kind::InReg) == has(taker, Kind::InReg)
            && (is_moot
                || [Kind::SignExt, Kind::ZeroExt]
                    .iter()
                    .all(|&kind| has(giver, kind) || !has(taker, kind)))
    };
    (caller.result(), caller.parameters(), convention(&caller))
        == (body.result(), body.parameters(), convention(&body))
        && caller.slots().skip(1).all(is_served)
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_store_before_a_call_is_seen_when_its_pointer_travels_in_a_struct() {
    const CALLER: &str = "
        define i64 @main() {
          %cell = alloca i64
          %span = alloca { ptr, ptr }, align 8
          store ptr %cell, ptr %span
          store i64 1111, ptr %cell
          %first = call i64 @first.thunk(ptr %span)
          store i64 2222, ptr %cell
          %second = call i64 @first.thunk(ptr %span)
          %sum = add i64 %first, %second
          ret i64 %sum
        }";
    let table = "struct Span { start: ptr, len: usize }
        runtime Rt { fn first(Span) -> i64 with nounwind, willreturn, memory(argmem: read); }";
    let project = Project::new(&[("a.def", table)]);
    for triple in TARGETS.split(' ') {
        let thunks = project.attrgen(&format!("gen a.def --emit thunks --target {triple}")).ok();
        project.write("m.ll", thunks + CALLER);
        let optimised =
            project.run(tool(22, "opt"), &format!("-O2 -S -mtriple={triple} m.ll")).ok();
        let counts = ["store i64 1111", "store i64 2222", "call i64 @first("]
            .map(|it| optimised.matches(it).count());
        assert_eq!(counts, [1, 1, 2], "{triple}: {optimised}");
    }
}
