//! The text of the builtin attributes and types. The printed forms are those of `mlir-opt`.

use attrgen_runtime::dialect::builtin::{
    ArrayAttr, BoolAttr, DYNAMIC, DenseI32ArrayAttr, DictionaryAttr, FloatAttr, FloatType,
    IntegerAttr, IntegerType, MemRefType, ShapedType, StringAttr, SymbolRefAttr, VectorType,
};
use attrgen_runtime::dialect::{
    Attribute, Context, Definition, Error, FloatKind, Info, Integer, Parser, Printer, Type,
};

use crate::{assert_prints, assert_refuses, context};

#[test]
fn integers_take_the_range_of_their_type() {
    assert_prints(&[
        ("40000 : i16", "-25536 : i16"),
        ("0xffff : ui16", "65535 : ui16"),
        ("- 1 : i1", "true"),
        ("999999999999999999", "999999999999999999 : i64"),
        ("9999999999999999999", "-8446744073709551617 : i64"),
        (
            "0x100000000000000000000000000000000 : i129",
            "-340282366920938463463374607431768211456 : i129",
        ),
    ]);
    assert_refuses(&[
        ("32768 : si16", "1:1: the integer does not fit `si16`"),
        ("[0, -3 : ui4]", "1:5: the integer does not fit `ui4`"),
        ("-0", "1:1: expected 0 without a minus sign"),
        ("2 : f16", "1:1: expected a float, found an integer: add a `.` to it"),
    ]);
}

#[test]
fn floats_print_short_or_long_or_as_bits() {
    assert_prints(&[
        ("2.5", "2.500000e+00 : f64"),
        ("0.7 : f32", "0.699999988 : f32"),
        ("0.00123456789", "0.0012345678899999999 : f64"),
        ("7654321.0", "0x415D32EC40000000 : f64"),
        ("1.0e300 : bf16", "0x7F80 : bf16"),
        ("99.0 : f4E2M1FN", "6.000000e+00 : f4E2M1FN"),
        ("999.0 : f8E4M3FN", "0x7F : f8E4M3FN"),
        ("-0.0 : f8E5M2FNUZ", "0.000000e+00 : f8E5M2FNUZ"),
        ("3.0 : f8E8M0FNU", "4.000000e+00 : f8E8M0FNU"),
        ("[2.5, 7654321.0]", "[2.500000e+00, 0x415D32EC40000000 : f64]"),
    ]);
    assert_refuses(&[("-1.0 : f8E8M0FNU", "1:1: `f8E8M0FNU` has no sign")]);
}

#[test]
fn collections_and_types_print_canonically() {
    assert_prints(&[
        (
            "{y = \"\\ff\\t\", \"x\", \"1\" = @\"f\"::@g} // end",
            "{\"1\" = @f::@g, x, y = \"\\FF\\09\"}",
        ),
        ("array<ui8:-1,2>", "array<ui8: 255, 2>"),
        (
            "memref<?x0x8xf32, strided<[?,8,1], offset:0>, 0>",
            "memref<?x0x8xf32, strided<[?, 8, 1]>>",
        ),
        ("memref<2xi1, affine_map<(i) -> (i)>, 4>", "memref<2xi1, 4>"),
        ("affine_map< (i)[n]->(i*n + 1) >", "affine_map<(d0)[s0] -> (d0 * s0 + 1)>"),
        ("() -> (() -> (vector<[2] x index>))", "() -> (() -> vector<[2]xindex>)"),
        ("loc(fused[\"a\":1, unknown, fused[\"b\", \"a\":1:0]])", "loc(fused[\"a\":1:0, \"b\"])"),
        (
            "[distinct[9]<>, distinct[4]<>, distinct[9]<>]",
            "[distinct[0]<>, distinct[1]<>, distinct[0]<>]",
        ),
        ("sparse<[[0,1]], [7]> : tensor<2x2xi8>", "sparse<[[0, 1]], 7> : tensor<2x2xi8>"),
    ]);
    assert_refuses(&[
        ("{a, \"a\"}", "1:1: the key `a` is given twice"),
        ("[\"é\" 2]", "1:6: expected `,` or `]`, found `2`"),
        ("1 1", "1:3: expected the end of the text, found `1`"),
        ("", "1:1: expected an attribute, found nothing more"),
        (
            "affine_map<(i) -> (i * i)>",
            "1:24: expected only symbols and constants, to be affine, found `d0`",
        ),
        ("memref<2xi8, strided<[]>>", "1:1: expected as many strides as dimensions, 1, found 0"),
        (
            "sparse<[[2]], [7]> : tensor<2xi8>",
            "1:1: the index 2 is outside a dimension of the size 2",
        ),
    ]);
}

