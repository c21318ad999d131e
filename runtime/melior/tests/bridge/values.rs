//! Typed values become melior's handles, and come back.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, Mutex};

use attrgen_melior::Loader;
use attrgen_runtime::dialect::builtin::{
    ArrayAttr, DistinctAttr, IntegerAttr, OpaqueType, StringAttr, UnitAttr,
};
use attrgen_runtime::dialect::{Attribute, Context, Type};
use melior::ir::operation::OperationLike;
use melior::ir::{self, AttributeLike, BlockLike, Location, Module};

use crate::dock::{self, CrateType, RangeAttr, RopeType, TagAttr};
use crate::fixture::{Fixture, assert_has};

mod debug {
    attrgen_macros::include_defs!("tests/bridge/debug.td");
}

#[test]
fn a_generated_struct_is_the_handle_that_its_text_gives() {
    let fixture = Fixture::new();
    let bridge = fixture.load_dock();
    let value = CrateType {
        content: Type::F32,
        slots: Some(RangeAttr { low: 1, high: 4, step: 1 }.into()),
    };
    let handle = bridge.ty(value.clone()).unwrap();
    assert_eq!(Some(handle), ir::Type::parse(&fixture.mlir, "!dock.crate<f32, <1 to 0x4>>"));
    assert_eq!(bridge.read_type_as::<CrateType>(handle).unwrap(), value);
    let error = bridge.read_type_as::<RopeType>(handle).unwrap_err();
    assert_has(error.message(), "`!dock.crate<f32, <1 to 4>>` is not registered as a");
}

#[test]
fn builtins_cross_in_both_directions() {
    let texts = [
        "-7 : i8",
        "1.5 : f16",
        r#""a\00\FF""#,
        "{a = [1, 2.0, unit], b = @x::@y}",
        "array<i1: true, false>",
        "dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>",
        "affine_map<(d0)[s0] -> (d0 floordiv 4 + s0)>",
        r#"loc(fused<"why">["a.c":1:2, callsite("f" at "b.c":3:4), "g"("c.c":5:6), "d.c":7:8])"#,
        "(memref<?x4xf32, strided<[4, 1]>, 2>, vector<[4]xi1>) -> tuple<index, complex<f64>>",
    ];
    // Each direction has its own bridge, so that neither finds the other's answer remembered.
    let fixture = Fixture::new();
    let [there, back] =
        [(); 2].map(|()| attrgen_melior::load(&fixture.mlir, Context::new()).unwrap());
    for text in texts {
        let value = Context::new().parse_attribute(text).unwrap();
        let handle = ir::Attribute::parse(&fixture.mlir, text).unwrap();
        assert_eq!(there.attribute(value.clone()).unwrap(), handle);
        assert_eq!(back.read_attribute(handle).unwrap(), value);
    }
}

#[test]
fn a_value_without_a_definition_crosses_as_text() {
    let fixture = Fixture::new();
    let handle = ir::Type::parse(&fixture.mlir, "!llvm.ptr<3>").unwrap();
    let value: OpaqueType = fixture.load_dock().read_type_as(handle).unwrap();
    assert_eq!((value.dialect(), value.text().as_str()), ("llvm", "ptr<3>"));
    assert_eq!(fixture.load_dock().ty(value).unwrap(), handle);
}

#[test]
fn what_cannot_cross_is_an_error_and_no_diagnostic() {
    let (fixture, other) = (Fixture::new(), Fixture::new());
    let bridge = fixture.load_dock();
    let backwards = bridge.attribute(RangeAttr { low: 2, high: 1, step: 1 }).unwrap_err();
    assert_has(backwards.message(), "the range runs backwards");
    let resource = Context::new().parse_attribute("dense_resource<a> : tensor<1xi8>").unwrap();
    assert_has(bridge.attribute(resource).unwrap_err().message(), "it has no data");
    let foreign = bridge.read_type(ir::Type::index(&other.mlir)).unwrap_err();
    assert_has(foreign.message(), "another MLIR context");
    assert_eq!(fixture.diagnostics(), "");
}

