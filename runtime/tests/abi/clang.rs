//! Holds layout and lowering against clang, on the known answers and on seeded random signatures.

use std::io::Write;
use std::process::{Command, Stdio};

use attrgen_runtime::function::{
    Attribute, Declaration, Kind, LlvmType, Signature, Slot, Target, Type, Value,
};

use crate::random::Chance;
use crate::{known, lower, signature, target, ty};

/// These and the triples of the known answers cover each system and C library that has a rule.
const RELATIVES: &str = "x86_64-linux-musl x86_64-unknown-freebsd x86_64-unknown-netbsd \
    x86_64-unknown-openbsd x86_64-unknown-dragonfly x86_64-apple-ios-simulator x86_64-pc-windows-gnu \
    i586-linux-musl aarch64-linux-musl aarch64-linux-android aarch64-unknown-freebsd \
    aarch64-unknown-netbsd aarch64-unknown-openbsd arm64-apple-ios arm64-apple-watchos \
    aarch64-pc-windows-gnu arm-linux-musleabihf thumbv7-linux-gnueabihf riscv64-linux-musl \
    loongarch64-linux-musl s390x-linux-musl powerpc64le-linux-musl wasm32-wasip1";

/// Targets that have no rule for passing a struct. Most have one for its layout.
const OTHERS: &str = "x86_64-linux-gnux32 x86_64-pc-cygwin x86_64-unknown-uefi i686-pc-windows-msvc \
    i686-pc-windows-gnu i686-unknown-freebsd i686-linux-android i686-apple-darwin arm64_32-apple-watchos \
    aarch64_be-linux-gnu thumbv7em-none-eabi thumbv7-pc-windows-msvc armv7-apple-ios riscv32-linux \
    loongarch32-linux powerpc-linux powerpc64-linux powerpc64-ibm-aix powerpc64-unknown-freebsd \
    powerpc64-scei-lv2 sparc-linux sparcv9-linux mipsel-linux-gnu mips64-linux-gnuabi64 \
    mips64-linux-gnuabin32 wasm64 wasm32-unknown-emscripten nvptx-nvidia-cuda bpfel hexagon m68k \
    msp430 xtensa csky ve xcore";

const SCALARS: &[(&str, &str)] = &[
    ("c_char", "char"),
    ("c_int", "int"),
    ("c_uint", "unsigned"),
    ("c_long", "long"),
    ("c_ulong", "unsigned long"),
    ("bool", "_Bool"),
    ("u8", "__UINT8_TYPE__"),
    ("i16", "__INT16_TYPE__"),
    ("i32", "__INT32_TYPE__"),
    ("u64", "__UINT64_TYPE__"),
    ("usize", "__SIZE_TYPE__"),
    ("ptr", "void *"),
    ("f32", "float"),
    ("f64", "double"),
    ("c_longdouble", "long double"),
    ("i128", "__int128"),
    ("f16", "_Float16"),
    ("complex(f32)", "float _Complex"),
    ("complex(f64)", "double _Complex"),
    ("complex(c_longdouble)", "long double _Complex"),
];

/// The conventions that have a rule on x86-64, and clang's attributes for them.
const CONVENTIONS: &[(&str, &str)] = &[
    ("x86_64_sysvcc", "sysv_abi"),
    ("win64cc", "ms_abi"),
    ("preserve_mostcc", "preserve_most"),
    ("preserve_allcc", "preserve_all"),
];

