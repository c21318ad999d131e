//! What C and Rust compilers make of attrgen's output, and attrgen of theirs.

use super::{folder, printed, tool};
use crate::{Project, here};

const SCALARS: &[(&str, &str)] = &[
    ("bool", "_Bool"),
    ("i8", "__INT8_TYPE__"),
    ("u8", "__UINT8_TYPE__"),
    ("i16", "__INT16_TYPE__"),
    ("u16", "__UINT16_TYPE__"),
    ("i32", "__INT32_TYPE__"),
    ("u32", "__UINT32_TYPE__"),
    ("i64", "__INT64_TYPE__"),
    ("u64", "__UINT64_TYPE__"),
    ("isize", "__INTPTR_TYPE__"),
    ("usize", "__SIZE_TYPE__"),
    ("f64", "double"),
];

const TARGETS: &str = "x86_64-linux-gnu x86_64-linux-gnux32 x86_64-apple-darwin x86_64-pc-windows-gnu \
    i686-pc-windows-msvc aarch64-linux-gnu aarch64-pc-windows-msvc arm64-apple-ios arm64_32-apple-watchos \
    thumbv7em-none-eabi riscv32-linux riscv64-linux loongarch32-linux loongarch64-linux s390x-linux \
    powerpc-linux powerpc64le-linux sparc-linux sparcv9-linux mipsel-linux-gnu mips64-linux-gnuabi64 \
    mips64-linux-gnuabin32 wasm32 wasm64 nvptx-nvidia-cuda nvptx64-nvidia-cuda bpfel hexagon m68k msp430 xtensa \
    arm64-apple-bridgeos x86_64-pc-msys x86_64-unknown-uefi powerpc64-scei-lv2 mipsn32 mipsn32el-linux-gnu \
    arm64ec-pc-windows-msvc csky-linux ve-linux xcore";

