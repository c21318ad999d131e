//! What `gen` writes for a dialect, and how the options change it.

use serde_json::{Value, json};

use crate::{assert_snapshot, attrgen, here, stdout};

fn geo(flags: &[&str]) -> String {
    stdout(attrgen(
        &here().join("geo"),
        &[&["gen", "geo.td", "--deny", "warnings"], flags].concat(),
    ))
}

fn json_of(source: &str, flags: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let other = r#"include "mlir/IR/OpBase.td"
        def Sky : Dialect { let name = "sky"; }
        def Star : AttrDef<Sky, "Star"> { let mnemonic = "star"; }"#;
    std::fs::write(folder.path().join("sky.td"), other).unwrap();
    let source = format!(r#"include "sky.td" def Sea : Dialect {{ let name = "sea"; }} {source}"#);
    std::fs::write(folder.path().join("sea.td"), source).unwrap();
    let arguments = [&["gen", "sea.td", "-I", ".", "--emit", "json"], flags].concat();
    serde_json::from_str(&stdout(attrgen(folder.path(), &arguments))).unwrap()
}

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
}

#[test]
fn the_checked_in_outputs_are_fresh() {
    for (file, flags) in [("generated.rs", &[][..]), ("geo.md", &["--emit", "markdown"])] {
        assert_snapshot(&here().join("geo").join(file), &geo(flags));
    }
}

#[test]
fn without_hooks_no_trait_is_left_to_the_user() {
    assert!(geo(&[]).contains("Hooks"));
    assert!(!geo(&["--no-hooks"]).contains("Hooks"));
}

#[test]
fn json_has_the_operation_table() {
    let all: Value = serde_json::from_str(&geo(&["--emit", "json"])).unwrap();
    let rows = all["dialects"][0]["operations"].as_array().unwrap().iter();
    let rows = rows
        .map(|row| json!([row["name"], row["speculatability"], row["pure"], row["constant_like"]]));
    let expected = json!([
        ["geo.zero", "Speculatable", true, true],
        ["geo.heights", "Speculatable", true, true],
        ["geo.div", "Conditional", false, false],
        ["geo.store", "NotSpeculatable", false, false],
        ["geo.loop", "RecursivelySpeculatable", false, false],
    ]);
    assert_eq!(rows.collect::<Value>(), expected);
}

#[test]
fn dialects_are_those_of_the_file_or_those_asked_for() {
    let own = r#"def Wave : AttrDef<Sea, "Wave"> { let mnemonic = "wave"; }"#;
    assert_eq!(column(&json_of(own, &[])["dialects"], "name"), ["sea"]);
    assert_eq!(column(&json_of(own, &["--dialect", "sky"])["dialects"], "name"), ["sky"]);
}

#[test]
fn a_parameter_brings_in_its_definition_and_namesakes_get_a_prefix() {
    let all = json_of(
        r#"def Fish : AttrDef<Sea, "Star"> {
          let mnemonic = "star";
          let parameters = (ins "sky::StarAttr":$far, OptionalParameter<"StarAttr">:$near);
          let assemblyFormat = "`<` struct(params) `>`";
        }"#,
        &[],
    );
    assert_eq!(column(&all["dialects"], "name"), ["sea", "sky"]);
    let parameters = &all["dialects"][0]["attributes"][0]["parameters"];
    assert_eq!(column(parameters, "type"), ["SkyStarAttr", "Option<SeaStarAttr>"]);
}

#[test]
fn unknown_types_are_mapped_or_stood_in_for() {
    let source = r#"def Buoy : AttrDef<Sea, "Buoy"> {
      let mnemonic = "buoy";
      let parameters = (ins "::sea::Depth":$a, "rust:crate::Tide":$b, "KindAttr":$c, ArrayRefParameter<"Depth">:$d);
      let assemblyFormat = "`<` params `>`";
    }"#;
    let types = |flags: &[&str]| {
        column(&json_of(source, flags)["dialects"][0]["attributes"][0]["parameters"], "type")
            .join(" ")
    };
    assert_eq!(
        types(&["--map-type", "sea::Depth=u8", "--map-type", "KindAttr=Kind"]),
        "u8 crate::Tide Kind Vec<u8>"
    );
    assert_eq!(types(&["--no-hooks"]), "OpaqueValue crate::Tide Attribute Vec<OpaqueValue>");
}

#[test]
fn a_mapping_matches_a_class_however_a_parameter_spells_it() {
    let source = r#"def Deep : Dialect { let name = "deep"; let cppNamespace = "::sky::deep"; }
    def Lamp : AttrDef<Deep, "Lamp"> {
      let mnemonic = "lamp";
      let parameters = (ins "StarAttr":$a, "::sky::StarAttr":$b, "Ray":$c, "APInt":$d, "sea::Ray":$e);
      let assemblyFormat = "`<` params `>`";
    }"#;
    let mappings = ["::sky::StarAttr=u8", "::sky::Ray=u16", "::llvm::APInt=u32"];
    let all = json_of(source, &mappings.map(|each| ["--map-type", each]).concat());
    let parameters = &all["dialects"][0]["attributes"][0]["parameters"];
    assert_eq!(column(parameters, "type"), ["u8", "u8", "u16", "u32", "Ray"]);
}

#[test]
fn gen_says_that_a_file_only_includes_its_dialects() {
    let output = attrgen(&here().join("ui"), &["gen", "only_includes.td"]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("[nothing-chosen]") && said.contains("choose from `far`"), "{said}");
}

#[test]
fn without_hooks_opaque_types_may_share_a_mnemonic() {
    let source = r#"foreach name = ["Fixed", "Free"] in def name : TypeDef<Sea, name> {
      let mnemonic = "net";
      let hasCustomAssemblyFormat = 1;
    }"#;
    let all = json_of(source, &["--no-hooks"]);
    assert_eq!(column(&all["dialects"][0]["types"], "name"), ["sea.net", "sea.net"]);
}

#[test]
fn the_prelude_has_the_builtins_layouts_and_patterns() {
    let source = r#"include "mlir/IR/BuiltinAttributes.td"
      include "mlir/IR/BuiltinTypes.td"
      include "mlir/IR/PatternBase.td"
      include "mlir/Interfaces/DataLayoutInterfaces.td"
      def Hull : TypeDef<Sea, "Hull", [DataLayoutTypeInterface, ValueSemantics]> {
        let mnemonic = "hull";
        let parameters = (ins Builtin_Vector:$a, Builtin_DenseIntOrFPElementsAttr:$b);
        let assemblyFormat = "`<` params `>`";
      }
      def Turn : Op<Sea, "turn">;
      def : Pat<(Turn (Turn $x)), (replaceWithValue $x)>;"#;
    let parameters = &json_of(source, &[])["dialects"][0]["types"][0]["parameters"];
    assert_eq!(column(parameters, "type"), ["VectorType", "DenseElementsAttr"]);
}

#[test]
fn output_that_is_no_rust_is_an_error() {
    // A path may have arguments, and the name of a module in an expression may not.
    let arguments = ["gen", "tests/dialect/ported.td", "--dialect", "ship", "--no-hooks"];
    let output = attrgen(
        &here().join("../../../macros"),
        &[&arguments[..], &["--extern-dialect", "yard=crate::yard<u8>"]].concat(),
    );
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.stdout.is_empty() && said.contains("would not be valid Rust"), "{said}");
}
