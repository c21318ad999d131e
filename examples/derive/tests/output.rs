use std::process::Command;

#[test]
fn declares_calls_and_appends() {
    let output = Command::new(env!("CARGO_BIN_EXE_example-derive")).output().unwrap();
    let expected = "\
declare zeroext i8 @rt_first(ptr readonly captures(none)) nounwind
declare signext i32 @rt_gcd(i32 signext, i32 signext) nounwind speculatable willreturn memory(none)
rt_gcd(12, 18) = 6
declare zeroext i8 @rt_first(ptr nonnull readonly captures(none)) noinline nounwind
`rt_first`: `readonly` on parameter 0 conflicts with `readnone`
";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
