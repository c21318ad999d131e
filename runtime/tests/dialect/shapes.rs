//! The table gives each operation's arguments, rules and the targets of its effects.

use attrgen_runtime::dialect::builtin::IntegerAttr;
use attrgen_runtime::dialect::{
    Argument, Aspect, Context, Count, EffectKind, EffectTarget, Operation, Rule, Type,
};

attrgen_macros::include_defs!("tests/dialect/shapes.td");

fn operation(name: &str) -> &'static Operation {
    MILL_DIALECT.operation(name).unwrap()
}

fn outline(arguments: impl Iterator<Item = Argument>) -> Vec<(&'static str, Count)> {
    arguments.map(|argument| (argument.name(), argument.count())).collect()
}

#[test]
fn arguments_have_names_and_counts() {
    let (grind, run) = (operation("mill.grind"), operation("mill.run"));
    assert_eq!(outline(grind.operands()), [("grain", Count::Many), ("bin", Count::Optional)]);
    assert_eq!(outline(grind.attributes()), [("turns", Count::One)]);
    assert_eq!(outline(grind.results()), [("", Count::One)]);
    assert_eq!(outline(grind.regions()), []);
    assert_eq!(outline(run.regions()), [("body", Count::One)]);
    assert_eq!(outline(run.successors()), [("exits", Count::Many)]);
}

#[test]
fn constraints_test_types_attributes_and_blocks() {
    let (grind, run) = (operation("mill.grind"), operation("mill.run"));
    let grain = grind.operands().next().unwrap().constraint();
    let admits = |text| grain.admits_type(&Context::new().parse_type(text).unwrap());
    assert_eq!(["tensor<2xf32>", "tensor<2xf64>", "f32"].map(admits), [true, false, false]);
    assert_eq!((grain.summary(), grain.is_exact()), ("tensor of 32-bit float values", true));

    let turns = grind.attributes().next().unwrap().constraint();
    assert_eq!(
        [1, 0].map(|it| turns.admits_attribute(&IntegerAttr::from(it).into())),
        [true, false]
    );
    let body = run.regions().next().unwrap().constraint();
    assert_eq!([0, 2, 3].map(|count| body.admits_blocks(count)), [true, true, false]);

    let water = run.operands().next().unwrap().constraint();
    assert!(!water.is_exact() && water.admits_type(&Type::I32) && !water.admits_type(&Type::I64));
}

#[test]
fn a_definition_is_known_by_its_name_even_as_opaque_text() {
    let sack = operation("mill.grind").results().next().unwrap().constraint();
    let mut context = Context::new();
    context.allow_unregistered(true);
    let admits = |text| sack.admits_type(&context.parse_type(text).unwrap());
    assert_eq!(["!mill.sack", "!mill.sacks", "!bag.sack"].map(admits), [true, false, false]);
    assert!(sack.admits_type(&SackType.into()));
}

#[test]
fn a_default_has_its_text_if_it_is_a_literal_or_a_case() {
    let defaults =
        operation("mill.sift").attributes().map(|it| it.default_text().unwrap_or("none"));
    assert_eq!(
        defaults.collect::<Vec<_>>().join(", "),
        r#"16 : si8, 1.0e-3 : f32, "rye", true, #mill<grade fine>, 7 : i64, none, none"#
    );
}

#[test]
fn traits_give_rules() {
    let ranks = Rule::Same(Aspect::Rank, &["grain", "bin"]);
    assert_eq!(operation("mill.grind").rules(), [ranks, Rule::Parent(&["mill.run"])]);
    let unknown_parent = Rule::Untested("the trait `HasParent<::elsewhere::TownOp>`");
    assert_eq!(operation("mill.run").rules(), [unknown_parent]);
}

#[test]
fn an_effect_in_an_argument_acts_on_its_group() {
    let effects = operation("mill.grind").targeted_effects().map(|(it, on)| (it.kind(), on));
    assert_eq!(
        effects.collect::<Vec<_>>(),
        [(EffectKind::Read, EffectTarget::Anything), (EffectKind::Write, EffectTarget::Operand(1))]
    );
}
