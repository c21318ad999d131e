//! Dialects that were written for C++, generated apart and with hooks for one definition.

use attrgen_runtime::dialect::{Attribute, Context, Error, Parameter, Parser, Printer, Type};

mod yard {
    attrgen_macros::include_defs!("tests/dialect/ported.td", dialect = "yard");
}

/// It has a copy of what it uses of `yard`.
mod alone {
    attrgen_macros::include_defs!("tests/dialect/ported.td", dialect = "ship", no_hooks);
}

mod ship {
    attrgen_macros::include_defs!(
        "tests/dialect/ported.td",
        dialect = "ship",
        extern_dialect = "yard=super::yard",
        hooks_for = ["ship.plan", "CrewAttr"],
        implements = "HullType=super::Floats",
        allow = "unmapped-type",
    );
}

trait Floats {
    fn draught(&self) -> u32;
}
attrgen_runtime::interface!(Floats);

impl Floats for ship::HullType {
    fn draught(&self) -> u32 {
        4
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Knots(u8);

impl Parameter for Knots {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Error> {
        parser.parse().map(Self)
    }

    fn print(&self, printer: &mut Printer) {
        printer.print(&self.0);
    }
}

impl ship::PlanAttrHooks for ship::PlanAttr {
    type Knots = Knots;

    fn parse_berth(parser: &mut Parser<'_>, word: &str) -> Result<(u32, Type), Error> {
        let number = parser.parse()?;
        parser.expect(word)?;
        Ok((number, parser.parse()?))
    }

    fn print_berth(printer: &mut Printer, (number, ty): &(u32, Type), word: &str) {
        printer.write(&format!("{number} {word} {ty}"));
    }
}

impl ship::Weighed for ship::PlanAttr {
    fn tons(&self) -> Result<i64, Error> {
        Ok(self.berth.0.into())
    }
}

impl ship::CrewAttrHooks for ship::CrewAttr {
    fn parse_listed(parser: &mut Parser<'_>) -> Result<u32, Error> {
        parser.parse()
    }

    fn print_listed(printer: &mut Printer, count: u32) {
        printer.print(&count);
    }

    fn parse_listed_2(parser: &mut Parser<'_>) -> Result<bool, Error> {
        Ok(parser.eat("paid"))
    }

    fn print_listed_2(printer: &mut Printer, is_paid: bool) {
        printer.write(if is_paid { "paid" } else { "" });
    }
}

fn context() -> Context {
    let mut context = Context::new();
    ship::register(&mut context);
    context
}

fn widen(ty: &Type) -> Option<Type> {
    (*ty == Type::I8).then_some(Type::I16)
}

#[test]
fn one_definition_has_hooks_and_the_others_keep_their_text() {
    let context = context();
    let plan = context.parse_attribute("#ship.plan<!ship.hull, 12, 3 at i8>").unwrap();
    assert_eq!(plan.downcast_ref::<ship::PlanAttr>().unwrap().speed, Knots(12));
    assert_eq!(plan.cast::<dyn ship::Weighed>().unwrap().tons(), Ok(3));
    assert!(plan.replace_types(widen).is_err());
    assert_eq!(
        plan.replace_visible_types(widen).unwrap().to_string(),
        "#ship.plan<!ship.hull, 12, 3 at i16>"
    );
    assert_eq!(context.parse_attribute("#ship.plan<hull, 12, 3 at i8>").unwrap(), plan);
    // `Knots` lacks `Visit`.
    assert_eq!(plan.opaque_parts().len(), 1);

    let refusal = "`part` must be a `PartType`, and is `i8`";
    assert_eq!(
        context.parse_attribute("#ship.plan<i8, 1, 3 at i8>").unwrap_err().message(),
        refusal
    );
    let no_hull = plan.replace_visible_types(|ty| ty.is::<ship::HullType>().then_some(Type::I8));
    assert_eq!(no_hull.unwrap_err().message(), refusal);

    let log = context.parse_attribute("#ship.log<page 4>").unwrap();
    assert_eq!(log.downcast_ref::<ship::LogAttr>().unwrap().body.text(), "<page 4>");
    assert_eq!(log.opaque_parts().len(), 1);
}

#[test]
fn a_generated_type_takes_a_trait_of_the_user() {
    let hull = context().parse_type("!ship.hull").unwrap();
    assert_eq!(hull.cast::<dyn Floats>().unwrap().draught(), 4);
}

#[test]
fn a_dialect_that_lives_elsewhere_gives_its_own_types() {
    let hold = context().parse_type("!ship.hold<#yard.crate<i8>>").unwrap();
    let wider = hold.replace_types(widen).unwrap();
    let ship::HoldType { cargo, care } = wider.downcast_ref().unwrap();
    assert_eq!(
        (&**cargo, *care),
        (&yard::CrateAttr::new(Type::I16), yard::Care::DRY | yard::Care::COLD)
    );
    let wrong = hold.replace_attributes(|_| context().parse_attribute("unit").ok());
    assert_eq!(
        wrong.unwrap_err().message(),
        "`unit` cannot stand in the place of `#yard.crate<i8>`"
    );
}

#[test]
fn a_dialect_beats_a_copy_of_it_in_either_order() {
    for order in [[yard::register, alone::register], [alone::register, yard::register]] {
        let mut context = Context::new();
        order.iter().for_each(|register| register(&mut context));
        context.read_aliases("#box = #yard.crate<i8>").unwrap();
        assert!(context.parse_attribute("#box").unwrap().is::<yard::CrateAttr>());
        let hold = context.parse_type("!ship.hold<<i8>>").unwrap();
        assert_eq!(context.parse_type("!ship.hold<#yard.crate<i8>>").unwrap(), hold);
        assert_eq!(context.parse_type("!ship.hold<#box>").unwrap(), hold);
    }
}

#[test]
fn a_type_may_follow_the_bracket() {
    let context = context();
    for (text, printed) in [
        ("#ship.load<3> : i8", "#ship<load<3> : i8>"),
        ("#ship.clock<8> : i8", "#ship.clock<8> : i8"),
        ("#ship.deck<1 of i8>", "#ship.deck<1 of i8> : i8"),
    ] {
        let attribute = context.parse_attribute(text).unwrap();
        assert_eq!(attribute.to_string(), printed);
        assert_eq!(context.parse_attribute(printed).unwrap(), attribute);
        assert_eq!(
            attribute.replace_types(widen).unwrap().to_string(),
            printed.replace("i8", "i16")
        );
    }
    assert!(context.parse_attribute("#ship.clock<8> : i8").unwrap().is::<ship::ClockAttr>());
    assert!(context.parse_attribute("#ship.deck<1 of i8> : i16").is_err());

    // Each level would double the time if its type were parsed twice.
    let nested = format!("{}unit{}", "#ship.load<3> : tensor<i8, ".repeat(50), ">".repeat(50));
    assert!(context.parse_attribute(&nested).is_ok());
}

#[test]
fn only_a_name_that_is_not_defined_is_kept_as_text() {
    let mut context = context();
    assert!(context.parse_type("!ship.mast<3>").is_err());
    context.allow_unregistered(true);
    assert_eq!(context.parse_type("!ship.mast<3>").unwrap().to_string(), "!ship.mast<3>");
    assert!(context.parse_type("!ship.hull<3>").is_err());
}

#[test]
fn each_overload_of_a_directive_has_its_own_hooks() {
    let crew = context().parse_attribute("#ship.crew<9 paid 1>").unwrap();
    assert_eq!(crew, ship::CrewAttr::new(9, true, 1).into());
    assert_eq!(crew.to_string(), "#ship.crew<9 paid 1>");
}

#[test]
fn an_attribute_may_have_a_type_of_an_unknown_class() {
    for text in ["#ship.flag<of i8> : i8", "#ship.sail : i8"] {
        let attribute = context().parse_attribute(text).unwrap();
        assert_eq!((attribute.to_string().as_str(), attribute.ty()), (text, Some(Type::I8)));
    }
}

#[test]
fn what_is_not_registered_may_have_any_interface() {
    let mut context = context();
    context.allow_unregistered(true);
    assert!(context.parse_attribute("#ship.manifest<#far.ore>").is_ok());
    assert!(context.parse_attribute("#ship.manifest<#ship.log<1>>").is_err());
}

#[test]
fn a_long_chain_of_one_definition_is_dropped() {
    let link = |rest: ship::RouteAttr, _| ship::RouteAttr::new(Some(rest.into()));
    let route = Attribute::from((0..200_000).fold(ship::RouteAttr::new(None), link));
    let mut links = 0;
    route.walk_attributes(|_| links += 1);
    assert_eq!(links, 200_001);
}

#[test]
fn a_tensor_of_static_shape_has_a_rank_and_sizes() {
    assert!(context().parse_type("!ship.tank<tensor<2xf32>>").is_ok());
    assert!(context().parse_type("!ship.tank<tensor<*xf32>>").is_err());
    assert!(context().parse_type("!ship.tank<tensor<?xf32>>").is_err());
}

#[test]
fn dense_elements_are_known_by_their_newer_name() {
    let ballast = context().parse_attribute("#ship.ballast<dense<7> : tensor<2xi8>>").unwrap();
    assert_eq!(ballast.downcast_ref::<ship::BallastAttr>().unwrap().tons.as_bytes(), [7]);
    assert!(context().parse_attribute("#ship.ballast<7>").is_err());
}
