//! Finds the targets on which C passes a prototype's values as `--emit llvm` does.
//!
//! A header serves every target, so the preprocessor sorts them into families that pass scalars
//! alike. For a member of each, the prototype and the table's row are both lowered and compared.

use attrgen_runtime::function::__compiler::{DEFAULT_LLVM, Deviation, Partner, Prototype};
use attrgen_runtime::function::{Attributes, Kind, LlvmType, Signature, Slot, Target};

/// A family's name, the test for it, and the members that stand for it. The first match counts.
const FAMILIES: &[(&str, &str, &str)] = &[
    ("APPLE_ARM64", "defined(__aarch64__) && defined(__APPLE__)", "aarch64-apple-darwin"),
    (
        "WINDOWS_ARM64",
        "defined(_M_ARM64) || defined(_M_ARM64EC) || defined(__arm64ec__) || (defined(__aarch64__) && defined(_WIN32))",
        "aarch64-pc-windows-msvc",
    ),
    ("AARCH64", "defined(__aarch64__)", "aarch64-linux-gnu"),
    (
        "WIN64",
        "defined(_M_X64) || (defined(__x86_64__) && (defined(_WIN32) || defined(__CYGWIN__) || defined(__UEFI__)))",
        "x86_64-pc-windows-msvc x86_64-pc-windows-gnu",
    ),
    ("X86_64", "defined(__x86_64__)", "x86_64-linux-gnu"),
    ("X86", "defined(__i386__) || defined(_M_IX86)", "i686-linux-gnu"),
    ("ARM", "defined(__arm__) || defined(_M_ARM)", "armv7-linux-gnueabihf"),
    ("RISCV64", "defined(__riscv) && __riscv_xlen == 64", "riscv64-linux-gnu"),
    ("LOONGARCH64", "defined(__loongarch__) && __loongarch_grlen == 64", "loongarch64-linux-gnu"),
    ("S390X", "defined(__s390x__)", "s390x-linux-gnu"),
    ("POWERPC64", "defined(__powerpc64__)", "powerpc64le-linux-gnu"),
    (
        "SPARC64_OR_VE",
        "(defined(__sparc__) && defined(__arch64__)) || defined(__ve__)",
        "sparcv9-linux",
    ),
    ("MIPS64", "defined(__mips64)", "mips64-linux-gnuabi64"),
    ("WASM", "defined(__wasm__)", "wasm32-unknown-unknown"),
    ("BPF", "defined(__bpf__)", "bpf"),
    (OTHER, "1", "riscv32-unknown-elf"),
];
const OTHER: &str = "OTHER";

/// Defines `ATTRGEN_ON_FAMILY` for the family of the target.
pub(super) fn detection() -> String {
    let branch = |(index, (name, test, _)): (usize, &(&str, &str, &str))| match index {
        0 => format!("#if {test}\n#define ATTRGEN_ON_{name}\n"),
        _ if *name == OTHER => format!("#else\n#define ATTRGEN_ON_{name}\n#endif\n"),
        _ => format!("#elif {test}\n#define ATTRGEN_ON_{name}\n"),
    };
    FAMILIES.iter().enumerate().map(branch).collect()
}

/// Each family's name and its members.
pub(super) struct Families(Vec<(&'static str, Vec<Target>)>);

/// Where a prototype may be seen.
pub(super) enum Seen {
    Everywhere,
    /// Under this condition of the preprocessor.
    Where(String),
    Nowhere,
}

impl Families {
    pub(super) fn new() -> Self {
        let target =
            |triple| Target::new(triple, DEFAULT_LLVM).expect("each member is a known target");
        Self(FAMILIES.iter().map(|row| (row.0, row.2.split(' ').map(target).collect())).collect())
    }

    /// The families whose name and whose every member pass a test.
    pub(super) fn select(&self, test: impl Fn(&str, &Target) -> bool) -> Seen {
        let (shown, hidden): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|(name, members)| members.iter().all(|each| test(name, each)));
        let tests = |families: &[&(&str, _)], not: &str, and_or: &str| {
            let each = families.iter().map(|(name, _)| format!("{not}defined(ATTRGEN_ON_{name})"));
            each.collect::<Vec<_>>().join(and_or)
        };
        match (shown.len(), hidden.len()) {
            (_, 0) => Seen::Everywhere,
            (0, _) => Seen::Nowhere,
            (1, _) => Seen::Where(tests(&shown, "", "")),
            (some, more) if some < more => Seen::Where(format!("({})", tests(&shown, "", " || "))),
            _ => Seen::Where(tests(&hidden, "!", " && ")),
        }
    }
}

/// Whether a caller that follows the table reaches a body that has the C types of `in_c`.
pub(super) fn agree(table: Prototype<'_>, in_c: &Signature, target: &Target) -> bool {
    let slots = table.slots;
    let mut convention_only = vec![Attributes::default(); slots.len()];
    convention_only[Slot::Function.position()] = slots[Slot::Function.position()].clone();
    let Ok(caller) = table.lowered(target) else {
        // `--emit llvm` refuses it here, so there is nothing to disagree with.
        return true;
    };
    let Ok(body) = (Prototype {
        signature: in_c,
        slots: &convention_only,
        policy: Default::default(),
        ..table
    })
    .lowered(target) else {
        return false;
    };
    let is_extended_enough = |(slot, ty): (Slot, &LlvmType)| {
        let [of_caller, of_body] = [&caller, &body].map(|each| {
            [Kind::SignExt, Kind::ZeroExt].into_iter().find(|&kind| each.attributes(slot).has(kind))
        });
        let (given, needed) =
            if slot == Slot::Result { (of_body, of_caller) } else { (of_caller, of_body) };
        // An integer that fills its register needs no extension, and neither does one whose upper
        // bits the ABI ignores.
        let is_full = matches!(*ty, LlvmType::Integer(bits @ 32..) if bits >= target.pointer_bits() || of_body.is_none());
        needed.is_none() || given == needed || is_full
    };
    let types = [caller.result()].into_iter().chain(caller.parameters());
    (caller.result(), caller.parameters()) == (body.result(), body.parameters())
        && Slot::all(caller.parameters().len()).skip(1).zip(types).all(is_extended_enough)
}

/// Whether GCC passes the values of a function as clang does.
pub(super) fn suits_gcc(signature: &Signature, target: &Target) -> bool {
    Deviation::of(Partner::Gcc).all(|deviation| deviation.find(signature, target).is_none())
}
