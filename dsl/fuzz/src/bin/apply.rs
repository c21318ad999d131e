//! Modules that a table is applied to. Applying it again must change nothing.

#![no_main]

use attrgen::__private::fuzzing::apply;

const TABLE: &str = r#"struct Span { start: ptr, len: usize }
private attribute effects: [frees, locks] on fn;
runtime Rt {
  static depth: u32 with thread_local;
  fn concat(Span, bool) -> Span with effects(frees);
  fn f(ptr [readonly, align 8], i32) -> i32 with nounwind, memory(read);
  fn g(...) with cold, "k"="v";
}"#;

const CONDITIONAL: &str = r#"runtime Unwinder {
  fn unwind(ptr) with noreturn when target_os = "windows";
  fn unwind(i32, ptr) when !(target_os = "windows");
}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A table with conditions is checked on every target, which is most of a run.
    let is_conditional = String::from_utf8_lossy(bytes).contains("@unwind");
    let table = [TABLE, if is_conditional { CONDITIONAL } else { "" }].concat();
    let path = attrgen_fuzz::file("ll", bytes);
    if let Some(once) = apply(&table, &path).unwrap() {
        let twice = apply(&table, &attrgen_fuzz::file("ll", &once)).unwrap();
        assert_eq!(
            twice.as_deref().map(String::from_utf8_lossy),
            Some(String::from_utf8_lossy(&once))
        );
    }
    std::fs::remove_file(path).unwrap();
});
