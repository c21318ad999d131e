use std::process::Command;

fn run(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_example-def-file")).args(arguments).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn declares_every_function() {
    let expected = r#"declare i32 @rt_thread_num(ptr nofree) nounwind
declare noalias nonnull align 16 ptr @rt_alloc(i64 noundef) nounwind willreturn allocsize(0) "may_gc"
declare void @rt_log(i8 zeroext, ptr nofree, ...) cold
declare i32 @rt_hash32(ptr nofree, i64) nounwind memory(argmem: read)
declare i64 @rt_hash64(ptr nofree, i64) nounwind memory(argmem: read)
"#;
    assert_eq!(run(&[]), expected);
}

#[test]
fn the_target_and_the_profile_change_the_attributes() {
    assert!(run(&["s390x-unknown-linux-gnu", "optimistic"]).starts_with(
        "declare signext i32 @rt_thread_num(ptr nofree readonly captures(none)) \
         nofree nosync nounwind willreturn memory(inaccessiblemem: read)\n"
    ));
}
