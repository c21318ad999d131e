//! Holds the builtin attributes against `mlir-opt`. `ATTRGEN_SEED` draws other texts.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};

use attrgen_runtime::dialect::{Context, FloatKind};

use crate::random::Random;

fn random() -> Random {
    Random::new(std::env::var("ATTRGEN_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

/// What `mlir-opt` prints for each text, or `None` where it refuses it or crashes.
fn ask_mlir(texts: &[String]) -> Vec<Option<String>> {
    let folder = Command::new("llvm-config-22").arg("--bindir").output().expect("llvm-config-22");
    let mut child =
        Command::new(format!("{}/mlir-opt", String::from_utf8_lossy(&folder.stdout).trim()))
            .args(["--split-input-file", "--mlir-print-local-scope", "--mlir-disable-threading"])
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("mlir-opt");
    let module =
        |(index, text)| format!("module @m{index} attributes {{x.a = {text}\n}} {{}}\n// -----\n");
    let input: String = texts.iter().enumerate().map(module).collect();
    // It reads all of its input before it writes.
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    if !matches!(output.status.code(), Some(0 | 1)) {
        return match texts.len() {
            1 => vec![None],
            length => texts.chunks(length.div_ceil(4)).flat_map(ask_mlir).collect(),
        };
    }
    let output = String::from_utf8_lossy(&output.stdout);
    let answer = |line: &str| {
        let (index, rest) = line.strip_prefix("module @m")?.split_once(" attributes {x.a")?;
        let text = rest.strip_suffix("} {")?.strip_prefix(" = ").unwrap_or("unit");
        Some((index.parse().ok()?, text.to_string()))
    };
    let mut answers: HashMap<usize, String> = output.lines().filter_map(answer).collect();
    (0..texts.len()).map(|index| answers.remove(&index)).collect()
}

/// MLIR 22 lacks one float type, and prints some texts that it does not read back.
fn is_known_to_differ(text: &str, theirs: Option<&str>) -> bool {
    let Some(theirs) = theirs else {
        let has_dense_encoding = text.starts_with("tensor<") && text.contains("array<");
        return has_dense_encoding || text.contains(FloatKind::F8E5M3FNU.name());
    };
    let is_one_index = |rest: &str| rest.trim_start_matches(char::is_numeric).starts_with(", [");
    theirs.contains("<<INVALID")
        || theirs.contains("fused<") && theirs.contains("unknown")
        || theirs.split("sparse<").skip(1).any(is_one_index)
}

fn compare(texts: &[String], may_refuse_more: bool) {
    let context = Context::new();
    let mut differences = Vec::new();
    let mut accepted = 0;
    for (text, theirs) in texts.iter().zip(ask_mlir(texts)) {
        if is_known_to_differ(text, theirs.as_deref()) {
            continue;
        }
        let ours = context.parse_attribute(text).map(|attribute| attribute.to_string());
        accepted += usize::from(theirs.is_some());
        // MLIR 22 rounds a wide literal to an `f64` first, so only its verdict can be compared.
        let is_wide = text.contains('.') && (text.contains("f80") || text.contains("f128"));
        let agrees =
            ours.as_ref().ok() == theirs.as_ref() || is_wide && ours.is_ok() && theirs.is_some();
        if !(agrees || may_refuse_more && ours.is_err()) {
            differences.push(format!("{text}\n  mlir-opt: {theirs:?}\n  attrgen:  {ours:?}"));
        }
    }
    assert!(accepted > texts.len() / 20, "mlir-opt accepts only {accepted} texts");
    differences.sort_by_key(String::len);
    let shown = differences[..differences.len().min(25)].join("\n");
    assert!(differences.is_empty(), "{} of {} differ:\n{shown}", differences.len(), texts.len());
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_attributes_agree() {
    let mut random = random();
    // MLIR 22 crashes on an array of `index`, and gives garbage for complex numbers of one bit.
    let is_sound = |text: &String| {
        !["array<index", "complex<i1>", "complex<si1>", "complex<ui1>"]
            .iter()
            .any(|it| text.contains(it))
    };
    let texts: Vec<_> = (0..10_000).map(|_| random.attribute(3)).filter(is_sound).collect();
    compare(&texts, false);
}

/// MLIR drops or misreads some damaged texts, which attrgen refuses.
#[test]
#[ignore = "needs LLVM 22"]
fn damaged_attributes_agree_or_are_refused() {
    let mut random = random();
    let mut texts = Vec::new();
    while texts.len() < 5000 {
        let text = random.attribute(2);
        if text.len() < 120 && !["array<index", "i1>", "index:"].iter().any(|it| text.contains(it))
        {
            texts.push(random.damage(&text));
        }
    }
    compare(&texts, true);
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_float_of_up_to_16_bits_prints_alike() {
    let mut texts = Vec::new();
    for kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 16) {
        let all: Vec<_> = (0..1u32 << kind.width()).map(|bits| format!("{bits:#x}")).collect();
        for bits in all.chunks(16) {
            texts.push(format!("dense<[{}]> : tensor<16x{}>", bits.join(", "), kind.name()));
        }
    }
    compare(&texts, false);
}
