//! Writes `NAME.pest.rs` beside each grammar `NAME.pest`: `cargo run -p attrgen-grammars`.
//!
//! The parsers are checked in because `pest_derive` and what it needs would be most of a clean
//! build for everyone who uses the macros. This is a crate of its own so that it still runs when
//! the compiler does not build for want of a new rule.

mod simplify;

use std::path::{Path, PathBuf};
use std::{fs, io};

use quote::{ToTokens, format_ident, quote};

/// Each grammar below `dsl`, and the type that parses by it.
const GRAMMARS: [(&str, &str); 3] = [
    ("tablegen/src/syntax/grammar.pest", "Grammar"),
    ("functions/src/front/omp/rows.pest", "Parser"),
    ("dialects/src/ods/format/format.pest", "Grammar"),
];

fn main() -> io::Result<()> {
    for (grammar, parser) in GRAMMARS {
        let (path, code) = generate(grammar, parser)?;
        if fs::read_to_string(&path).ok().as_ref() != Some(&code) {
            fs::write(path, code)?;
        }
    }
    Ok(())
}

/// Where the parser of a grammar belongs, and its code.
fn generate(grammar: &str, parser: &str) -> io::Result<(PathBuf, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(grammar);
    let (rules, parser) = (fs::read_to_string(&path)?, format_ident!("{parser}"));
    let input = quote!(#[grammar_inline = #rules] struct #parser;);
    let generated = pest_generator::derive_parser(input, false);
    let mut file = syn::parse2(generated).map_err(io::Error::other)?;
    simplify::simplify(&mut file, rules.contains("WHITESPACE") || rules.contains("COMMENT"));
    let code = format!("{} {}", simplify::prelude(), file.to_token_stream());
    // One line for each rule keeps a diff to the rules that changed.
    let code = code.replace(" # [inline]", "\n#[inline]");
    // A derive's output is spared this lint, and a file is not.
    let code = code.replace("pub fn all_rules", "#[allow(dead_code)] pub fn all_rules");
    let header = "// @generated from the grammar beside it by `cargo run -p attrgen-grammars`.";
    Ok((path.with_extension("pest.rs"), format!("{header}\n{code}\n")))
}

#[test]
fn the_parsers_are_up_to_date() {
    for (grammar, parser) in GRAMMARS {
        let (path, code) = generate(grammar, parser).unwrap();
        let is_current = fs::read_to_string(path).unwrap().lines().eq(code.lines());
        assert!(is_current, "{grammar} has changed; run `cargo run -p attrgen-grammars`");
    }
}
