//! Runs the code that is generated for `geo.td`.
//!
//! Should a stale `generated.rs` not compile, refresh it with `attrgen gen geo.td -o generated.rs`.

#[rustfmt::skip]
mod generated;
mod hooks;

use std::sync::Arc;

use attrgen_runtime::Speculatability;
use attrgen_runtime::dialect::builtin::{ShapedType, StringAttr};
use attrgen_runtime::dialect::{AttrOf, Attribute, Context, EffectKind, Enum, Type};
use generated::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn context() -> Context {
    let mut context = Context::new();
    register(&mut context);
    context
}

#[test]
fn text_is_printed_in_its_one_spelling() {
    let pin = r#"#geo.pin<1, "a">"#;
    let rows = [
        ("#geo.layers<rivers,towns,roads>", "#geo.layers<ways, towns>"),
        ("#geo<layers<none>>", "#geo.layers<none>"),
        (r#"#geo<heading "north">"#, "#geo<heading north>"),
        (r#"#geo<heading "south-east">"#, r#"#geo<heading "south-east">"#),
        (r#"#geo.pin<0x1,"a",0>"#, pin),
        (r#"#geo.pin<-1,"a",2>"#, r#"#geo.pin<-1, "a", 2>"#),
        ("#geo.view<>", "#geo.view"),
        (
            r#"#geo.view<up = north, layers = "towns, roads", title = "untitled", zoom = 3 : i32, pixelWidth = 640>"#,
            "#geo.view",
        ),
        (
            r#"#geo.view<inset = #geo.view<up = back>, layers = "rivers,towns", centre = #geo.pin<1, "a">>"#,
            r#"#geo.view<centre = <1, "a">, layers = "rivers, towns", inset = <up = back>>"#,
        ),
        ("#geo.view<inset = <>>", "#geo.view<inset = #geo.view>"),
        (
            &format!(r#"#geo.route<<1,"a">[]max:->{pin}>"#),
            &format!("#geo.route<{pin} [] max: -> {pin}>"),
        ),
        (
            &format!("#geo.route<{pin}[1,2]max:0->{pin}>"),
            &format!("#geo.route<{pin} [1, 2] max: 0 -> {pin}>"),
        ),
        (
            "#geo.span<1 to 5 by 1, open = yes, height = 3 m>",
            "#geo.span<1 to 5 by low, height = 3 m, open = yes>",
        ),
        (
            "#geo.span<1 to 5 by usual, height = 3 m, open = no>",
            "#geo.span<1 to 5 by 2, height = 3 m, open = no>",
        ),
        ("#geo.zero:f32", "#geo.zero : f32"),
        ("#geo.zero : none", "#geo.zero"),
        ("#geo.fix<::4 : i32, f32>", "#geo.fix< : : 4 : i32, f32> : i32"),
        ("#geo.fix<back:true:0 : i32, f32> : i8", "#geo.fix<back : 1 : 0 : i32, f32> : i8"),
        ("!geo.grid< 2x?xf16 >", "!geo.grid<2x?xf16>"),
        ("memref<2x!geo.cell>", "memref<2x!geo.cell>"),
    ];
    let context = context();
    for (text, printed) in rows {
        let attribute =
            context.parse_attribute(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(attribute.to_string(), printed);
        assert_eq!(context.parse_attribute(printed).unwrap(), attribute);
    }
}

#[test]
fn wrong_text_is_refused_with_the_reason() {
    let rows = [
        ("#geo.layers<roads,>", "expected `>`, found `,`"),
        ("#geo.pin<1>", "expected `,`"),
        ("#geo.view<up = back, up = back>", "given twice"),
        ("#geo.view<centre = #geo.zero>", "expected `#geo.pin`"),
        (r#"#geo.route<<1, "a"> [] max: -> #geo.zero>"#, "does not implement `Placed`"),
        ("#geo.span<1 to 5 by 1, open = no>", "height"),
        ("#geo.span<5 to 1 by 1, height = 3 m, open = no>", "runs backwards"),
        ("#geo.fix<::1 : i32, f32>", "a value of `Datum`"),
        ("#geo.fix<::4, f32>", "must be an `i32`"),
        ("#geo.fix<::4 : i32, f64>", "`unit` must be a `Float32Type`"),
        ("!geo.grid<2xi8>", "`elementType` must be 32-bit signless integer or floating-point"),
    ];
    for (text, reason) in rows {
        let error = context().parse_attribute(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn constructors_verify() {
    assert_eq!(GridType::new(vec![2], Type::I32).unwrap().to_string(), "!geo.grid<2xi32>");
    assert!(GridType::new(vec![2], Type::I64).is_err());
    assert!(SpanAttr::new(2, 1, 1, 0, false).is_err());
}

#[test]
fn enums_have_their_values() {
    assert_eq!((Heading::SouthEast as u32, Heading::Back as u32), (2, u32::MAX));
    assert_eq!(Layers::ROADS | Layers::RIVERS, Layers::WAYS);
    assert_eq!(Layers::WAYS.without(Layers::ROADS).to_string(), "rivers");
    assert_eq!(Layers::from_bits(4), None);
}

#[test]
fn parameters_defaults_and_hooks_answer_interfaces() {
    let pin = Attribute::from(PinAttr::new(7, StringAttr::new("home"), 0));
    let placed = pin.cast::<dyn Placed>().unwrap();
    assert_eq!((placed.id(), placed.distance(2)), (7, 5));
    let named = pin.cast::<dyn Named>().unwrap();
    assert_eq!((named.label(), named.is_shown(1)), (StringAttr::new("home"), true));

    let grid = context().parse_type("!geo.grid<2x3xf32>").unwrap();
    let shaped = grid.cast::<dyn ShapedType>().unwrap();
    assert_eq!((shaped.shape(), shaped.element_type()), (&[2, 3][..], Type::F32));
}

#[test]
fn the_operation_table_answers() {
    let operation = |name| GEO_DIALECT.operation(name).unwrap();
    assert!(operation("geo.zero").is_pure() && !operation("geo.div").is_pure());
    let zero = Attribute::from(ZeroAttr::new(Type::F32));
    assert_eq!(
        operation("geo.div").speculatability(&[None, Some(zero.clone())]),
        Speculatability::Speculatable
    );
    assert_eq!(operation("geo.store").effects().unwrap()[0].kind(), EffectKind::Write);
    assert!(
        operation("geo.store").has_trait("Commutative")
            && operation("geo.loop").has_recursive_effects()
    );

    assert_eq!(
        GEO_DIALECT.materialize_constant(&zero, &Type::F32).unwrap().operation().name(),
        "geo.zero"
    );
    assert!(
        GEO_DIALECT.materialize_constant(&ZeroAttr::new(Type::I32).into(), &Type::I32).is_err()
    );
}

#[test]
fn a_constant_needs_the_element_type_of_its_operation() {
    let holds = |ty: &str| {
        let dense = context().parse_attribute(&format!("dense<1.0> : {ty}")).unwrap();
        GEO_DIALECT.materialize_constant(&dense, &dense.ty().unwrap()).is_ok()
    };
    assert_eq!(
        ["tensor<2xf64>", "tensor<2xf32>", "vector<2xf64>"].map(holds),
        [true, false, false]
    );
}

fn pins() -> impl Strategy<Value = PinAttr> {
    (any::<i64>(), ".{0,4}", 0..3_u32)
        .prop_map(|(id, label, floor)| PinAttr::new(id, StringAttr::new(&*label), floor))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printing_and_parsing_gives_the_value_back(
        (start, end, centre) in (pins(), pins(), prop::option::of(pins())),
        stops in prop::collection::vec(any::<i64>(), 0..3),
        limit in prop::option::of(0..2_u32),
        (bits, title) in (any::<u64>(), "untitled|.{0,4}"),
    ) {
        let context = context();
        let plain: ViewAttr = context.parse("<>").unwrap();
        let layers = Layers::from_bits(bits & 0x83).unwrap();
        let inset = (bits & 4 != 0).then(|| plain.clone().into());
        let view = ViewAttr { centre: centre.map(Arc::new), layers, title: title.as_str().into(), inset, ..plain };
        let route = RouteAttr::new(start, stops, limit, AttrOf::new(end).unwrap());
        for attribute in [Attribute::from(view), route.into(), LayersAttr::new(layers).into()] {
            prop_assert_eq!(context.parse_attribute(&attribute.to_string()).unwrap(), attribute);
        }
    }
}
