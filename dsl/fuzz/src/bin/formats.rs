//! A format on the first line, then a C++ type and a default for each parameter.

#![no_main]

/// Just the fields that are read, since the prelude would take most of each run.
const CLASSES: &str = r#"
    def ins;
    class Dialect { string name = "d"; string cppNamespace = "d"; }
    def D : Dialect;
    class Parameter<string type, string value> { string cppType = type; string defaultValue = value; }
    class AttrOrTypeDef { Dialect dialect = D; string cppClassName = "XAttr"; string mnemonic = "x"; }
    class AttrDef : AttrOrTypeDef;
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let format = lines.next().unwrap_or_default();
    let parameters = lines.zip('a'..='h').map(|(line, name)| {
        let (ty, default) = line.split_once(';').unwrap_or((line, ""));
        format!("Parameter<[{{{ty}}}], [{{{default}}}]>:${name}")
    });
    let parameters = parameters.collect::<Vec<_>>().join(", ");
    let fields =
        format!("dag parameters = (ins {parameters}); string assemblyFormat = [{{{format}}}];");
    attrgen_fuzz::generate("td", format!("{CLASSES} def X : AttrDef {{ {fields} }}").as_bytes());
});
