//! Makes doctests of the manual's Rust. The pages on inkwell and Cranelift are tested by their
//! examples, and `dsl/tests/manual` tests the definitions and the commands.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {
        $(#[doc = include_str!($file)] mod $name {})*
    };
}

pages! {
    readme = "../README.md",
    attributes = "attributes.md",
    builtins = "builtins.md",
    dialects = "dialects.md",
    implements = "implements.md",
    interfaces = "interfaces.md",
    structs = "structs.md",
    porting = "porting.md",
    tablegen = "tablegen.md",
    tables = "tables.md",
    tutorial = "tutorial.md",
}
