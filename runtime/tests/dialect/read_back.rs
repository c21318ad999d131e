//! The values whose text MLIR's own code would print wrongly.

use attrgen_runtime::dialect::{AliasPrinter, Attribute, Context, Float, FloatKind};

attrgen_macros::include_defs!("tests/dialect/ambiguous.td", allow = "all");

#[track_caller]
fn assert_reads_back(value: impl Into<Attribute>, text: &str) {
    let (value, mut context) = (value.into(), Context::new());
    register(&mut context);
    assert_eq!(value.to_string(), text);
    assert_eq!(context.parse_attribute(text), Ok(value));
}

#[test]
fn a_default_is_printed_only_to_hold_its_place() {
    assert_reads_back(PadAttr::new(1, 0, 5).unwrap(), "#d.pad<1, 0, 5>");
    assert_reads_back(PadAttr::new(1, 5, 0).unwrap(), "#d.pad<1, 5>");
    assert_reads_back(RowAttr::new(0, 5, 0).unwrap(), "#d.row<0, 5>");
    assert_reads_back(RiderAttr::new(0, 5).unwrap(), "#d.rider<at 0 by 5>");
    assert_reads_back(RiderAttr::new(0, 0).unwrap(), "#d.rider<>");
}

#[test]
fn lists_may_be_empty_and_end_before_a_key() {
    assert_reads_back(SizesAttr::new(vec![]), "#d.sizes<[]>");
    assert_reads_back(StockAttr::new(vec![1, 2], vec![3]), "#d.stock<kept = 1, 2, sold = 3>");
}

#[test]
fn words_get_a_space_only_where_they_would_join() {
    assert_reads_back(JoinedAttr::new(4).unwrap(), "#d.joined<x 4>");
    assert_reads_back(JoinedAttr::new(-4).unwrap(), "#d.joined<x-4>");
}

#[test]
fn a_body_that_is_empty_gets_its_name() {
    let holder = HolderAttr::new(Some(BlankAttr::new(None).into()), 1).unwrap();
    assert_reads_back(holder, "#d.holder<1 #d.blank>");
}

#[test]
fn an_alias_does_not_touch_a_bracket() {
    let mut context = Context::new();
    register(&mut context);
    context.read_aliases("#one = #d.sizes<[1]>").unwrap();
    let value = context.parse_attribute("#d<applied #d.sizes<[1]><2>>").unwrap();
    let text = AliasPrinter::new(context.aliases()).print_attribute(&value);
    assert_eq!((&*text, context.parse_attribute(&text)), ("#d<applied #one <2>>", Ok(value)));
}

#[test]
fn a_value_without_a_text_is_refused() {
    assert_reads_back(BoundsAttr::new(Some(2), None).unwrap(), "#d.bounds<2>");
    assert_eq!(
        BoundsAttr::new(None, Some(2)).unwrap_err().message(),
        "the format of `#d.bounds` has no text that reads back as this value"
    );
    assert!(CachedAttr::new(1, 0).is_ok() && CachedAttr::new(1, 9).is_err());
}

#[test]
#[should_panic(expected = "has no text that reads back")]
fn such_a_value_built_from_its_fields_is_not_printed() {
    _ = BoundsAttr { low: None, high: Some(2) }.to_string();
}

#[test]
#[should_panic(expected = "has no mnemonic")]
fn nor_is_a_value_without_a_mnemonic() {
    _ = NamelessAttr::new(1).to_string();
}

#[test]
fn a_float_of_any_kind_keeps_its_value() {
    let price = |value| {
        let mut context = Context::new();
        register(&mut context);
        context.parse::<PriceAttr>(&PriceAttr::new(value).to_string()).unwrap().value
    };
    assert_eq!(price(Float::from(16_777_216_f32)).to_f64(), 16_777_216.0);
    assert_eq!(price(Float::from(0.1_f32)).to_f64(), f64::from(0.1_f32));
    let wide = Float::from_bits(FloatKind::F128, (0x3FFF << 112) + 1).unwrap();
    assert_eq!(price(wide), wide);
}

#[test]
fn equal_sparse_indices_keep_their_shape() {
    for text in
        ["sparse<[1], [5]> : tensor<2xi32>", "sparse<[[1, 1], [1, 1]], [5, 6]> : tensor<2x2xi32>"]
    {
        let value = Context::new().parse_attribute(text).unwrap();
        assert_eq!(Context::new().parse_attribute(&value.to_string()), Ok(value));
    }
}

#[test]
fn mlirs_newer_types_are_read() {
    crate::assert_prints(&[
        ("tuple<token>", "tuple<token>"),
        ("1.5 : f8E5M3FNU", "1.500000e+00 : f8E5M3FNU"),
    ]);
}