#[test]
fn a_distinct_attribute_keeps_its_identity_across_calls() {
    let fixture = Fixture::new();
    let bridge = fixture.load_dock();
    let [first, second] = [(); 2].map(|()| Attribute::from(DistinctAttr::new(UnitAttr.into())));
    let tagged = bridge.attribute(TagAttr { content: second.clone() }).unwrap();
    let pair = bridge.attribute(ArrayAttr::new(vec![first.clone(), second.clone()])).unwrap();
    let items = ir::attribute::ArrayAttribute::try_from(pair).unwrap();
    let joined =
        ir::attribute::ArrayAttribute::new(&fixture.mlir, &[tagged, items.element(0).unwrap()]);
    assert_eq!(items.element(1).unwrap(), bridge.attribute(second.clone()).unwrap());
    assert_eq!(
        bridge.read_attribute_as::<ArrayAttr>(joined.into()).unwrap(),
        ArrayAttr::new(vec![TagAttr { content: second }.into(), first])
    );
}

#[test]
fn hooks_on_mlirs_threads_agree_on_each_handle() {
    let (fixture, handles) = (Fixture::new(), Arc::new(Mutex::new(BTreeSet::new())));
    let (kept, identity) = (handles.clone(), Attribute::from(DistinctAttr::new(UnitAttr.into())));
    let loader = Loader::new(dock::dialects()).verify("dock.keep", move |_, bridge| {
        for number in 0..100 {
            let pair = ArrayAttr::new(vec![IntegerAttr::from(number).into(), identity.clone()]);
            let handle = bridge.attribute(TagAttr { content: pair.into() })?;
            kept.lock().unwrap().insert(handle.to_raw().ptr.addr());
        }
        Ok(())
    });
    loader.load(&fixture.mlir).unwrap();
    // MLIR verifies operations that are isolated from above in parallel.
    fixture.parse(&r#"module { "dock.keep"() : () -> () }"#.repeat(16));
    assert_eq!(handles.lock().unwrap().len(), 100);
}

fn llvm_ir(module: &Module<'_>) -> String {
    unsafe extern "C" {
        fn mlirTranslateModuleToLLVMIRToString(module: *mut c_void) -> *const c_char;
    }
    // SAFETY: melior has no name for this function of the C API. It gives a C string, which is
    // leaked.
    let text = unsafe {
        CStr::from_ptr(mlirTranslateModuleToLLVMIRToString(module.as_operation().to_raw().ptr))
    };
    text.to_string_lossy().into_owned()
}

#[test]
fn two_functions_keep_one_compile_unit_in_llvm_ir() {
    use debug::{CompileUnitAttr, Emission, FileAttr, Flags, Language, SubprogramAttr};
    use melior::ir::operation::OperationMutLike;

    let (fixture, mut dialects) = (Fixture::new(), Context::new());
    melior::utility::register_all_llvm_translations(&fixture.mlir);
    debug::register(&mut dialects);
    let bridge = attrgen_melior::load(&fixture.mlir, dialects).unwrap();
    let new_id = || DistinctAttr::new(UnitAttr.into());
    let file = FileAttr { name: StringAttr::new("a.rs"), directory: StringAttr::new("/src") };
    let unit = CompileUnitAttr {
        id: new_id(),
        source_language: Language::Rust,
        file: file.clone().into(),
        is_optimized: false,
        emission_kind: Emission::Full,
    };

    let module = fixture.parse("llvm.func @f() { llvm.return }\nllvm.func @g() { llvm.return }");
    let mut function = module.body().first_operation_mut();
    for name in ["f", "g"] {
        let subprogram = SubprogramAttr {
            id: new_id(),
            compile_unit: unit.clone().into(),
            scope: file.clone().into(),
            name: StringAttr::new(name),
            file: file.clone().into(),
            subprogram_flags: Flags::Definition,
        };
        let handle = bridge.attribute(subprogram.clone()).unwrap();
        assert_eq!(bridge.read_attribute_as::<SubprogramAttr>(handle).unwrap(), subprogram);
        let mut current = function.unwrap();
        let place = Location::new(&fixture.mlir, "a.rs", 1, 1);
        current.set_location(Location::fused(&fixture.mlir, &[place], handle));
        function = current.next_in_block_mut();
    }
    let text = llvm_ir(&module);
    let count = |node: &str| text.matches(node).count();
    assert_eq!((count("!DICompileUnit("), count("!DISubprogram(")), (1, 2), "{text}");
}