#[test]
fn values_are_built_and_taken_apart() {
    let byte = IntegerAttr::new(Type::I8, 200).unwrap();
    assert_eq!(byte.value(), &Integer::from(-56));
    assert_eq!(IntegerAttr::new(Type::I8, 256).unwrap_err().to_string(), "256 does not fit `i8`");
    let wide: Integer = "-0x100000000000000000000000000000000".parse().unwrap();
    assert!(
        wide < Integer::from(i128::MIN)
            && IntegerAttr::new(IntegerType::signed(129).into(), wide).is_ok()
    );

    let entries = vec![
        ("z".into(), ArrayAttr::from_iter([BoolAttr::new(true)]).into()),
        ("f".into(), FloatAttr::new(FloatKind::F16.into(), 0.5).unwrap().into()),
        ("s".into(), SymbolRefAttr::new("a b").with_nested("c").into()),
        ("d".into(), DenseI32ArrayAttr::new(&[1, 2]).into()),
        ("t".into(), StringAttr::new("x").into()),
    ];
    let dictionary = DictionaryAttr::new(entries).unwrap();
    let array = DenseI32ArrayAttr::of(dictionary.get("d").unwrap()).unwrap();
    assert_eq!(array.iter().collect::<Vec<_>>(), [1, 2]);
    assert_eq!(
        Attribute::from(dictionary).to_string(),
        "{d = array<i32: 1, 2>, f = 5.000000e-01 : f16, s = @\"a b\"::@c, t = \"x\", z = [true]}"
    );

    let vector = VectorType::new(vec![4], Type::F32).unwrap().with_scalable(0).unwrap();
    let memref = Type::from(MemRefType::new(vec![DYNAMIC], vector.into()).unwrap());
    assert_eq!(memref, Context::new().parse_type("memref<?xvector<[4]xf32>>").unwrap());
    assert_eq!(memref.cast::<dyn ShapedType>().unwrap().element_count(), None);
    assert_eq!(Type::F32.cast::<dyn FloatType>().unwrap().dense_element_bit_size(), 32);
}

#[test]
fn deep_nesting_is_an_error_on_a_small_stack() {
    let nestings = [
        ("", "[", "1", "]", ""),
        ("", "{a = ", "1", "}", ""),
        ("", "tuple<", "i1", ">", ""),
        ("", "(", "i1", ") -> i1", ""),
        ("", "tensor<i1, ", "1", ">", ""),
        ("", "memref<", "i1", ">", ""),
        ("", "\"s\" : tensor<i1, ", "1", ">", ""),
        ("", "distinct[0]<", "1", ">", ""),
        ("", "dense<tensor<1xi8> : [", "1 : i8", "]>", ""),
        ("", "#toy.blob : tensor<i1, ", "1", ">", ""),
        ("", "#toy.loop<count = 1, next = ", "<count = 1>", ">", ""),
        ("#toy.loop", "<count = 1, next = ", "<count = 1>", ">", ""),
        ("loc(", "\"a\"(", "unknown", ")", ")"),
        ("loc(", "fused<1>[", "unknown", "]", ")"),
        ("affine_map<() -> (", "(", "1", ")", ")>"),
    ];
    let run = move || {
        for (start, open, middle, close, end) in nestings {
            for depth in [300, 50_000] {
                let text = [start, &open.repeat(depth), middle, &close.repeat(depth), end].concat();
                let error = context().parse_attribute(&text).unwrap_err();
                assert_eq!(error.message(), "nested more than 256 levels deep", "{open}");
            }
        }
        let deepest = ["[".repeat(256), "]".repeat(256)].concat();
        assert_eq!(context().parse_attribute(&deepest).unwrap().to_string(), deepest);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

/// Reads `<<...>>`, with a frame as large as that of a huge definition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heavy;

impl Definition for Heavy {
    type Kind = Attribute;
    const INFO: &'static Info = &Info::new(2, "t", "heavy");

    fn parse_body(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let frame = [0u8; 1 << 15];
        parser.expect("<")?;
        parser.parse::<Option<Self>>()?;
        std::hint::black_box(&frame);
        parser.expect(">").map(|()| Self)
    }

    fn visit_parts(&mut self, _: &mut attrgen_runtime::dialect::Visitor) {}
    fn print_body(&self, _: &mut Printer) {}
}

#[test]
fn large_frames_are_an_error_before_the_stack_ends() {
    let parse = || Context::new().parse::<Heavy>(&"<".repeat(200)).unwrap_err();
    let error =
        std::thread::Builder::new().stack_size(2 << 20).spawn(parse).unwrap().join().unwrap();
    assert_eq!(error.message(), "nested too deeply for 1.5 MB of stack");
}

#[test]
fn opaque_text_is_printed_in_a_form_that_reads_back() {
    let mut context = Context::new();
    context.allow_unregistered(true);
    for (text, printed) in [
        ("!any.name-", "!any.name-"),
        ("!any.a-b", "!any<a-b>"),
        ("#any<a<1> <2>>", "#any<a<1> <2>>"),
        ("#any<a<\">\", () -> b>>", "#any.a<\">\", () -> b>"),
    ] {
        assert_eq!(context.parse_attribute(text).unwrap().to_string(), printed);
    }
}

#[test]
fn very_long_integers_are_hexadecimal() {
    let (decimal, hexadecimal) = ("7".repeat(2000), format!("-0x{}", "F".repeat(100_000)));
    for digits in [decimal, hexadecimal] {
        let text = format!("{digits} : si500000");
        assert_prints(&[(&text, &text)]);
    }
    let text = format!("{} : i500000", "7".repeat(100_001));
    assert_refuses(&[(&text, "1:1: write an integer of over 100,000 digits in hexadecimal")]);
}

#[test]
fn huge_shapes_are_errors_or_cost_nothing() {
    let splat = "dense<1> : tensor<1000000000x1000000000xi8>";
    assert_prints(&[(splat, splat)]);
    let wide = format!("dense<[{}0]> : tensor<1001xi16777215>", "0, ".repeat(1000));
    assert_refuses(&[
        (
            "dense<1> : tensor<4294967296x4294967296xi8>",
            "1:12: `tensor<4294967296x4294967296xi8>` has too many elements",
        ),
        (
            "tensor<9223372036854775808xi8>",
            "1:8: expected a size below 2^63, found `9223372036854775808xi8`",
        ),
        (
            "dense<\"0x01\"> : tensor<99999999999xi1>",
            "1:7: expected 12500000000 bytes for 99999999999 bits, found 1",
        ),
        (&wide, "1:7: the values take more than 256 MB"),
    ]);
}
