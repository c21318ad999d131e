//! What a tool needs: aliases, prefixes, walking and replacing, and exact values.

use attrgen_runtime::dialect::builtin::{
    ArrayAttr, FloatAttr, IntegerType, LocationAttr, RankedTensorType, Signedness, TupleType,
    TypeAttr, UnitAttr,
};
use attrgen_runtime::dialect::{Attribute, Context, Shared, Type};

use crate::{assert_prints, context};

fn with_aliases(file: &str) -> Context {
    let mut context = context();
    context.allow_unregistered(true).read_aliases(file).unwrap();
    context
}

#[test]
fn aliases_are_found_among_operations_comments_and_strings() {
    let context = with_aliases(
        r##"// #no = 1
        !word = i32
        #pair = [1,
                 !word]
        func.func @größe() { "x.y"() {s = "#no = {"} : () -> !word loc(#late) }
        #file = loc("a":1:2)
        #late = loc(callsite(#file at #file))
        #id = distinct[0]<>
        #same = [#id, distinct[0]<>]
        {-# dialect_resources: { builtin: { blob: "0x08" } } #-}"##,
    );
    let names: Vec<_> = context.aliases().map(|(name, _)| name).collect();
    assert_eq!(names, ["!word", "#file", "#id", "#late", "#pair", "#same"]);
    for (text, printed) in [
        ("{a = #pair, b = tensor<2x!word>}", "{a = [1, i32], b = tensor<2xi32>}"),
        ("#late", r#"loc(callsite("a":1:2 at "a":1:2))"#),
        ("#same", "[distinct[0]<>, distinct[0]<>]"),
        (r##"!far.box<!word, "!word", #pair.x>"##, r##"!far.box<i32, "!word", #pair.x>"##),
    ] {
        assert_eq!(context.parse_attribute(text).unwrap().to_string(), printed);
    }
    let error = context.parse_attribute("[#no]").unwrap_err();
    assert_eq!(error.to_string(), "1:2: the alias `#no` is not defined");
}

#[test]
fn a_type_before_an_initial_value_is_no_definition() {
    let context = with_aliases(
        "!row = memref<2xi8> !cell = i8
        memref.global @a : !row = dense<0>
        util.global @b : !hal.device = #hal.device.target
        emitc.global @c :
          !cell = 1
        x.global !cell = 2
        x.assign %pair#1 = %other
        func.func @f() {} #last = unit",
    );
    let values: Vec<_> = context.aliases().map(|(name, value)| format!("{name} {value}")).collect();
    assert_eq!(values, ["!cell i8", "!row memref<2xi8>", "#last unit"]);
}

#[test]
fn what_is_kept_as_text_may_stand_wherever_a_dialects_value_may() {
    let context = with_aliases("");
    for text in [
        "memref<2x!far.ptr, #far.space<shared>>",
        "memref<2xf32, #far.tiles<4>, #far.space<shared>>",
        "memref<*xf32, #far.space<shared>>",
        "vector<2x!far.ptr>",
        "#toy<flags a> : i32",
    ] {
        let attribute = context.parse_attribute(text).unwrap();
        assert_eq!(attribute.to_string(), text);
        let wider =
            attribute.replace_visible_types(|ty| (*ty == Type::F32).then_some(Type::F64)).unwrap();
        assert_eq!(wider.to_string(), text.replace("f32", "f64"));
    }
    assert!(context.parse_type("memref<2xf32, #far.a, #far.b, #far.c>").is_err());
}

#[test]
fn a_hook_reads_the_names_that_have_no_definition() {
    let mut context = context();
    context.on_unknown_type("toy", |parser| {
        let width = parser.parse_keyword()?.strip_prefix('u').and_then(|it| it.parse().ok());
        width.map(|width| Ok(IntegerType::new(width, Signedness::Unsigned)?.into())).transpose()
    });
    context.on_unknown_attribute("toy", |parser| Ok(parser.eat("nil").then(|| UnitAttr.into())));
    let read = |context: &Context, text| match context.parse_attribute(text) {
        Ok(attribute) => attribute.to_string(),
        Err(error) => error.to_string(),
    };
    assert_eq!(read(&context, "[!toy.u7, !toy.token, #toy.nil]"), "[ui7, !toy.token, unit]");
    assert_eq!(read(&context, "!toy.u7<1>"), "1:8: expected the end of the body, found `<`");
    assert_eq!(read(&context, "#toy.nil : i8"), "1:10: `#builtin.unit` takes no type");
    assert_eq!(read(&context, "!toy.v7"), "1:6: expected a type of the dialect `toy`, found `v7`");
    assert_eq!(read(context.allow_unregistered(true), "[!toy.v7, !far.u7]"), "[!toy.v7, !far.u7]");
}

#[test]
fn a_file_with_a_mistake_defines_no_alias() {
    let mut context = with_aliases("#a = 1");
    for (file, message) in [
        ("#a = 2\n#a = 3", "2:1: the alias `#a` is defined twice"),
        ("#a = 2\n#b = [#c]\n#c = 1", "2:7: the alias `#c` is not defined"),
        ("#a.b = 2", "1:1: `#a.b` cannot be the name of an alias"),
        ("!t = 4", "1:6: expected a type, found `4`"),
    ] {
        assert_eq!(context.read_aliases(file).unwrap_err().to_string(), message);
        assert_eq!(context.parse_attribute("#a").unwrap().to_string(), "1 : i64");
    }
    context.read_aliases("#a = 2").unwrap();
    assert_eq!(context.parse_attribute("#a").unwrap().to_string(), "2 : i64");
}

#[test]
fn an_alias_may_not_unbalance_opaque_text() {
    let context = with_aliases("!name = !far.a-\n!inside = tuple<!name>");
    for text in ["!far.box<!name>", "!far.box<!inside, 1>"] {
        let error = context.parse_type(text).unwrap_err();
        assert!(error.message().contains("unbalanced brackets"), "{text}: {error}");
    }
    assert_eq!(
        context.parse_type("!far.box<!name, 1>").unwrap().to_string(),
        "!far.box<!far.a-, 1>"
    );
}

#[test]
fn an_empty_file_name_stays_only_without_a_column_as_in_mlir() {
    let context = with_aliases("#line = loc(\"\":2)\n#column = loc(\"\":2:0)");
    assert_eq!(context.parse_attribute("#line").unwrap().to_string(), r#"loc("":2:0 to :0)"#);
    assert_eq!(context.parse_attribute("#column").unwrap().to_string(), r#"loc("-":2:0)"#);
}

#[test]
fn aliases_cannot_get_around_the_limit_on_nesting() {
    let steps = (0..1000).map(|n| format!("#a{} = [#a{n}]\n", n + 1));
    let error = Context::new().read_aliases(&format!("#a0 = unit\n{}", steps.collect::<String>()));
    assert_eq!(error.unwrap_err().message(), "nested more than 256 levels deep");
}

#[test]
fn a_prefix_ends_with_its_last_token() {
    let context = Context::new();
    assert_eq!(context.parse_type_prefix(" i8 , %x").unwrap(), (Type::I8, 3));
    assert_eq!(context.parse_attribute_prefix("@f : i8").unwrap().1, 2);
    assert_eq!(context.parse_attribute_prefix("%x").unwrap_err().column(), Some(1));
}

#[test]
fn each_builtin_has_its_types_replaced() {
    let context = context();
    for text in [
        "{a = [7 : i8, \"s\" : i8, distinct[0]<i8>], b = loc(callsite(fused<i8>[\"a\"] at \"b\"))}",
        "(complex<i8>, vector<[2]xi8>) -> tuple<tensor<*xi8>, tensor<2xf32, i8>>",
        "[memref<2xi8, strided<[1]>, 3 : i8>, memref<*xi8, {a = i8}>]",
        "[dense<[-1, 2]> : tensor<2xi8>, dense<(1,2)> : tensor<1000000000xcomplex<i8>>]",
        "[array<i8: 1, -2>, sparse<[[0, 1]], 5> : tensor<2x2xi8>, dense_resource<a> : tensor<2xf32, i8>]",
    ] {
        let before = context.parse_attribute(text).unwrap();
        let after = before.replace_types(|ty| (*ty == Type::I8).then_some(Type::I16)).unwrap();
        let expected = context.parse_attribute(&text.replace("i8", "i16")).unwrap();
        assert_eq!(after.to_string(), expected.to_string());
        assert_eq!(before.opaque_parts(), []);
    }
}

#[test]
fn what_is_rebuilt_is_verified() {
    let context = context();
    for (text, new) in [
        ("300 : i16", "i8"),
        ("200 : i16", "i8"),
        ("-1 : i16", "ui16"),
        ("dense<[1, 300]> : tensor<2xi16>", "i8"),
        ("array<i16: 1>", "f32"),
        ("dense_resource<a> : tensor<2xi16>", "i32"),
        ("complex<i16>", "index"),
        ("vector<2xi16>", "none"),
        ("tensor<2xi16>", "none"),
        ("memref<2xi16>", "none"),
    ] {
        let (before, new) =
            (context.parse_attribute(text).unwrap(), context.parse_type(new).unwrap());
        assert!(
            before.replace_types(|ty| (*ty == Type::I16).then(|| new.clone())).is_err(),
            "{text}"
        );
    }
}

#[test]
fn a_float_is_rounded_and_never_overflows() {
    let narrowed = |text| {
        let before = context().parse_attribute(text).unwrap();
        let after = before.replace_types(|ty| (*ty == Type::F64).then_some(Type::F32));
        after.map(|after| after.to_string()).ok()
    };
    assert_eq!(narrowed("0.1 : f64").as_deref(), Some("1.000000e-01 : f32"));
    assert_eq!(narrowed("1.0e300 : f64"), None);
}

#[test]
fn a_replace_passes_over_an_opaque_part_only_if_asked_to() {
    let ty = with_aliases("").parse_type("tuple<i8, !far.box<i8>>").unwrap();
    let widen = |ty: &Type| (*ty == Type::I8).then_some(Type::I16);
    assert_eq!(
        ty.replace_types(widen).unwrap_err().message(),
        "cannot replace anything in `!far.box<i8>`, which is opaque"
    );
    assert!(ty.replace_attributes(|_| None).is_err());
    assert_eq!(ty.replace_visible_types(widen).unwrap().to_string(), "tuple<i16, !far.box<i8>>");
    // What is replaced as a whole is not looked into.
    let whole = ty.replace_types(|ty| (!ty.is::<TupleType>()).then_some(Type::I1));
    assert_eq!(whole.unwrap().to_string(), "tuple<i1, i1>");
}

#[test]
fn a_walk_goes_outside_in_and_returns_what_it_cannot_look_into() {
    let mut context = context();
    context.allow_unregistered(true);
    let (mut met, ty) =
        (Vec::new(), context.parse_type("tuple<complex<i8>, !far.box<i1>>").unwrap());
    let opaque = ty.walk_types(|ty| met.push(ty.to_string()));
    assert_eq!(met, ["tuple<complex<i8>, !far.box<i1>>", "complex<i8>", "i8", "!far.box<i1>"]);
    assert_eq!(opaque.iter().map(ToString::to_string).collect::<Vec<_>>(), ["!far.box<i1>"]);
}

#[test]
fn a_value_of_any_depth_is_walked_replaced_and_dropped() {
    let nest = |inner: Attribute, level| match level % 2 {
        0 => ArrayAttr::new(vec![inner]).into(),
        _ => {
            let tensor = RankedTensorType::new(vec![], Type::F32).unwrap().with_encoding(inner);
            TypeAttr::new(tensor.into()).into()
        }
    };
    drop((0..200_000).fold(UnitAttr.into(), nest));
    let name = |child, _| LocationAttr::Name { name: "n".into(), child: Shared::new(child) };
    drop(Attribute::from((0..200_000).fold(LocationAttr::Unknown, name)));

    let deep = (0..50_000).fold(Type::I8, |inner, _| TupleType::new(vec![inner]).into());
    let mut last = Type::NONE;
    let wider = deep.replace_types(|ty| (*ty == Type::I8).then_some(Type::I16)).unwrap();
    wider.walk_types(|ty| last = ty.clone());
    assert_eq!(last, Type::I16);
}

#[test]
fn wide_floats_are_read_exactly() {
    let bits = |text: &str| {
        let attribute = Context::new().parse_attribute(text).unwrap();
        attribute.downcast_ref::<FloatAttr>().unwrap().value().to_bits()
    };
    assert_eq!(bits("0.1 : f80"), 0x3FFB_CCCC_CCCC_CCCC_CCCD);
    assert_eq!(bits("-0.1 : f128"), 0xBFFB_9999_9999_9999_9999_9999_9999_999A);
    assert_eq!(bits("1.0e99999999999 : f128"), 0x7FFF << 112);
    assert_eq!(
        [bits("1.0e-99999 : f80"), bits("0.0e99999 : f80"), bits("6.5e-4966 : f128")],
        [0, 0, 1]
    );
    // 2^64 + 1 is halfway between two `f80`, and a digit far behind decides.
    let tie = format!("18446744073709551617.{}", "0".repeat(20_000));
    assert_eq!(bits(&format!("{tie}1 : f80")), bits(&format!("{tie} : f80")) + 1);
}

#[test]
fn hexadecimal_elements_have_only_the_bits_of_their_width() {
    assert_prints(&[
        (r#"dense<"0x4C00"> : tensor<2xi2>"#, "dense<0> : tensor<2xi2>"),
        (r#"dense<"0x05"> : tensor<3xi1>"#, "dense<[true, false, true]> : tensor<3xi1>"),
        (r#"dense<"0x010001"> : tensor<3xi1>"#, "dense<[true, false, true]> : tensor<3xi1>"),
    ]);
}
