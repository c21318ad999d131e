//! Modules whose bodies are read, analysed and held against a table.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use attrgen::__private::fuzzing::verify;
use attrgen::verify::Verdict;

const TABLE: &str = r#"attribute may_gc on fn reaches "collect";
trust "initialise";
runtime Rt {
  static shared: ptr;
  fn f(ptr [readonly, captures(none), nofree], ptr [writeonly], u64) -> ptr [nonnull, noalias]
    with memory(argmem: readwrite), nofree, nosync, nounwind, willreturn, norecurse;
  fn g(ptr [returned]) -> ptr;
  fn h() with noreturn;
}"#;

static PATH: LazyLock<PathBuf> = LazyLock::new(|| attrgen_fuzz::file("def", TABLE.as_bytes()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = attrgen_fuzz::file("ll", bytes);
    for promise in verify(&PATH, &path).iter().flat_map(|report| &report.promises) {
        assert!(promise.verdict != Verdict::Broken || !promise.witness.is_empty(), "{promise:?}");
        assert_eq!(promise.verdict == Verdict::Proved, promise.reason.is_none(), "{promise:?}");
    }
    std::fs::remove_file(path).unwrap();
});
