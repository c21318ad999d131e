//! Reads text with the LLVM dialect. `echo TEXT...` prints each attribute again, and `aliases FILE`
//! prints the aliases of a file again, once it has seen that they read back.

mod generated;

use std::collections::BTreeSet;

use attrgen_runtime::dialect::{AliasPrinter, Context};

fn main() {
    let mut context = Context::new();
    generated::register(&mut context);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments[0] == "aliases" {
        let printed = aliases_of(&std::fs::read_to_string(&arguments[1]).unwrap(), context.clone());
        let again = aliases_of(&printed, context);
        assert!(BTreeSet::from_iter(again.lines()) == BTreeSet::from_iter(printed.lines()));
        return print!("{printed}");
    }
    for text in &arguments[1..] {
        println!("{}", context.parse_attribute(text).map_or("refused".into(), |it| it.to_string()));
    }
}

fn aliases_of(file: &str, mut context: Context) -> String {
    context.allow_unregistered(true).read_aliases(file).unwrap();
    AliasPrinter::new(context.aliases()).finish()
}
