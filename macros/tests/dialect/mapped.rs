//! One `include_defs!` uses what another has generated, as a second crate does.

use attrgen_runtime::dialect::Context;

mod base {
    attrgen_macros::include_defs!("tests/dialect/base.td");
}

mod top {
    attrgen_macros::include_defs!(
        "tests/dialect/mapped.td",
        map_type = ["base::Measured=super::base::Measured", "base::Side=super::base::Side"]
    );
}

#[test]
fn mapped_enums_keep_their_defaults_and_mapped_interfaces_cast() {
    let mut context = Context::new();
    top::register(&mut context);
    let inner = "!top.lane<width = 2, drive = left, park = right>";
    let text =
        format!("!top.lane<width = 1, drive = right, park = left, next = {inner}, limit = 255>");
    let lane = context.parse_type(&text).unwrap();
    assert_eq!(lane.to_string(), format!("!top.lane<width = 1, next = {inner}>"));
    assert_eq!(lane.cast::<dyn base::Measured>().unwrap().width(), 1);
    assert!(context.parse_type("!top.lane<width = 1, next = i32>").is_err());
}
