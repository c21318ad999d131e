//! What `load` takes, leaves to MLIR, and refuses.

use std::sync::Arc;

use attrgen_macros::DialectAttr;
use attrgen_melior::{Loader, load};
use attrgen_runtime::dialect::Context;

use crate::dock;
use crate::fixture::{Fixture, assert_has, print};

mod untellable {
    attrgen_macros::include_defs!("tests/bridge/untellable.td", no_hooks);
}

#[test]
fn what_mlir_cannot_be_told_is_refused_by_name_and_nothing_is_loaded() {
    let (fixture, mut dialects) = (Fixture::new(), dock::dialects());
    untellable::register(&mut dialects);
    let error = load(&fixture.mlir, dialects).unwrap_err().to_string();
    assert_has(&error, "`#odd.tiled` has `MemRefLayoutAttrInterface`");
    assert_has(&error, "`odd.mixed` has `RegionKindInterface`");
    assert!(!fixture.mlir.is_registered_operation("dock.keep"));
}

#[test]
fn a_hook_for_no_loaded_operation_is_refused() {
    let fixture = Fixture::new();
    let hooked = |name| Loader::new(dock::dialects()).verify(name, |_, _| Ok(()));
    let error = hooked("dock.sail").load(&fixture.mlir).unwrap_err();
    assert_eq!(error.message(), "a hook is for `dock.sail`, which no registered dialect has");
    fixture.load_dock();
    let error = hooked("dock.keep").load(&fixture.mlir).unwrap_err();
    assert_eq!(error.message(), "a hook is for `dock.keep`, whose dialect MLIR already has");
}

#[test]
fn what_only_cpp_knows_is_listed_unless_there_is_a_hook() {
    let (first, second) = (Fixture::new(), Fixture::new());
    let ignored: Vec<_> = first.load_dock().ignored().iter().map(ToString::to_string).collect();
    let expected = [
        "`dock.hail`: the interface `InferTypeOpInterface`",
        "`dock.hail`: the constraint \"something that floats\" of `ship`",
        "`dock.hail`: its verifier",
    ];
    assert_eq!(ignored, expected);
    let hooked = Loader::new(dock::dialects()).verify("dock.hail", |_, _| Ok(()));
    assert_eq!(hooked.load(&second.mlir).unwrap().ignored(), []);
}

#[test]
fn a_derived_attribute_needs_no_table() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
    #[attr(name = "tide.height", format = "`<` $metres `>`")]
    struct Height {
        metres: u8,
    }
    let (fixture, mut dialects) = (Fixture::new(), Context::new());
    dialects.register::<Height>();
    load(&fixture.mlir, dialects).unwrap();
    let module = fixture.parse("module attributes {tide.now = #tide.height<0x0A>} {}");
    assert_has(&print(&module), "#tide.height<10>");
}

#[test]
fn the_context_drops_the_hooks() {
    let (fixture, witness) = (Fixture::new(), Arc::new(()));
    let held = witness.clone();
    let loader = Loader::new(dock::dialects()).verify("dock.keep", move |_, _| {
        Err(format!("sees {} owners", Arc::strong_count(&held)).into())
    });
    loader.load(&fixture.mlir).unwrap();
    fixture.assert_refuses(r#""dock.keep"() : () -> ()"#, "sees 2 owners");
    drop(fixture);
    assert_eq!(Arc::strong_count(&witness), 1);
}
