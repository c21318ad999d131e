//! Operations are verified by the table and by hooks.

use attrgen_melior::Loader;
use melior::ir::operation::OperationLike;

use crate::dock::{self, RangeAttr};
use crate::fixture::{Fixture, assert_has, print};

fn in_function(body: &str) -> String {
    let arguments = "%n: i32, %x: f32, %c: !dock.crate<i8>, %r: !dock.rope, %t: tensor<2xf32>";
    format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}")
}

#[test]
fn valid_operations_are_accepted() {
    Fixture::with_dock().parse(&in_function(
        r#"
        %0 = "dock.number"() {value = 1 : i32} : () -> i32
        %1 = "dock.pick"(%t) : (tensor<2xf32>) -> f32
        "dock.load"(%c, %c) {operandSegmentSizes = array<i32: 2, 0>} : (!dock.crate<i8>, !dock.crate<i8>) -> ()
        "dock.pair"(%n, %n, %x, %x) : (i32, i32, f32, f32) -> ()
        "dock.rows"(%n, %n, %n) {lengths = array<i32: 2, 0, 1>} : (i32, i32, i32) -> ()
        "dock.shift"() ({ "dock.end"() : () -> () }) : () -> ()
        "dock.yard"() ({ %2 = "dock.keep"(%2) : (i32) -> i32 }) : () -> ()
        "dock.jump"()[^next] : () -> ()
        ^next:"#,
    ));
}

#[test]
fn each_mistake_has_its_message() {
    let fixture = Fixture::with_dock();
    let cases = [
        (r#""dock.sail"() : () -> ()"#, "dock.sail"),
        ("dock.keep", "has only the generic form"),
        (r#"%0 = "dock.join"(%n) : (i32) -> i32"#, "requires 2 operands, but has 1"),
        (r#""dock.join"(%n, %n) : (i32, i32) -> ()"#, "requires 1 result, but has 0"),
        (
            r#"%0 = "dock.join"(%n, %x) : (i32, f32) -> i32"#,
            ":2:6): 'dock.join' op operand #1 (`right`) must be 32-bit signless integer, but got 'f32'",
        ),
        (r#"%0 = "dock.pack"(%n) : (i32) -> !dock.crate<i32>"#, "requires attribute 'slots'"),
        (
            r#"%0 = "dock.pack"(%n) {slots = 1} : (i32) -> !dock.crate<i32>"#,
            "attribute 'slots' failed to satisfy constraint",
        ),
        (
            r#"%0 = "dock.number"() <{value = 1 : i32, valeu}> : () -> i32"#,
            r#"has no attribute "valeu""#,
        ),
        (r#"%0 = "dock.number"() {value = 1 : i32} : () -> i8"#, "{value, result} have same type"),
        (r#"%0 = "dock.pick"(%t) : (tensor<2xf32>) -> f64"#, "the element type of `from`"),
        (r#"%0 = "dock.turn"(%n) : (i32) -> f32"#, "requires the same type for all"),
        (r#""dock.load"() : () -> ()"#, "requires attribute 'operandSegmentSizes'"),
        (r#""dock.load"() {operandSegmentSizes = array<i32: 0>} : () -> ()"#, "must have 2 sizes"),
        (r#""dock.load"() {operandSegmentSizes = array<i32: 1, -1>} : () -> ()"#, "negative"),
        (r#""dock.load"() {operandSegmentSizes = array<i32: 1, 0>} : () -> ()"#, "adds up to 1"),
        (
            r#""dock.load"(%r, %r) {operandSegmentSizes = array<i32: 0, 2>} : (!dock.rope, !dock.rope) -> ()"#,
            "(`rope`) takes at most one value, but got 2",
        ),
        (r#""dock.pair"(%n) : (i32) -> ()"#, "evenly among 2 groups"),
        (r#""dock.rows"(%n) {lengths = array<i32: 2>} : (i32) -> ()"#, "'lengths' adds up to 2"),
        (r#""dock.shift"() ({}) : () -> ()"#, "region with 1 blocks"),
        (r#""dock.shift"() ({ llvm.unreachable }) : () -> ()"#, "to end with 'dock.end'"),
        (r#""dock.end"() : () -> ()"#, "expects parent op 'dock.shift'"),
        (r#""dock.jump"() : () -> ()"#, "requires 1 successor, but has 0"),
        (
            r#""dock.shift"() ({ "dock.end"() : () -> () "dock.end"() : () -> () }) : () -> ()"#,
            "must be the last operation",
        ),
        (
            r#""dock.yard"() ({ "dock.keep"(%n) : (i32) -> () }) : () -> ()"#,
            "using value defined outside the region",
        ),
        (
            r#""dock.yard"() ({ "dock.berth"() {sym_name = "a"} : () -> ()
                                "dock.berth"() {sym_name = "a"} : () -> () }) : () -> ()"#,
            "redefinition of symbol named 'a'",
        ),
    ];
    for (operation, message) in cases {
        fixture.assert_refuses(&in_function(operation), message);
    }
}

#[test]
fn attributes_stand_in_either_kind_of_braces() {
    let fixture = Fixture::with_dock();
    for attributes in [
        "{extra, fragile, slots = #dock.range<1 to 2>}",
        "<{slots = #dock.range<1 to 2>}> {extra, fragile}",
    ] {
        let pack = format!(r#"%0 = "dock.pack"(%n) {attributes} : (i32) -> !dock.crate<i32>"#);
        let printed = print(&fixture.parse(&in_function(&pack)));
        assert_has(&printed, "<{fragile, slots = #dock.range<1 to 2>}> {extra}");
    }
}

#[test]
fn an_attribute_that_is_not_written_has_its_default() {
    let fixture = Fixture::with_dock();
    for (written, printed) in [("", "2"), ("{lines = 3 : i32}", "3"), ("<{lines = 4 : i32}>", "4")]
    {
        let module = fixture.parse(&format!(r#"%0 = "dock.moor"() {written} : () -> !dock.rope"#));
        assert_has(
            &print(&module),
            &format!("<{{lines = {printed} : i32, side = #dock<side port>}}>"),
        );
    }
}

#[test]
fn hooks_add_to_the_table_in_their_order() {
    let fixture = Fixture::new();
    let loader = Loader::new(dock::dialects())
        .verify("dock.pack", |pack, bridge| {
            let slots: RangeAttr = bridge.read_attribute_as(pack.attribute("slots")?)?;
            if slots.high > 8 { Err("has more than 8 slots".into()) } else { Ok(()) }
        })
        .verify("dock.pack", |pack, _| {
            assert!(!pack.has_attribute("cursed"), "it is cursed");
            Ok(())
        });
    loader.load(&fixture.mlir).unwrap();
    let pack = |attributes| {
        in_function(&format!(
            r#"%0 = "dock.pack"(%n) {{{attributes}}} : (i32) -> !dock.crate<i32>"#
        ))
    };
    fixture.parse(&pack("slots = #dock.range<1 to 8>"));
    fixture.assert_refuses(&pack("cursed"), "requires attribute 'slots'");
    let too_many = pack("slots = #dock.range<1 to 9>, cursed");
    fixture.assert_refuses(&too_many, ":2:6): 'dock.pack' op has more than 8 slots");
    let cursed = pack("slots = #dock.range<1 to 8>, cursed");
    fixture.assert_refuses(&cursed, "panicked in Rust: it is cursed");
}