/// Each scalar is declared as clang declares it, under a convention as C and as LLVM spell it.
fn assert_as_clang(targets: &[&str], in_c: &str, in_llvm: &str) {
    let with = if in_llvm.is_empty() { String::new() } else { format!("with {in_llvm}") };
    let table: String =
        SCALARS.iter().map(|(ty, _)| format!("fn f_{ty}({ty}) -> {ty} {with};")).collect();
    let source: String = SCALARS
        .iter()
        .map(|(ty, c)| format!("{in_c} {c} f_{ty}({c}); void *use_{ty} = f_{ty};\n"))
        .collect();
    let project =
        Project::new(&[("a.def", &format!("runtime Rt {{ {table} }}")), ("a.c", &source)]);
    for target in targets {
        let module = project
            .run(tool(22, "clang"), &format!("--target={target} -S -emit-llvm -o - a.c"))
            .ok();
        let plain = |line: &str| {
            line[..=line.find(')').unwrap()].replace(" noundef", "").replace(" dso_local", "")
        };
        let expected: Vec<String> =
            module.lines().filter(|line| line.starts_with("declare")).map(plain).collect();
        assert_eq!(project.declarations(&format!("a.def --target {target}")), expected, "{target}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn extension_is_clangs() {
    assert_as_clang(&TARGETS.split(' ').collect::<Vec<_>>(), "", "");
}

#[test]
#[ignore = "needs LLVM 22"]
fn extension_follows_the_convention_as_in_clang() {
    for (target, in_c, in_llvm) in [
        ("x86_64-pc-windows-gnu", "sysv_abi", "x86_64_sysvcc"),
        ("x86_64-linux-gnu", "ms_abi", "win64cc"),
        ("x86_64-linux-gnu", "preserve_most", "preserve_mostcc"),
        ("arm64-apple-macos", "swiftcall", "swiftcc"),
        ("s390x-linux", "swiftcall", "swiftcc"),
    ] {
        assert_as_clang(&[target], &format!("__attribute__(({in_c}))"), in_llvm);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_header_finds_the_target_that_it_is_compiled_for() {
    let table = r#"runtime Rt {
      foreach os = ["linux", "android", "windows", "macos", "ios", "tvos", "watchos", "visionos"] in
        fn is_#os() when target_os = os;
      foreach arch = ["x86", "x86_64", "arm", "aarch64", "riscv64", "wasm32"] in
        fn is_#arch() when target_arch = arch;
      fn is_msvc() when target_env = "msvc";
      fn is_unix() when target_family = "unix";
      fn is_narrow() when target_pointer_width = "32";
    }"#;
    let project = Project::new(&[("a.def", table)]);
    project.attrgen("gen a.def --emit c -o a.h").ok();
    let preprocess = |flags: &str| {
        project.run(tool(22, "clang"), &format!("-ffreestanding -Werror=undef -E -P a.h {flags}"))
    };
    let names = |text: &str| -> Vec<String> {
        let words = text.split([' ', '@', '(']);
        words.filter(|word| word.starts_with("is_")).map(str::to_owned).collect()
    };
    for target in "x86_64-linux-gnu riscv64-linux-gnu armv7-linux-androideabi i686-pc-windows-msvc \
        x86_64-pc-windows-gnu x86_64-apple-macos arm64-apple-ios arm64-apple-tvos \
        arm64_32-apple-watchos arm64-apple-xros wasm32"
        .split(' ')
    {
        let expected = names(&project.declarations(&format!("a.def --target {target}")).join(" "));
        assert!(expected.len() >= 2, "{target}");
        assert_eq!(names(&preprocess(&format!("--target={target}")).ok()), expected, "{target}");
    }
    preprocess("--target=arm64-apple-xros -fno-define-target-os-macros")
        .fails(1, "define ATTRGEN_TARGET_OS_VISIONOS as 0 or 1");
}

#[test]
#[ignore = "needs LLVM 22, gcc and g++"]
fn headers_compile_as_c_and_as_cpp() {
    let odd = r#"runtime Rt {
        /// A trigraph ??/ and /* and a backslash \
        fn return(new: i32, int: u8, new_: bool) -> u8 with Pure;
        fn odd = "?odd@@*/"(p: ptr [nonnull]) with noreturn, nocallback, hot, extern_weak;
        fn strlen(ptr) -> usize with nounwind, willreturn, memory(read);
        fn aligned(u64 [allocalign], u64, u64) -> ptr [noalias, nonnull] with allocsize(1, 2);
        fn wide(llvm(i128), llvm(i16) [zeroext]) with noinline, returns_twice, win64cc;
        fn anything(...);
    }
    struct Aligned with align 16 { class: u8 }
    struct Tight with packed { tag: u8, inner: Aligned }"#;
    let project =
        Project::new(&[("odd.def", odd), ("use.c", "#include \"out.h\"\n#include \"out.h\"\n")]);
    let openmp = folder(22, "includedir").join("llvm/Frontend/OpenMP/OMPKinds.def");
    for (file, flags) in [
        (project.path("odd.def"), ""),
        (here().join("outputs/runtime.def"), "--profile optimistic"),
        (openmp, "--profile optimistic"),
    ] {
        std::fs::copy(file, project.path("in.def")).unwrap();
        project.attrgen(&format!("gen in.def --emit c -o out.h {flags}")).ok();
        for compiler in [tool(22, "clang"), "gcc".into()] {
            for language in ["c", "c -std=c99", "c++"] {
                project
                    .run(
                        &compiler,
                        &format!("-Wall -Wextra -Werror -fsyntax-only -x {language} use.c"),
                    )
                    .ok();
            }
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_header_holds_a_c_runtime_to_the_table() {
    let project = Project::new(&[(
        "a.def",
        "runtime Rt { fn next = \"rt.next\"(n: u32) -> u32 with nounwind; }",
    )]);
    project.attrgen("gen a.def --emit c -o rt.h").ok();
    let compile = |ty: &str| {
        project
            .write("rt.c", format!("#include \"rt.h\"\nuint32_t next({ty} n) {{ return n + 1; }}"));
        project.run(tool(22, "clang"), "-S -emit-llvm -o - rt.c")
    };
    assert!(compile("uint32_t").ok().contains("@rt.next("));
    compile("int32_t").fails(1, "conflicting types");
}

#[test]
#[ignore = "needs LLVM 22"]
fn modules_from_clang_and_rustc_are_read_and_appended_to() {
    let table = "runtime Rt { fn rt_get(ptr [readonly], u8) -> i32 with nounwind, willreturn; }";
    let cpp = "#include <stdexcept>\n#include <map>\n#include <string>\nstruct Big { long a[9]; };\nBig pass(Big);\n\
        extern \"C\" int rt_get(const void *, unsigned char);\n\
        int f(std::map<std::string, Big> &m) { pass(m[\"{\"]); if (m.empty()) throw std::logic_error(\"x\"); return rt_get(&m, 1); }";
    let rust = "unsafe extern \"C\" { fn rt_get(p: *const u8, n: u8) -> i32; }\n\
        pub fn f(text: &str) -> String { format!(\"{text} {}\", unsafe { rt_get(text.as_ptr(), 1) }) }";
    let project = Project::new(&[("a.def", table), ("a.cpp", cpp), ("a.rs", rust)]);
    for (compiler, arguments) in [
        (tool(22, "clang"), "-S -emit-llvm -o m.ll a.cpp -O0"),
        (tool(22, "clang"), "-S -emit-llvm -o m.ll a.cpp -O2 -g"),
        ("rustc".into(), "--edition 2024 --crate-type lib --emit llvm-ir -o m.ll a.rs -g"),
        ("rustc".into(), "--edition 2024 --crate-type lib --emit llvm-ir -o m.ll a.rs -O"),
    ] {
        project.run(compiler, arguments).ok();
        project.attrgen("apply a.def m.ll -o new.ll").ok();
        let (old, new) = (project.read("m.ll"), project.read("new.ll"));
        assert_eq!(old.lines().zip(new.lines()).filter(|(a, b)| a != b).count(), 1, "{arguments}");
        let appended =
            printed(&project, "new.ll").into_iter().find(|line| line.contains("@rt_get")).unwrap();
        assert!(appended.contains("readonly") && appended.contains("willreturn"), "{appended}");
        project.attrgen("import m.ll -o imported.def").ok();
        let declarations = project.declarations("m.ll");
        assert_eq!(declarations.len(), printed(&project, "m.ll").len());
        assert_eq!(project.declarations("imported.def"), declarations);
    }
}
