//! What the runtime does for a generated dialect.

use attrgen_runtime::dialect::builtin::{IntegerAttr, OpaqueAttr, ShapedType, TypedAttr};
use attrgen_runtime::dialect::{AttrOf, Attribute, EffectKind, Enum, Type};

use crate::toy::{BlobAttr, Flags, LoopAttr, Measured, Mode, TOY_DIALECT, TokenType};
use crate::{assert_prints, assert_refuses, context};

#[test]
fn bodies_print_in_their_canonical_form() {
    assert_prints(&[
        ("#toy<flags c, a,b>", "#toy<flags ab, c>"),
        ("#toy<flags \"c,a\">", "#toy<flags a, c>"),
        ("#toy<flags none>", "#toy<flags none>"),
        ("#toy<loop<mode = up, count = 0x10>>", "#toy.loop<count = 16>"),
        (
            "#toy.loop<next = #toy.loop<count = 1>, count = -1, mode = \"non-leaf\">",
            "#toy.loop<count = 4294967295, mode = \"non-leaf\", next = <count = 1>>",
        ),
        ("[#toy.blob, #toy.blob<1,2>:i8]", "[#toy.blob, #toy.blob<1, 2> : i8]"),
        ("#toy.blob : none", "#toy.blob"),
        ("#toy<custom<a -> \">\" [b]>> : i8", "#toy.custom<a -> \">\" [b]> : i8"),
        ("#toy<custom  any words >", "#toy<custom  any words>"),
        ("memref<2x!toy<token>>", "memref<2x!toy.token>"),
    ]);
}

#[test]
fn mistakes_have_a_place_and_say_what_was_expected() {
    assert_refuses(&[
        ("#toy.loop<count = 1, count = 2>", "1:22: `count` is given twice"),
        ("#toy.loop<\n  size = 1>", "2:3: expected one of `count`, `mode`, `next`, found `size`"),
        ("#toy.loop<>", "1:11: expected the required parameter `count`, found `>`"),
        ("#toy.loop<count = 1, next = <count = 0>>", "1:29: a loop runs at least once"),
        ("#toy.loop<count = 1, next = #toy.blob>", "1:29: expected `#toy.loop`, found `#toy.blob`"),
        (
            "#toy.loop<count = 4294967296>",
            "1:19: expected an integer that fits `u32`, found `4294967296`",
        ),
        ("#toy.loop <count = 1>", "1:10: expected `<`, found nothing more"),
        ("#toy<flags d>", "1:12: expected a case of `Flags` (none, a, b, c, ab), found `d`"),
        ("#toy.nothing", "1:6: expected an attribute of the dialect `toy`, found `nothing`"),
        ("#other.thing", "1:1: the dialect `other` is not registered"),
        ("#toy.blob<1)>", "1:12: expected `>` to close a bracket"),
        ("vector<2x!toy.token>", "1:1: expected a type that a vector can hold, found `!toy.token`"),
    ]);
}

#[test]
fn text_that_mlir_would_drop_is_refused() {
    assert_refuses(&[
        ("#toy<flags a> : i32", "1:15: `#toy.flags` takes no type"),
        ("#toy<flags a b>", "1:14: expected the end of `toy.flags`, found `b`"),
        ("!toy.token<>", "1:11: expected the end of `toy.token`, found `<`"),
    ]);
}

#[test]
fn unregistered_dialects_are_kept_on_request() {
    let mut context = context();
    context.allow_unregistered(true);
    let attribute = context.parse_attribute("#x<y< 1 , [2]>> : tensor<2x!x<\"t\">>").unwrap();
    assert_eq!(attribute.to_string(), "#x.y< 1 , [2]> : tensor<2x!x<\"t\">>");
    assert_eq!(attribute.downcast_ref::<OpaqueAttr>().unwrap().dialect(), "x");
    assert_eq!(context.parse_attribute("#toy.nothing").unwrap().to_string(), "#toy.nothing");
}

#[test]
fn values_downcast_and_cast_to_interfaces_and_their_bases() {
    let attribute = context().parse_attribute("#toy.blob<3, 4> : i8").unwrap();
    assert_eq!(attribute, BlobAttr { sizes: vec![3, 4], ty: Type::I8 }.into());
    assert!(attribute.downcast_ref::<LoopAttr>().is_none());
    assert_eq!(attribute.cast::<dyn Measured>().unwrap().size(), 7);
    assert_eq!(attribute.cast::<dyn TypedAttr>().unwrap().ty(), Type::I8);
    assert_eq!(AttrOf::<dyn Measured>::new(attribute).unwrap().size(), 7);
    let error = context().parse::<AttrOf<dyn Measured>>(" 1").unwrap_err();
    assert_eq!(error.to_string(), "1:2: `1 : i64` does not implement `Measured`");

    let token = Type::from(TokenType);
    assert!(token.cast::<dyn ShapedType>().is_none());
    assert!(token.info().has_interface("DataLayoutTypeInterface"));
}

#[test]
fn enums_convert_to_and_from_keywords() {
    assert_eq!(Mode::from_keyword("non-leaf"), Some(Mode::NonLeaf));
    assert_eq!(Flags::from_keyword("c, ab"), Flags::from_bits(7));
    assert_eq!(Flags::from_keyword("a,"), None);
    assert_eq!((Flags::B | Flags::C).to_string(), "b, c");
}

#[test]
fn the_operation_table_answers() {
    let operation = |name| context().operation(name).unwrap();
    assert!(operation("toy.constant").is_pure());
    assert_eq!(operation("toy.store").effects().unwrap()[0].kind(), EffectKind::Write);
    let division = operation("toy.div");
    assert!(division.is_memory_effect_free() && !division.is_pure());
    assert_eq!(division.fixed_speculatability(), None);
}

#[test]
fn constants_materialize_or_say_why_not() {
    let blob = |ty| Attribute::from(BlobAttr { sizes: vec![], ty });
    let constant = context().materialize_constant(&blob(Type::NONE), &Type::F32).unwrap();
    assert_eq!((constant.operation().name(), constant.ty()), ("toy.constant", &Type::F32));
    assert_eq!(constant.fold(), blob(Type::NONE));

    let why = |value, ty| TOY_DIALECT.materialize_constant(&value, &ty).unwrap_err().to_string();
    assert_eq!(
        why(blob(Type::I8), Type::F32),
        "`#toy.blob : i8` has the type `i8`, but `f32` was asked for"
    );
    assert_eq!(
        why(IntegerAttr::from(1).into(), Type::I32),
        "no `ConstantLike` operation holds `1 : i32`"
    );
    assert_eq!(
        why(blob(Type::NONE), TokenType.into()),
        "`toy.constant` cannot have a result of the type `!toy.token`"
    );
}

#[test]
fn an_operation_with_an_untested_constraint_is_picked_only_by_a_judge() {
    let (context, number) = (context(), |value: i16| Attribute::from(IntegerAttr::from(value)));
    let picked = |value, verdict| {
        let constant = context.materialize_constant_with(&number(value), &Type::I16, |_| verdict);
        constant.map(|it| it.operation().name()).map_err(|error| error.to_string())
    };
    assert_eq!(picked(7, None), Ok("toy.small"));
    assert_eq!(picked(11, Some(true)), Ok("toy.prime"));
    assert_eq!(
        picked(11, None),
        Err("only C++ can test whether `toy.prime` holds this constant".into())
    );
    assert_eq!(picked(12, Some(false)), Err("no `ConstantLike` operation holds `12 : i16`".into()));
}