#[test]
#[ignore = "needs LLVM 22"]
fn the_known_answers_are_clangs() {
    for (triple, rows) in known::tables() {
        let signatures: Vec<Signature> = rows.iter().map(|(text, _)| signature(text)).collect();
        compare(&target(triple), &signatures, ("ccc", "used"));
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_signatures_are_lowered_as_clang_does() {
    // Raise it for a longer search.
    let rounds = std::env::var("ATTRGEN_ABI_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let mut chance = Chance::new();
    for _ in 0..rounds {
        for triple in known::tables().map(|(triple, _)| triple).chain(RELATIVES.split(' ')) {
            let target = target(triple);
            compare(&target, &signatures(&mut chance, &target), ("ccc", "used"));
        }
        for triple in ["x86_64-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu"] {
            let target = target(triple);
            CONVENTIONS
                .iter()
                .for_each(|&each| compare(&target, &signatures(&mut chance, &target), each));
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn other_targets_have_clangs_integers_and_layout() {
    let integers: Vec<Signature> =
        SCALARS[..5].iter().map(|(name, _)| signature(&format!("{name} -> {name}"))).collect();
    let pairs =
        SCALARS[..14].iter().map(|(name, _)| ty(&format!("struct A{name} {{ a: u8, b: {name} }}")));
    for target in OTHERS.split(' ').map(target) {
        compare(&target, &integers, ("ccc", "used"));
        let mut source = Source::new(&target);
        pairs.clone().filter(|ty| ty.layout(&target).is_ok()).for_each(|ty| _ = source.name(&ty));
        source.compile();
    }
}

/// Random signatures over all the scalars that the target has.
fn signatures(chance: &mut Chance, target: &Target) -> Vec<Signature> {
    let scalars = SCALARS.iter().map(|row| ty(row.0)).filter(|ty| ty.llvm_type(target).is_ok());
    chance.signatures(scalars.collect(), target)
}

fn compare(target: &Target, signatures: &[Signature], (convention, attribute): (&str, &str)) {
    let mut source = Source::new(target);
    for (index, signature) in signatures.iter().enumerate() {
        let mut parameters: Vec<String> =
            signature.parameters.iter().map(|ty| source.name(ty)).collect();
        parameters.extend(signature.is_variadic.then(|| "...".to_owned()));
        let (result, parameters) = (source.name(&signature.result), parameters.join(", "));
        source.text += &format!(
            "__attribute__(({attribute})) {result} f{index}({parameters}); void *use{index} = f{index};\n"
        );
    }
    let module = source.compile();
    let types: String = module.split_inclusive('\n').filter(|line| line.starts_with('%')).collect();
    let lines: Vec<&str> = module.lines().filter(|line| line.starts_with("declare")).collect();
    assert_eq!(lines.len(), signatures.len());
    for (line, signature) in lines.into_iter().zip(signatures) {
        let line = line.split(" #").next().unwrap();
        let clangs: Declaration = format!("{types}{line}").parse().unwrap();
        let ours = lower(target, signature, &[(Slot::Function, convention)]).unwrap();
        let written: Vec<String> = signature.types().map(|(_, ty)| format!("{ty:?}")).collect();
        // A union's literal type may differ from clang's, so that it has no padding.
        let has_union = written.iter().any(|ty| ty.contains("is_union: true"));
        let [ours, clangs] = [ours, clangs].map(|each| abi_of(&each, has_union));
        assert_eq!(ours, clangs, "{} {convention} {written:?}", target.triple());
    }
}

/// The type and the ABI attributes of each slot.
fn abi_of(declaration: &Declaration, hides_pointees: bool) -> Vec<String> {
    let types = [declaration.result()].into_iter().chain(declaration.parameters());
    let slot =
        |(ty, (_, attributes)): (&LlvmType, (Slot, &attrgen_runtime::function::Attributes))| {
            let spelt = |each: &Attribute| match each.value() {
                Value::Type(_) if hides_pointees => format!(" {}", each.kind().name()),
                _ => format!(" {each}"),
            };
            let kept =
                attributes.iter().filter(|each| each.kind().is_abi() || each.kind() == Kind::Align);
            ty.to_string() + &kept.map(spelt).collect::<String>()
        };
    types.zip(declaration.slots().skip(1)).map(slot).collect()
}

/// A file of C, which also asserts that each struct has the layout that attrgen gives it.
struct Source<'a> {
    target: &'a Target,
    text: String,
    defined: Vec<String>,
}

impl<'a> Source<'a> {
    fn new(target: &'a Target) -> Self {
        Self { target, text: String::new(), defined: Vec::new() }
    }

    /// C's name for a type, which is defined first if need be.
    fn name(&mut self, ty: &Type) -> String {
        let (name, aggregate) = match ty {
            Type::Array(element, length) => {
                return format!("__typeof__({}[{length}])", self.name(element));
            }
            Type::Aggregate(aggregate) => (aggregate.name().to_owned(), aggregate),
            _ => {
                let scalar = SCALARS.iter().find(|row| row.0 == ty.to_string());
                return scalar.map_or_else(|| fixed(ty), |row| row.1.to_owned());
            }
        };
        if self.defined.contains(&name) {
            return name;
        }
        let layout = ty.layout(self.target).unwrap();
        let mut facts =
            format!("sizeof({name}) == {} && _Alignof({name}) == {}", layout.size, layout.align);
        let mut fields = String::new();
        for ((field, ty), offset) in aggregate.fields().iter().zip(layout.offsets) {
            fields += &format!("{} {field}; ", self.name(ty));
            facts += &format!(" && __builtin_offsetof({name}, {field}) == {offset}");
        }
        let packed = if aggregate.is_packed() { "packed" } else { "" };
        let aligned =
            aggregate.align().map(|bytes| format!("aligned({bytes})")).unwrap_or_default();
        self.text += &format!(
            "typedef {} __attribute__(({packed}, {aligned})) {{ {fields}}} {name};\n\
             _Static_assert({facts}, \"{ty}\");\n",
            if aggregate.is_union() { "union" } else { "struct" }
        );
        self.defined.push(name.clone());
        name
    }

    fn compile(&self) -> String {
        let mut clang = Command::new("clang-22")
            .arg(format!("--target={}", self.target.triple()))
            .args("-w -S -emit-llvm -std=c23 -o - -x c -".split(' '))
            // Debian's clang leaves SSE2 off there, and `_Float16` needs it.
            .args(self.target.triple().contains("86-").then_some("-msse2"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        clang.stdin.take().unwrap().write_all(self.text.as_bytes()).unwrap();
        let output = clang.wait_with_output().unwrap();
        assert!(output.status.success(), "clang fails for {}", self.target.triple());
        String::from_utf8(output.stdout).unwrap()
    }
}

fn fixed(ty: &Type) -> String {
    match ty {
        Type::Void => "void".to_owned(),
        Type::I64 => "__INT64_TYPE__".to_owned(),
        _ => panic!("the test has no C type for `{ty}`"),
    }
}
