//! MLIR's own passes obey the traits.

use crate::fixture::{Fixture, assert_has};

#[test]
fn what_is_dead_goes_unless_it_may_have_an_effect() {
    let printed = Fixture::with_dock().run(
        "canonicalize",
        r#"func.func @f(%n: i32) {
          %0 = "dock.join"(%n, %n) : (i32, i32) -> i32
          %1 = "dock.rent"() : () -> memref<4xi8>
          "dock.shift"() ({ "dock.end"() : () -> () }) {idle} : () -> ()
          "dock.shift"() ({ "dock.keep"() : () -> () "dock.end"() : () -> () }) {busy} : () -> ()
          return
        }
        "dock.berth"() {sym_name = "north"} : () -> ()"#,
    );
    for (piece, stays) in
        [("join", false), ("rent", false), ("idle", false), ("busy", true), ("north", true)]
    {
        assert_eq!(printed.contains(piece), stays, "{piece} in {printed}");
    }
}

#[test]
fn cse_merges_two_spellings_and_keeps_two_values() {
    let printed = Fixture::with_dock().run(
        "cse",
        r#"!c = !dock.crate<i32>
        func.func @f(%n: i32) -> (!c, !c, !c) {
          %0 = "dock.pack"(%n) {slots = #dock.range<1 to 16>} : (i32) -> !c
          %1 = "dock.pack"(%n) <{slots = #dock.range<1 to 0x10 by 1>}> : (i32) -> !c
          %2 = "dock.pack"(%n) {slots = #dock.range<1 to 17>} : (i32) -> !c
          return %0, %1, %2 : !c, !c, !c
        }"#,
    );
    assert_has(&printed, "return %0, %0, %1");
}

#[test]
fn constants_and_algebraic_traits_fold() {
    let printed = Fixture::with_dock().run(
        "canonicalize",
        r#"func.func @f(%n: i32) -> (i32, i32, i32) {
          %two = "dock.number"() {value = 2 : i32} : () -> i32
          %four = arith.addi %two, %two : i32
          %0 = "dock.turn"(%n) : (i32) -> i32
          %1 = "dock.turn"(%0) : (i32) -> i32
          %2 = "dock.join"(%four, %n) : (i32, i32) -> i32
          return %four, %1, %2 : i32, i32, i32
        }"#,
    );
    assert_has(&printed, r#""dock.join"(%arg0, %c4_i32)"#);
    assert_has(&printed, "return %c4_i32, %arg0, %0");
}

#[test]
fn sccp_makes_a_constant_of_the_dialect() {
    let printed = Fixture::with_dock().run(
        "sccp",
        r#"func.func @f() -> i32 {
          %two = "dock.number"() {value = 2 : i32} : () -> i32
          cf.br ^next(%two : i32)
        ^next(%n: i32):
          return %n : i32
        }"#,
    );
    assert_has(&printed, r#"%0 = "dock.number"() <{value = 2 : i32}>"#);
    assert_has(&printed, "return %0");
}

fn division_in_loop(name: usize, divisor: i32) -> String {
    format!(
        r#"func.func @f{name}(%n: i32, %at: index) {{
          %divisor = "dock.number"() {{value = {divisor} : i32}} : () -> i32
          scf.for %i = %at to %at step %at {{
            %0 = "dock.share"(%n, %divisor) : (i32, i32) -> i32
          }}
          return
        }}
        "#
    )
}

fn is_hoisted(function: &str) -> bool {
    function.find("dock.share") < function.find("scf.for")
}

#[test]
fn a_division_is_hoisted_only_if_its_hook_agrees_on_any_thread() {
    let divisors: Vec<i32> = (0..200).map(|index| index * (index % 2)).collect();
    let text: String =
        divisors.iter().enumerate().map(|(at, &by)| division_in_loop(at, by)).collect();
    let printed = Fixture::with_dock().run("func.func(loop-invariant-code-motion)", &text);
    let hoisted: Vec<_> = printed.split("func.func").skip(1).map(is_hoisted).collect();
    assert_eq!(hoisted, divisors.iter().map(|&divisor| divisor != 0).collect::<Vec<_>>());
}

#[test]
fn a_panic_in_the_hook_is_a_diagnostic_and_nothing_moves() {
    let fixture = Fixture::with_dock();
    assert!(!is_hoisted(&fixture.run("loop-invariant-code-motion", &division_in_loop(0, -1))));
    assert_has(&fixture.diagnostics(), "'dock.share' op panicked in Rust: the parts are negative");
}

#[test]
fn a_symbol_that_only_a_value_of_the_dialect_names_is_in_use() {
    let printed = Fixture::with_dock().run(
        "symbol-dce",
        r#""dock.berth"() {sym_name = "named", sym_visibility = "private"} : () -> ()
        "dock.berth"() {sym_name = "forgotten", sym_visibility = "private"} : () -> ()
        "dock.keep"() {a = #dock.tag<[#dock.tag<@named>]>} : () -> ()"#,
    );
    assert_has(&printed, r#"sym_name = "named""#);
    assert!(!printed.contains("forgotten"), "{printed}");
}

#[test]
fn a_pass_replaces_what_a_value_holds() {
    let printed = Fixture::with_dock().run(
        "duplicate-function-elimination",
        r#"func.func private @first() { return }
        func.func private @second() { return }
        func.func @user() {
          "dock.keep"() {a = #dock.tag<@second>} : () -> ()
          return
        }"#,
    );
    assert_has(&printed, "#dock.tag<@first>");
}
