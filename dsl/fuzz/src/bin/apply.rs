//! Modules that a table is applied to. Applying it again must change nothing.

#![no_main]

use attrgen::__private::fuzzing::apply;

const TABLE: &str = r#"struct Span { start: ptr, len: usize }
private attribute effects: [frees, locks] on fn;
runtime Rt {
  static depth: u32 with thread_local;
  fn concat(Span, bool) -> Span with effects(frees);
  fn unwind(ptr) with noreturn when target_os = "windows";
  fn unwind(i32, ptr) when !(target_os = "windows");
  fn f(ptr [readonly, align 8], i32) -> i32 with nounwind, memory(read);
  fn g(...) with cold, "k"="v";
}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = attrgen_fuzz::file("ll", bytes);
    if let Some(once) = apply(TABLE, &path).unwrap() {
        let twice = apply(TABLE, &attrgen_fuzz::file("ll", &once)).unwrap();
        assert_eq!(
            twice.as_deref().map(String::from_utf8_lossy),
            Some(String::from_utf8_lossy(&once))
        );
    }
    std::fs::remove_file(path).unwrap();
});
