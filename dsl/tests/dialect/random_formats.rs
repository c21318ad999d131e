//! Random formats with random values: each value reads back as itself, or is refused when it is
//! made. `ATTRGEN_SEED` draws others.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::project::Project;

const DEFINITIONS: usize = 120;

const HEAD: &str = r#"include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; }
def Mode : I32Enum<"Mode", "", [I32EnumCase<"X", 0, "x">, I32EnumCase<"Index", 1, "index">, I32EnumCase<"K", 2, "8k">]>;
def Flags : I32BitEnum<"Flags", "", [I32BitEnumCaseBit<"x", 0>, I32BitEnumCaseBit<"p1", 1>]> { let separator = ", "; }
def Marks : I32BitEnum<"Marks", "", [I32BitEnumCaseBit<"u", 0>, I32BitEnumCaseBit<"v", 1>]> { let separator = ", "; }
def Unit : TypeDef<D, "Unit"> { let mnemonic = "unit"; }
"#;

/// C++ types, each with a default.
const TYPES: &[(&str, &str)] = &[
    ("int", "0"),
    ("int", "1"),
    ("bool", "true"),
    ("double", "1.0"),
    ("std::string", r#"\"x\""#),
    ("Mode", "Mode::X"),
    ("Flags", "Flags::x"),
    ("Marks", "Marks::u"),
    ("Type", "$_builder.getF32Type()"),
    ("Attribute", "nullptr"),
    ("StringAttr", "nullptr"),
    ("IntegerAttr", "$_builder.getI32IntegerAttr(1)"),
    ("ArrayAttr", "nullptr"),
    ("SymbolRefAttr", "nullptr"),
];

const WORDS: &[&str] =
    &[",", ",", ",", "x", "index", "p1", "=", ":", "-", "->", "?", "...", "", " "];
const BRACKETS: &[[&str; 2]] = &[["<", ">"], ["[", "]"], ["(", ")"], ["{", "}"]];

struct Author(TestRng);

impl Author {
    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// The declaration of a parameter of the definition `index`, and whether it is optional.
    fn parameter(&mut self, index: usize) -> (String, bool) {
        let earlier = format!("A{}Attr", self.below(index.max(1)));
        let (ty, default) =
            if index > 0 && self.below(5) == 0 { (&*earlier, "nullptr") } else { self.pick(TYPES) };
        match self.below(9) {
            0..3 => (format!("\"{ty}\""), false),
            3 => (format!("ArrayRefParameter<\"{ty}\">"), false),
            4 => (format!("\"std::optional<{ty}>\""), false),
            5 => (format!("OptionalArrayRefParameter<\"{ty}\">"), true),
            6 => (format!("OptionalParameter<\"std::optional<{ty}>\">"), true),
            _ => (format!("DefaultValuedParameter<\"{ty}\", \"{default}\">"), true),
        }
    }

    fn literal(&mut self) -> String {
        if self.below(2) == 0 { format!("`{}`", self.pick(WORDS)) } else { String::new() }
    }

    fn bracketed(&mut self, inner: String) -> String {
        let [open, close] = self.pick(BRACKETS);
        if self.below(4) == 0 { format!("`{open}` {inner} `{close}`") } else { inner }
    }

    /// A format that binds each of the parameters, which are given with whether they are optional.
    fn sequence(&mut self, mut parameters: &[(String, bool)]) -> String {
        let mut format = self.literal();
        while !parameters.is_empty() {
            let count = 1 + self.below(2).min(parameters.len() - 1);
            let (own, rest) = parameters.split_at(count);
            let (piece, after) = (self.piece(own), self.literal());
            format += &format!(" {} {after}", self.bracketed(piece));
            parameters = rest;
        }
        format
    }

    fn piece(&mut self, own: &[(String, bool)]) -> String {
        let names: Vec<&str> = own.iter().map(|(name, _)| name.as_str()).collect();
        let (first, rider) = (names[0], names.get(1).unwrap_or(&""));
        let (lead, between) = (self.pick(&WORDS[..WORDS.len() - 2]), self.literal());
        let choices = if own.iter().all(|(_, is_optional)| *is_optional) { 9 } else { 3 };
        match self.below(choices) {
            0 => format!("struct({})", names.join(", ")),
            1 => format!("{first} {between} {rider}"),
            2 => format!("qualified({first}) {between} {rider}"),
            3 => format!("({first}^ {between} {rider})?"),
            4 => format!("(`{lead}`) : ({first}^ {between} {rider})?"),
            5 => format!("(`{lead}` struct({})^)?", names.join(", ")),
            _ => format!("(`{lead}` {first}^ {between} {rider})?"),
        }
    }

    /// Its record, and the line that tells the program of its fields.
    fn definition(&mut self, index: usize) -> (String, String) {
        let (mut declarations, mut parameters, mut fields) =
            (Vec::new(), Vec::new(), String::new());
        for at in 0..1 + self.below(3) {
            let (declaration, is_optional) = self.parameter(index);
            declarations.push(format!("{declaration}:$p{at}"));
            parameters.push((format!("$p{at}"), is_optional));
            fields += &format!(" p{at}");
        }
        if self.below(8) == 0 {
            let default = self.pick(&["", "$_builder.getF32Type()"]);
            declarations.push(format!(
                r#"AttributeSelfTypeParameter<"", "::mlir::Type", "{default}">:$own"#
            ));
            fields += " own";
        }
        let mut format = match self.below(6) {
            0 => "params".to_owned(),
            1 => "struct(params)".to_owned(),
            _ => self.sequence(&parameters),
        };
        if self.below(3) > 0 {
            format = format!("`<` {format} `>`");
        }
        let record = format!(
            "def : AttrDef<D, \"A{index}\"> {{ let mnemonic = \"a{index}\"; \
             let parameters = (ins {}); let assemblyFormat = [{{ {format} }}]; }}\n",
            declarations.join(", "),
        );
        (record, format!("A{index}Attr:{fields};\n"))
    }
}

#[test]
fn each_value_reads_back_or_is_refused() {
    let seed = std::env::var("ATTRGEN_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut author = Author(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let (records, fields): (String, String) =
        (0..DEFINITIONS).map(|at| author.definition(at)).unzip();
    let project = Project::new("read_back");
    project.generate("generated", &format!("{HEAD}{records}"), &["--allow", "all"]);
    project.write("src/fields.rs", &format!("definitions! {{\n{fields}}}\n"));

    let output = project.run(&[]);
    let counts: Vec<usize> = output.split_whitespace().map_while(|it| it.parse().ok()).collect();
    let [read_back, refused] = counts[..] else { panic!("{output}") };
    assert!(refused > 0 && read_back > 2 * refused, "{output}");
}
