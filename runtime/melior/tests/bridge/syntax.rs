//! Attributes and types in MLIR's text and bytecode.

use melior::ir::operation::OperationLike;

use crate::fixture::{Fixture, assert_has, print};

fn holding(attribute: &str) -> String {
    format!(r#""dock.keep"() {{a = {attribute}}} : () -> ()"#)
}

#[test]
fn values_print_in_the_syntax_of_ods_and_read_back() {
    let fixture = Fixture::with_dock();
    for (written, printed) in [
        ("#dock.range< 0x10 to 32 by 1 >", "#dock.range<16 to 32>"),
        ("#dock<range<1 to 2 by 3>>", "#dock.range<1 to 2 by 3>"),
        ("#dock.empty : !dock<rope>", "#dock.empty : !dock.rope"),
        ("#dock.tag<#dock.empty:i8>", "#dock.tag<#dock.empty : i8>"),
        ("!dock.crate<f32,#dock.range<1 to 2>>", "!dock.crate<f32, <1 to 2>>"),
        ("memref<4x!dock.crate<i8>>", "memref<4x!dock.crate<i8>>"),
        ("#dock.tag<#arith.fastmath<ninf, nnan>>", "#dock.tag<#arith.fastmath<nnan,ninf>>"),
        (
            r##"#dock.tag<[-1.5 : f32, "#a", @b::@c, tensor<2x?x!dock<rope>>]>"##,
            r##"#dock.tag<[-1.500000e+00 : f32, "#a", @b::@c, tensor<2x?x!dock.rope>]>"##,
        ),
    ] {
        let text = print(&fixture.parse(&holding(written)));
        assert_has(&text, &holding(printed));
        assert_eq!(print(&fixture.parse(&text)), text);
    }
}

#[test]
fn aliases_stand_in_a_body() {
    let aliases = "!item = f16\n#slots = #dock.range<1 to 4>\n";
    let text = aliases.to_owned() + &holding("!dock.crate<tuple<!item, !item>, #slots>");
    let printed = print(&Fixture::with_dock().parse(&text));
    assert_has(&printed, "!dock.crate<tuple<f16, f16>, <1 to 4>>");
}

#[test]
fn errors_point_into_the_body() {
    let fixture = Fixture::with_dock();
    let after_alias = "!item = f16\n".to_owned() + &holding("!dock.crate<!item, <1 up 2>>");
    fixture.assert_refuses(&after_alias, ":2:42): expected `to`, found `up`");
    fixture.assert_refuses(&holding("#dock.range<9 to 1>"), "the range runs backwards");
    fixture.assert_refuses(&holding("#dock.sail"), "expected an attribute of the dialect `dock`");
    fixture.assert_refuses(&holding("!dock.crate<!gone>"), "undefined symbol alias id 'gone'");
    fixture.assert_refuses(&holding("!dock.crate<i1, #dock.tag<1>>"), "found `#dock.tag<1 : i64>`");
    fixture.assert_refuses(&holding("memref<4x!dock.rope>"), "invalid memref element type");
}

#[test]
fn a_panic_in_a_verifier_is_a_diagnostic() {
    let fixture = Fixture::with_dock();
    fixture.assert_refuses(&holding("#dock.range<1 to 2 by 0>"), "the step is zero");
    fixture.parse(&holding("#dock.range<1 to 2>"));
}

#[test]
fn bytecode_reads_back_in_another_context() {
    let text = r#"
        func.func @f(%n: i32, %rope: !dock.rope) {
          %0 = "dock.pack"(%n) <{slots = #dock.range<1 to 9 by 2>, fragile}> {extra} : (i32) -> !dock.crate<i32>
          "dock.load"(%0, %rope) <{operandSegmentSizes = array<i32: 1, 1>}> : (!dock.crate<i32>, !dock.rope) -> ()
          "dock.keep"() {a = distinct[0]<>, b = #dock.tag<[distinct[1]<>, distinct[0]<>]>,
                         c = #dock.empty : !dock.crate<tensor<1xi8, [distinct[1]<>]>>,
                         d = #dock.tag<dense_resource<cargo> : tensor<2xi8>>} : () -> ()
          return
        }
        {-# dialect_resources: { builtin: { cargo: "0x010000000709" } } #-}"#;
    let (first, second) = (Fixture::with_dock(), Fixture::new());
    let module = first.parse(text);
    let printed = print(&module);
    assert_has(&printed, "b = #dock.tag<[distinct[1]<>, distinct[0]<>]>");
    assert_has(&printed, r#"cargo: "0x010000000709""#);

    let read = second.load_dock().read_module("f.mlirbc", &module.as_operation().write_bytecode());
    assert_eq!(read.as_ref().map(print), Some(printed), "{}", second.diagnostics());
}
